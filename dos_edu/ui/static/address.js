// Where this page is: which server, and which notebook in which view.

const ON_SITE = document.getElementById("lesson-config") !== null;
const PAGE_VIEW = "voila/render/";
const NOTEBOOK_VIEW = "lab/tree/";
// The page, JupyterLab with its Simple mode and workspaces, and Jupyter Notebook.
const ANY_VIEW = /^(voila\/render|(lab|doc)(\/workspaces\/[^/]+)?\/tree|notebooks)\//;

// Such as "/" on a laptop and "/jupyter/user/fox/" on a hub.
function serverBase() {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  return baseUrl ? new URL(baseUrl, location.href).pathname : "/";
}

// A notebook's address in `view`. An address that names no notebook stays as it is.
function addressIn(view, href = location.href) {
  const base = serverBase();
  const address = new URL(href);
  if (!ON_SITE && address.pathname.startsWith(base)) {
    address.pathname = base + address.pathname.slice(base.length).replace(ANY_VIEW, view);
  }
  return address.href;
}
