// The front page's offer to fetch the whole site, and to install it. Each language has its own panel.

import { ask, isKeeping } from "./offline.js";

const POLL_MS = 500;
const each = (selector, change) => document.querySelectorAll(`.keep-all ${selector}`).forEach(change);
const megabytes = (bytes) => Math.ceil(bytes / 1e6);
let isFetching = true;
let taps = 0; // A status that was asked for before the last tap is out of date.

function show({ step, missing, total, unopened }) {
  isFetching = step === "fetching";
  each("", (panel) => (panel.hidden = false));
  each("[data-steps]", (part) => (part.hidden = !part.dataset.steps.split(" ").includes(step)));
  each("[data-size]", (part) => (part.textContent = part.dataset.size.replace("{size}", megabytes(missing))));
  each("progress", (bar) => (bar.value = 1 - missing / total));
  for (const tile of document.querySelectorAll("a.tile")) tile.classList.toggle("unopened", unopened.includes(tile.href));
}

function fetchAll({ target }) {
  target.closest(".keep-all").focus(); // The button is about to go.
  taps += 1;
  ask("all");
  leaveOldBuild().catch(console.warn); // Its files may have left the host since this page opened.
  navigator.storage?.persist?.(); // Or a browser that is short of room may clear the files.
  isFetching = true;
}

addEventListener("beforeinstallprompt", (offer) => {
  each(".install", (button) => {
    button.hidden = false;
    button.onclick = () => (each(".install", (all) => (all.hidden = true)), offer.prompt());
  });
});
each(".install-by-hand", (hint) => (hint.hidden = navigator.standalone !== false || !navigator.maxTouchPoints));
each(".fetch-all", (button) => (button.onclick = fetchAll));

if (await isKeeping) {
  navigator.serviceWorker.onmessage = ({ data }) => data.taps === taps && show(data);
  addEventListener("online", () => ask("used", { addresses: [] }));
  for (const event of ["online", "pageshow", "focus"]) addEventListener(event, () => (isFetching = true));
  setInterval(() => isFetching && !document.hidden && ask("status", { taps }), POLL_MS);
  ask("status", { taps });
}
