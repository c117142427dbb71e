// Starts JupyterLite, and shows the lesson as a page or as a notebook.

import { showNotebook } from "./notebook-view.js";
import { showPage } from "./page-view.js";
import { config, showProgress, showReady } from "./waiting.js";

const { jupyter, path, startup, onDemand } = config;
const asNotebook = document.body.matches(".wants-notebook");
const inApp = (relative) => new URL(relative, import.meta.url);

function configure() {
  const kernel = jupyter.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
  kernel.pyodideUrl = inApp(kernel.pyodideUrl);
  kernel.pipliteUrls = [];
  kernel.loadPyodideOptions.packages.push("dos-edu");
  kernel.loadPyodideOptions.env = {
    PYTHONSTARTUP: startup,
    DOS_EDU_PYTHON: inApp("python/").href,
    DOS_EDU_ON_DEMAND: JSON.stringify(onDemand),
  };
  const inMemory = ["memoryStorageDriver"];
  const settings = {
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
  addScript({ id: "jupyter-config-data", type: "application/json", text: JSON.stringify(settings) });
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

// JupyterLite would wait forever for a kernel that lacks this file.
async function checkWasm() {
  const reply = await fetch(inApp("python/pyodide.asm.wasm"), { method: "HEAD" });
  if (!reply.ok) throw new Error(`${reply.url} came as ${reply.status}.`);
}

export async function showJupyter() {
  const { lang } = document.documentElement;
  configure();
  addScript({ src: inApp("build/notebooks/bundle.js"), onerror: showFailure });
  await checkWasm();
  showProgress(0.05);
  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 20));
  const app = window.jupyterapp;
  showProgress(0.2);
  await app.started;
  await app.serviceManager.ready;
  const panel = await app.commands.execute("docmanager:open", {
    path: asNotebook ? path : "page.ipynb",
    factory: "Notebook",
    options: { ref: "_noref" },
  });
  await panel.context.ready;
  await panel.sessionContext.ready;
  if (!asNotebook) document.documentElement.lang = lang; // Jupyter has put its own there.
  showProgress(0.35);
  await (asNotebook ? showNotebook(app, panel, inApp(`files/${path}`), showReady) : showPage(panel));
}
