// On a page of its own, the table takes the screen (whole-page.css), and its cards are as large as fit on it.

const CARD_WIDTHS = [36, 40, 44, 48, 52, 57, 63, 70, 77, 85, 94, 103, 113, 124, 137, 150, 166, 183, 200, 220];
const FINGER_WIDTH = 44; // A card is narrower only if that keeps the whole table on the screen.
const CARD_GAP = 0.09; // Between the cards of a hand, as in the styles.
const WORTH_GROWING = 1.25; // For a smaller gain, cards neither change their size nor take another line.
const TEXT_SCALES = [0.9, 0.8, 0.7, 0.6];

// A notebook's cell, a widget among prose and a page for reading keep their modest size.
function hasScreen(root) {
  const isAlone = (isPage() || root.parentElement?.id === "desk") && !document.body.matches(".page-essay");
  return isAlone && root.querySelector(".whole > :is(.stage, .felt:not(.board), .map, .tiles, .result)") !== null;
}

// The message and the side panel have a set height. What they hold shrinks before they may grow.
function fitText(box, scales) {
  const overflows = () => {
    const parts = [...box.children].filter((el) => el.offsetHeight); // Offsets, unlike scrollHeight, ignore animations.
    const edges = parts.flatMap((el) => [el.offsetTop, el.offsetTop + el.offsetHeight]);
    return Math.max(...edges) - Math.min(...edges) > box.clientHeight - parseFloat(getComputedStyle(box).paddingTop);
  };
  box.removeAttribute("style");
  for (const scale of scales) if (overflows()) box.style.setProperty("--scale", scale);
  if (overflows()) box.style.cssText = `--scale: ${scales[1]}; height: auto; contain: none`;
}

// A long word shrinks, so that it is not broken.
function fitTitle(title) {
  title.removeAttribute("style");
  for (const scale of TEXT_SCALES) if (title.scrollWidth > title.clientWidth) title.style.setProperty("--scale", scale);
}

function fitCards(root, felt, kept) {
  const held = felt.querySelector(".cards.hand, .roomy > .cards")?.children.length || 1;
  const inner = felt.clientWidth - 2 * parseFloat(getComputedStyle(felt).paddingLeft);
  const linesAt = (width) => Math.ceil(held / Math.max(1, Math.floor((inner / width + CARD_GAP) / (1 + CARD_GAP))));
  const layOut = (width) => {
    root.style.setProperty("--fitted", `${width}px`);
    root.style.setProperty("--per-line", Math.ceil(held / linesAt(width))); // Four and three, not six and one.
    return felt.scrollWidth > felt.clientWidth ? NaN : felt.offsetHeight; // Too wide fits no room.
  };
  felt.dataset.fitting = "";
  const widths = CARD_WIDTHS.filter((width) => width <= Math.max(FINGER_WIDTH, inner / 4.4));
  let [low, high, room] = [0, widths.length - 1, layOut(widths[0])];
  if (felt.closest(".lesson").offsetHeight > innerHeight + 1) room = layOut(widths[(low = widths.indexOf(FINGER_WIDTH))]);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = layOut(widths[middle]) <= room ? [middle, high] : [low, middle - 1];
  }
  const isEnough = (width) => width >= FINGER_WIDTH && width <= widths[low] && width * WORTH_GROWING > widths[low];
  const inFewerLines = widths.findLast((width) => isEnough(width) && linesAt(width) < linesAt(widths[low]));
  const best = inFewerLines ?? widths[low];
  const width = isEnough(kept) && linesAt(kept) <= linesAt(best) ? kept : best;
  layOut(width);
  delete felt.dataset.fitting;
  return width;
}

// Call it after each change of the screen. Most taps leave the cards as they are.
function fitToScreen(root) {
  root.classList.toggle("has-screen", hasScreen(root));
  root.querySelectorAll(".has-screen .whole > .top > h1").forEach(fitTitle);
  const felt = root.querySelector(".has-screen .whole > .stage > .felt, .has-screen .whole > .felt");
  if (!felt?.offsetWidth) return;
  for (const box of root.querySelectorAll(".whole > .bubble")) fitText(box, TEXT_SCALES.slice(0, 2));
  for (const box of root.querySelectorAll(".stage > .side")) fitText(box, TEXT_SCALES);
  const counts = [...felt.querySelectorAll(".cards, .middle, .sums")].map((row) => row.children.length);
  const state = () => [felt.className, counts, felt.offsetWidth, felt.offsetHeight].join();
  if (state() !== root.fitted?.state) root.fitted = { width: fitCards(root, felt, root.fitted?.width), state: state() };
}

addEventListener("resize", () => {
  for (const root of document.querySelectorAll(".dos.has-screen")) {
    root.fitted = null;
    fitToScreen(root);
  }
});
