// A link for others to open. Python does not know the page's address, so a view asks for it.

function shareLinks(root, send) {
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
  root.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    await navigator.clipboard.writeText(button.dataset.copy);
    button.querySelector("span").textContent = button.dataset.copied;
  });
}
