// The second half of a double tap must not land on whatever has appeared under the finger.

const TAP_ECHO_MS = 700;
const KEY_ECHO_MS = 400;
const GLANCE_MS = 250; // After a slow answer, before its screen can have been seen.

let lastTap = null; // `box` is where the control was. A key has none.

const within = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

// Also notes the tap, if it is a new one.
function isEcho(control, event) {
  const now = performance.now();
  const byKey = event.type === "keydown" || (event.isTrusted && !event.detail && !event.pointerType);
  const box = byKey ? null : control.getBoundingClientRect();
  const [x, y] = event.detail || byKey ? [event.clientX, event.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
  const isSameWay = byKey ? !lastTap?.box : lastTap?.box && within(lastTap.box, x, y);
  if (lastTap && now < lastTap.until && isSameWay) return true;
  lastTap = control.matches("[data-repeats]") ? null : { box, until: now + (byKey ? KEY_ECHO_MS : TAP_ECHO_MS) };
  return false;
}

function justAnswered() {
  if (lastTap) lastTap.until = Math.max(lastTap.until, performance.now() + GLANCE_MS);
}

function dropEchoes(root) {
  const forget = () => (lastTap = null);
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button, a, input[type=file]");
    if (!control || !isEcho(control, event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  root.addEventListener("input", forget);
  root.addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || forget(), true);
}

// A mouse that has left the control has been aimed anew.
addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
  if (pointerType === "mouse" && lastTap?.box && !within(lastTap.box, clientX, clientY)) lastTap = null;
}, true);
