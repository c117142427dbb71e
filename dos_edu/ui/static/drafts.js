// A long answer goes to Python as it is typed, so that no reload, pause or new page loses it.

const DRAFT_MS = 700;
// What Python has not shown back yet, by the box's key. It outlives the box, which a pause removes.
const unconfirmed = new Map();

function keepDrafts(root, send) {
  let timer;
  const boxes = () => root.querySelectorAll("[data-draft]");
  const flush = () => {
    clearTimeout(timer);
    timer = null;
    for (const { dataset } of root.isConnected ? boxes() : []) {
      if (unconfirmed.has(dataset.draft)) send(dataset.draft, [unconfirmed.get(dataset.draft)]);
    }
  };
  const flushSoon = () => (timer ??= setTimeout(flush, DRAFT_MS));
  root.addEventListener("input", ({ target }) => {
    if (!target.dataset.draft) return;
    unconfirmed.set(target.dataset.draft, target.value);
    flushSoon();
  });
  root.addEventListener("focusout", ({ target }) => timer && target.dataset.draft && flush());
  addEventListener("pagehide", () => timer && flush());
  root.addEventListener("painted", () => {
    for (const box of boxes()) {
      const text = unconfirmed.get(box.dataset.draft) ?? box.defaultValue;
      if (box.value !== text) box.value = text;
      if (text !== box.defaultValue) flushSoon();
    }
  });
  return {
    // Not sooner, since an older draft may still be on its way back.
    answered() {
      for (const box of boxes()) if (box.value === box.defaultValue) unconfirmed.delete(box.dataset.draft);
    },
  };
}
