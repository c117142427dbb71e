// The bar that shows how far Python has come.

const TIMEOUT_MS = 180_000; // With no progress at all.

export const config = JSON.parse(document.getElementById("lesson-config").text);

const waiting = document.getElementById("waiting");
const failed = document.getElementById("failed");
const bar = waiting.querySelector("[role=progressbar]");
const failedToStart = ({ reason }) => showFailure(reason);
let deadline;
let furthest = 0;

// `share` is from 0 to 1, or null for a wait of unknown length.
export function showProgress(share) {
  clearTimeout(deadline);
  deadline = setTimeout(showFailure, TIMEOUT_MS, "The lesson took too long to start.");
  waiting.hidden = !failed.hidden;
  if (share === null) {
    bar.removeAttribute("aria-valuenow");
    bar.removeAttribute("style");
    return;
  }
  furthest = Math.max(furthest, share);
  bar.setAttribute("aria-valuenow", Math.round(100 * furthest));
  bar.style.setProperty("--done", furthest);
}

export function showReady() {
  clearTimeout(deadline);
  removeEventListener("unhandledrejection", failedToStart);
  waiting.hidden = failed.hidden = true;
  document.body.classList.add("page-ready");
}

addEventListener("unhandledrejection", failedToStart);
showProgress(0);
