// Brings a page's cells to life in order, each as soon as it has run.

import { showProgress, showReady } from "./waiting.js";

// `run` puts a cell's outputs into it. It gives the cell's error, if it has one: `{ text, isLost }`.
export async function runCells(run) {
  const cells = [...document.querySelectorAll(".page-cell")];
  keepReadersPlace(cells);
  for (const [place, cell] of cells.entries()) {
    const error = await run(cell);
    if (error) showError(cell, error);
    cell.querySelector(".page-stored")?.remove();
    // A guess goes on holding the page, even if it is not drawn yet. Its desk lets go.
    const isGuess = cell.matches(".page-guess") || cell.querySelector("[data-holds-page]");
    if (error || !isGuess) cell.classList.remove("page-waits");
    cell.removeAttribute("aria-busy");
    showProgress(0.7 + (0.3 * (place + 1)) / cells.length);
    if (document.body.matches(".page-own")) showReady(); // A teacher's next cell may never end.
  }
  showReady();
}

// A cell that fails costs only itself. A lost download is no fault of the cell, and another try mends it.
function showError(cell, { text, isLost }) {
  if (isLost) throw new Error(text);
  console.error(text);
  cell.append(document.getElementById("cell-failed").content.cloneNode(true));
}

// A live output is seldom as high as the stored one, and Safari would let the text jump.
function keepReadersPlace(cells) {
  if (CSS.supports("overflow-anchor", "auto")) return;
  const heights = new Map(cells.map((cell) => [cell, cell.offsetHeight]));
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const before = heights.get(target);
      heights.set(target, target.offsetHeight);
      if (target.getBoundingClientRect().top + before < 0) scrollBy(0, target.offsetHeight - before);
    }
  });
  for (const cell of cells) observer.observe(cell);
}
