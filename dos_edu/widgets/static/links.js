// Lessons link to each other by relative path. Each way of showing a notebook needs its own URL.

const PAGE_VIEW = "/voila/render/";

function linkTarget(link) {
  if (link.matches(".as-notebook")) return location.href.replace(PAGE_VIEW, "/lab/tree/");
  return link.href;
}

function followLinks(root) {
  root.classList.toggle("is-page", location.pathname.includes(PAGE_VIEW));
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    location.assign(linkTarget(link));
  });
}
