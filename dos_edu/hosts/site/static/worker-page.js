// Shows a lesson that needs no kernel. Its desks are in a worker, and this page keeps the records.

import { runCells } from "./cells.js";
import { piecesOf } from "./download.js";
import { keepRecords, showParts } from "./kit.js";
import { config, showProgress, showReady } from "./waiting.js";

const GLANCE_MS = 400;

export async function showWorkerPage() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const transport = (line) => ({
    send: (message) => worker.postMessage(JSON.stringify([line, message])),
    listen: (hear) => (listeners[line] = hear),
  });
  const showPart = showParts(document.getElementById("rendered_cells"), transport("desk"));
  const screens = new Map();
  const { view, lang, libraries, size } = config.worker;
  const downloadShare = view ? 0.9 : 0.7; // Of the bar. The rest is for starting, and for the cells.
  let arrived = 0;
  let hasRun = false;
  const listeners = {
    bytes: (count) => showProgress((downloadShare * (arrived += count)) / size),
    failure: showFailure,
    fetching() {
      for (const screen of screens.values()) showPart(screen); // Python lives, so no desk need offer to wake it.
      if (hasRun) showProgress(null);
    },
    desk(message) {
      showPart(message);
      if ("html" in message) screens.set(message.part, message);
      if (hasRun) showReady();
    },
  };
  worker.onerror = showFailure;
  worker.onmessage = ({ data }) => {
    const [line, message] = JSON.parse(data);
    listeners[line](message);
  };
  worker.postMessage({ ...config.worker, onDemand: config.onDemand, path: config.path, title: document.title });
  keepRecords(transport("records")); // Before any cell, so that the first screens are the learner's own.

  // These come while Python starts. Any sooner they would delay it, and a busy worker cannot fetch.
  await new Promise(transport("arrived").listen);
  const handOver = async (file) => {
    const pieces = await piecesOf(await fetch(new URL(`python/${file}`, import.meta.url)), listeners.bytes);
    worker.postMessage(new Uint8Array(await new Blob(pieces).arrayBuffer()));
  };
  await Promise.all(libraries.map(handOver));

  await runCells(async (cell) => {
    const { send, listen } = transport("cell");
    send(view ? { view, lang } : { code: cell.dataset.source });
    const { html, screens: news, error } = await new Promise(listen);
    const isSurprise = view && !isPictured(cell, news[0]);
    cell.querySelector(".page-stored").remove();
    cell.append(new Range().createContextualFragment(html)); // Scripts in an output run, as in Jupyter.
    news.forEach(listeners.desk);
    if (isSurprise) await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
    return error;
  });
  hasRun = true;
}

// An activity's first screen was only a picture. A tap that was aimed at it must not land on another screen.
function isPictured(cell, screen) {
  const drawn = Object.assign(document.createElement("template"), { innerHTML: screen.html });
  return drawn.innerHTML === cell.querySelector(".page-stored:not(.veiled) .dos > div")?.innerHTML;
}
