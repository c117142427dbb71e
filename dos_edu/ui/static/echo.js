// A tap counts, unless it follows another and lands on what has since appeared under the finger.
// Times are the events' own, because a slow device handles a tap long after it was made.

// The pause that shows a tap to be meant. A dropped tap starts the pause again.
const SWITCH_PAUSE_MS = 350; // Before a switch goes back, a hint replaces the last, or a harmless step.
const ONWARD_PAUSE_MS = 600; // Before a new button that only leads on.
const NEW_PAUSE_MS = 1100; // Before any other new control, or the same answer again.
const GLANCE_MS = 350; // After a slow answer, before its screen can have been seen.
const FINGER_PX = 20;
const CONTROLS = ".dos :is(button, a, input[type=file])";
const ONCE = "[data-once], [type=submit], input, a";

let lastTap = null; // The last that counted. `spot` is a box, "keys", or null once aimed anew.
let lastStep = null; // When a screen that moves on by itself last did so, and its controls until then.

const within = (box, { x, y }, margin = 0) =>
  x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
const nameOf = (el) => `${el.closest("[data-key]")?.dataset.key} ${el.getAttribute("aria-label") ?? el.textContent}`;
const stateOf = (el) => el.getAttribute("aria-pressed") ?? el.getAttribute("aria-expanded");
const placesOf = (selector) => [...document.querySelectorAll(selector)].map((el) => ({ name: nameOf(el), box: el.getBoundingClientRect() }));

// Null for a key.
function pointOf(event) {
  if (event.type === "keydown" || (event.isTrusted && !event.detail && !event.pointerType)) return null;
  if (event.detail) return { x: event.clientX, y: event.clientY };
  const { x, y, width, height } = event.target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const isSameSpot = (point) => (point ? lastTap?.spot && within(lastTap.spot, point, FINGER_PX) : lastTap?.spot === "keys");

function isNewAt(point, control) {
  const name = nameOf(control);
  return name !== lastTap.name && !(point && lastTap.screen.some((old) => old.name === name && within(old.box, point)));
}

function pauseBeforeNew(control) {
  if (control.closest("[data-harmless]")) return SWITCH_PAUSE_MS;
  return control.matches("[data-autofocus]") ? ONWARD_PAUSE_MS : NEW_PAUSE_MS;
}

function pauseBefore(control, point) {
  const forNew = pauseBeforeNew(control);
  if (isNewAt(point, control)) return forNew;
  if (nameOf(control) !== lastTap.name) return 0;
  if (stateOf(control) !== lastTap.state || control.matches("[data-hint]")) return SWITCH_PAUSE_MS;
  return control.matches(ONCE) ? forNew : 0;
}

// The finger was on its way to a button that a timed step has just replaced.
function wasMeantForAnother(control, point, time) {
  const old = point && time < lastStep?.shownAt + GLANCE_MS && lastStep.screen.find(({ box }) => within(box, point));
  return Boolean(old) && old.name !== nameOf(control);
}

function isTooSoon(control, point, time) {
  if (wasMeantForAnother(control, point, time)) return true;
  if (!isSameSpot(point)) return point && lastTap && time < lastTap.shownAt && isNewAt(point, control);
  const pause = pauseBefore(control, point);
  const isUnseen = time < lastTap.shownAt + (pause > SWITCH_PAUSE_MS ? GLANCE_MS : 0);
  return pause > 0 && (isUnseen || time < lastTap.time + pause);
}

// Also notes the tap. One that hits no control keeps a run of taps going.
function isEcho(control, event) {
  const [point, time] = [pointOf(event), event.timeStamp];
  if (!control || isTooSoon(control, point, time)) {
    if (isSameSpot(point)) lastTap.time = time;
    return Boolean(control);
  }
  const spot = point ? control.getBoundingClientRect() : "keys";
  lastTap = { time, spot, screen: placesOf(CONTROLS), name: nameOf(control), state: stateOf(control), shownAt: 0, isAnswered: false };
  return false;
}

function noteScreen(isAnswer) {
  if (lastTap && !lastTap.isAnswered) Object.assign(lastTap, { shownAt: performance.now(), isAnswered: isAnswer });
}

// Call it before a screen that no tap has asked for replaces one with a timed step.
function noteStep() {
  lastStep = { shownAt: performance.now(), screen: placesOf(".dos [data-do]") };
}

function aimAnew() {
  if (lastTap) lastTap.spot = null;
}

function dropEchoes(root) {
  root.addEventListener("click", (event) => {
    if (!isEcho(event.target.closest(CONTROLS), event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") aimAnew();
    else if (event.repeat && event.target.matches(`${CONTROLS}:not([data-repeats])`)) event.preventDefault();
  }, true);
  for (const kind of ["input", "wheel", "pointercancel"]) root.addEventListener(kind, aimAnew, { passive: true });
}

addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && lastTap?.spot !== "keys" && !isSameSpot(event)) aimAnew();
}, true);
