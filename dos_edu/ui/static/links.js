// Lessons link to each other by relative path. Each way of showing a notebook needs its own URL.

function isPage() {
  if (ON_SITE) return !new URLSearchParams(location.search).has("notebook");
  return location.pathname.startsWith(serverBase() + PAGE_VIEW);
}

// The links themselves change, so that they also open in a new tab.
function pointAtSite(root) {
  for (const link of root.querySelectorAll('a[href$=".ipynb"], a.as-notebook')) {
    const home = `${document.documentElement.dataset.root}index.html`;
    const page = link.href.endsWith("/start.ipynb") ? home : link.href.replace(/\.ipynb$/, ".html");
    link.href = link.matches(".as-notebook") ? "?notebook" : page;
  }
}

function linkTarget(link) {
  if (link.matches(".to-edit")) return addressIn(NOTEBOOK_VIEW, link.href);
  return !ON_SITE && link.matches(".as-notebook") ? addressIn(NOTEBOOK_VIEW) : link.href;
}

function followLinks(root, open) {
  root.classList.toggle("is-page", isPage());
  if (ON_SITE) root.addEventListener("painted", () => pointAtSite(root));
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || link.target || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [, notebook] = link.pathname.match(/(\w+)\.ipynb$/) ?? [];
    if (open && notebook) open(notebook);
    else location.assign(linkTarget(link));
  });
}

// Hands what follows "#name=" in the address to the control made by `from_link`.
function openLinked(root, send) {
  let sent = null;
  const look = () => {
    const control = root.querySelector("[data-link]");
    const text = control && new URLSearchParams(location.hash.slice(1)).get(control.dataset.link);
    if (!text || sent === location.hash) return;
    sent = location.hash;
    send(control.dataset.opens, [text]);
  };
  root.addEventListener("painted", () => queueMicrotask(look));
  addEventListener("hashchange", () => root.isConnected && look());
  return {
    // The link has done its job. A reload must go on with the work, and not open it anew.
    answered() {
      if (sent === location.hash) history.replaceState(history.state, "", location.pathname + location.search);
      sent = null;
    },
  };
}
