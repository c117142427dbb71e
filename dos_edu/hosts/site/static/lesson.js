// Starts a lesson's page: on bare Pyodide if it is one view, and otherwise on JupyterLite.

import { config } from "./waiting.js";

addEventListener("pageshow", (event) => event.persisted && location.reload());
const isDesk = config.desk && !document.body.matches(".wants-notebook");
const started = isDesk
  ? import("./desk-page.js").then(({ showDeskPage }) => showDeskPage())
  : import("./jupyter.js").then(({ showJupyter }) => showJupyter());
started.catch(showFailure);
