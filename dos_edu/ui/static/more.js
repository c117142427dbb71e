// Closes an open "More" menu after a choice in it, a tap beside it, or Escape.

function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.firstElementChild.focus({ preventScroll: true });
  menu.open = false;
}

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".dos .more[open]")) {
    const closers = menu.dataset.staysOpen ? ".menu :is(a, .btn[data-do]:not([aria-pressed]))" : ".menu :is(a, [data-do])";
    if (target === menu || !menu.contains(target) || target.closest(closers)) closeMenu(menu);
  }
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll(".dos .more[open]").forEach(closeMenu);
}, true);
