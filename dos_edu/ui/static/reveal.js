// Scrolls, as little as it can, to what a tap has changed. Cards stay still between quick taps.

const EDGE = 6;
const TAPPED_IN_RUNS = ".card, .sum, .square, [data-key=undo], [data-repeats]";
// When not all that changed fits on the screen, the first of these wins.
const NEWS = ["[data-key=learners], [data-key=typing]", ".bubble", ".finish, .result", ".btn.primary", ".card", ".help"];

function scrollerOf(el) {
  for (let box = el.parentElement; box && box !== document.body; box = box.parentElement) {
    if (box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
  }
  return window;
}

// How far to scroll for as many of `elements` as fit together, taken in order.
function distanceTo(elements, scroller) {
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  const frame = scroller === window ? { top: covered, bottom: innerHeight } : scroller.getBoundingClientRect();
  const [from, to] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
  let span;
  for (const { top, bottom, height } of elements.map((el) => el.getBoundingClientRect())) {
    const wider = [Math.min(top, span?.[0] ?? top), Math.max(bottom, span?.[1] ?? bottom)];
    if (height > 1 && wider[1] - wider[0] <= to - from) span = wider;
  }
  if (!span || (span[0] >= from && span[1] <= to)) return 0;
  const edge = Math.min(EDGE, (to - from - (span[1] - span[0])) / 2);
  return span[0] < from ? span[0] - from - edge : span[1] - to + edge;
}

function changedBy(records) {
  const nodes = records.flatMap((record) => (record.type === "childList" ? [...record.addedNodes] : [record.target]));
  const elements = nodes.map((node) => (node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement));
  return elements.filter((el) => el && !el.matches(".speak, .sounds")).map((el) => el.closest(".sums") ?? el);
}

// A long list of sums scrolls by itself.
function showLitSums(content) {
  for (const list of content.querySelectorAll(".sums")) {
    const lit = [...list.querySelectorAll(".lit")].map((sum) => sum.getBoundingClientRect());
    const { top, bottom } = list.getBoundingClientRect();
    if (!lit.length || lit.some((sum) => sum.top >= top && sum.bottom <= bottom)) continue;
    list.scrollBy(0, lit[0].top < top ? lit[0].top - top - EDGE : lit[0].bottom - bottom + EDGE);
  }
}

function keepInView(content) {
  let tap, timer;
  const observer = new MutationObserver(() => {});
  const stay = () => clearTimeout(timer);
  for (const kind of ["pointerdown", "wheel", "keydown"]) addEventListener(kind, stay, { capture: true, passive: true });

  function scrollTo({ control, changed, isInRun }) {
    const isChanged = (el) => changed.some((one) => one.contains(el) || el.contains(one));
    const news = NEWS.flatMap((selector) => [...content.querySelectorAll(selector)].filter(isChanged));
    const wanted = isInRun ? [control, ...news, ...changed] : [...news, ...changed];
    const scroller = scrollerOf(content);
    showLitSums(content);
    const top = distanceTo(wanted, scroller);
    const behavior = lessMotion.matches ? "instant" : "smooth";
    if (top) scroller.scrollBy({ top, behavior });
  }

  return {
    tapped(control) {
      stay();
      tap = { control, changed: [], isInRun: control.matches(TAPPED_IN_RUNS) };
    },
    // Notes what `change` does. If text above a tapped card grows, the card's row keeps its place.
    follow(change) {
      if (!tap) return change();
      const row = tap.isInRun ? (tap.control.closest(".cards") ?? tap.control) : null;
      const before = row?.getBoundingClientRect().top;
      observer.observe(content, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "aria-pressed"] });
      change();
      tap.changed.push(...changedBy(observer.takeRecords()));
      observer.disconnect();
      const fillsScreen = !scrollY && content.querySelector(".has-screen .whole")?.offsetHeight <= innerHeight + 1;
      const top = row?.isConnected && !fillsScreen && row.getBoundingClientRect().top - before;
      // A page that fits the screen needs room to scroll into.
      if (top > 0 && isPage()) document.documentElement.style.minHeight = `${scrollY + innerHeight + top}px`;
      if (top) scrollerOf(content).scrollBy({ top, behavior: "instant" });
    },
    reveal() {
      if (!tap) return;
      const answered = tap;
      tap = null;
      const mayGoOn = answered.isInRun && content.querySelector(`:is(${TAPPED_IN_RUNS})[data-do]`);
      timer = setTimeout(() => scrollTo(answered), mayGoOn ? NEW_PAUSE_MS : 0);
    },
  };
}
