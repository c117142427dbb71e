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

// Python does not know the page's address, so a view that makes a link for others asks for it.
function tellAddress(root, send) {
  const answered = new WeakSet();
  root.classList.toggle("can-copy", Boolean(navigator.clipboard));
  root.addEventListener("painted", () => {
    const question = root.querySelector("[data-address-of]");
    if (!question || answered.has(question)) return;
    answered.add(question);
    // A relative address drops this page's query, where a token may be.
    const page = new URL(question.dataset.addressOf + (ON_SITE ? ".html" : ".ipynb"), location.href);
    queueMicrotask(() => send(question.dataset.key, [addressIn(PAGE_VIEW, page.href), serverBase()]));
  });
}
