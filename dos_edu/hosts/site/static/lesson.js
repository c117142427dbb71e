// Starts a lesson's page: on bare Pyodide, unless it needs a kernel or is wanted as a notebook.

import { mayStart } from "./offline.js";
import { config } from "./waiting.js";

addEventListener("pageshow", (event) => event.persisted && location.reload());
await mayStart;
const isBare = config.worker && !document.body.matches(".wants-notebook");
const started = isBare
  ? import("./worker-page.js").then(({ showWorkerPage }) => showWorkerPage())
  : import("./jupyter.js").then(({ showJupyter }) => showJupyter());
started.catch(showFailure);
