// Brings the page in line with new HTML in place, so that focus, scrolling and typing survive.

const keyOf = (node) => node.dataset?.key ?? node.nodeName;

function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((next) => {
    const at = spare.findIndex((old) => old.nodeName === next.nodeName && keyOf(old) === keyOf(next));
    return [at < 0 ? null : spare.splice(at, 1)[0], next];
  });
  spare.forEach((old) => old.remove());
  pairs.forEach(([old, next], index) => {
    const node = old ?? next;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (old && !old.isEqualNode(next)) patchNode(old, next);
  });
}

function patchNode(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = next.nodeValue;
    return;
  }
  if (old.nodeName === "DETAILS") next.open = old.open; // The reader opened or closed it.
  if (old.hasAttribute("data-drags")) next.dataset.drags = ""; // From drag.js. Setting it anew restyles the card.
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value") old.value = value;
  }
  patchChildren(old, next);
}

function patch(root, html) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const wasEager = root.querySelector("[data-grabs-focus]");
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
  fitToScreen(root.parentElement);
  const eager = root.querySelector("[data-grabs-focus]");
  if (eager && eager !== wasEager) eager.focus();
  else if (focused && focused !== document.activeElement) refocus(root, focused);
}

function refocus(root, lost) {
  const twin = lost.dataset.key && root.querySelector(`[data-key="${CSS.escape(lost.dataset.key)}"]`);
  const fallbacks = ["[data-autofocus]", ".hand button", ".stage input", ".bubble [tabindex]", "input", "[data-do]"];
  const found = [lost.isConnected && lost, twin, ...fallbacks.map((s) => root.querySelector(s))];
  // Enter must never reach an offer unless the learner has moved to it.
  found.find((el) => el && (el === lost || !el.closest(".offer")))?.focus({ preventScroll: true });
}
