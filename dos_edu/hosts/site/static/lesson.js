// Starts JupyterLite, and shows the lesson as a page or, with "?notebook", as a notebook.

import { showNotebook } from "./notebook-view.js";
import { showPage } from "./page-view.js";

const PATIENCE_MS = 180_000;
const { jupyter, path, startup, onDemand } = JSON.parse(document.getElementById("lesson-config").text);
const asNotebook = new URLSearchParams(location.search).has("notebook");
const inApp = (relative) => new URL(relative, import.meta.url);

function configure() {
  const kernel = jupyter.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
  const wheels = Object.entries(onDemand).map(([name, wheel]) => [name, inApp(wheel)]);
  kernel.pyodideUrl = inApp(kernel.pyodideUrl);
  kernel.pipliteUrls = [];
  kernel.loadPyodideOptions.packages.push("dos-edu");
  kernel.loadPyodideOptions.env = {
    PYTHONSTARTUP: startup,
    DOS_EDU_ON_DEMAND: JSON.stringify(Object.fromEntries(wheels)),
  };
  const inMemory = ["memoryStorageDriver"];
  const config = {
    ...jupyter,
    appName: document.title,
    baseUrl: inApp("./").pathname,
    faviconUrl: inApp("icon.svg").pathname,
    fullLabextensionsUrl: inApp("extensions").pathname,
    fullStaticUrl: inApp("build").pathname,
    settingsUrl: inApp("build/schemas").pathname,
    // Edits are kept under the site's address, which stays the same from build to build.
    contentsStorageName: `dos-edu ${inApp("../").pathname}`,
    enableMemoryStorage: true,
    settingsStorageDrivers: inMemory,
    workspacesStorageDrivers: inMemory,
    ...(!asNotebook && { contentsStorageDrivers: inMemory }),
    disabledExtensions: [...jupyter.disabledExtensions, ...UNWANTED, ...(asNotebook ? [] : UNWANTED_ON_A_PAGE)],
  };
  addScript({ id: "jupyter-config-data", type: "application/json", text: JSON.stringify(config) });
}

// These would rename the tab, ask before leaving, or lead to parts that the site does not have.
const UNWANTED = [
  "@jupyter-notebook/application-extension:dirty",
  "@jupyter-notebook/application-extension:pages",
  "@jupyter-notebook/application-extension:tab-title",
  "@jupyter-notebook/console-extension",
  "@jupyter-notebook/notebook-extension:checkpoints",
  "@jupyter-notebook/notebook-extension:open-tree-tab",
  "@jupyter-notebook/notebook-extension:tab-icon",
];
const UNWANTED_ON_A_PAGE = [
  "@jupyterlab/apputils-extension:themes",
  "@jupyterlab/apputils-extension:themes-palette-menu",
  "@jupyterlab/shortcuts-extension",
  "@jupyterlab/theme-dark-extension",
  "@jupyterlab/theme-dark-high-contrast-extension",
  "@jupyterlab/theme-light-extension",
];

function addScript(properties) {
  document.head.append(Object.assign(document.createElement("script"), properties));
}

// Pyodide would wait forever for this file.
async function checkWasm() {
  const reply = await fetch(inApp("python/pyodide.asm.wasm"), { method: "HEAD" });
  const type = reply.headers.get("content-type");
  if (type !== "application/wasm") throw new Error(`${reply.url} came as ${reply.status} ${type}.`);
}

async function start() {
  configure();
  addScript({ src: inApp("build/notebooks/bundle.js"), onerror: showFailure });
  await checkWasm();
  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 20));
  const app = window.jupyterapp;
  await app.started;
  await app.serviceManager.ready;
  const panel = await app.commands.execute("docmanager:open", {
    path: asNotebook ? path : "page.ipynb",
    factory: "Notebook",
    options: { ref: "_noref" },
  });
  await panel.context.ready;
  await panel.sessionContext.ready;
  await (asNotebook ? showNotebook(app, panel, inApp(`files/${path}`), reveal) : showPage(panel, reveal));
}

function reveal() {
  clearTimeout(deadline);
  removeEventListener("unhandledrejection", failedToStart);
  document.getElementById("failed").hidden = true;
  document.body.classList.add("page-ready");
}

const deadline = setTimeout(showFailure, PATIENCE_MS, "The lesson took too long to start.");
const failedToStart = ({ reason }) => showFailure(reason);
addEventListener("unhandledrejection", failedToStart);
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch(showFailure);
