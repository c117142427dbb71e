// Shows a lesson that is one view. Its desk is in a worker, and this page keeps the records.

import { keepRecords, showDesk } from "./kit.js";
import { config, showProgress, showReady } from "./waiting.js";

const GLANCE_MS = 400;

export function showDeskPage() {
  const worker = new Worker(new URL("desk-worker.js", import.meta.url), { type: "module" });
  let screen;
  const listeners = {
    progress: showProgress,
    failure: showFailure,
    fetching() {
      if (!screen) return;
      listeners.desk(screen); // Python lives, so the desk need not offer to wake it.
      showProgress(null);
    },
    desk: (first) => goLive((screen = first), transport("desk")),
  };
  const transport = (line) => ({
    send: (message) => worker.postMessage(JSON.stringify([line, message])),
    listen: (hear) => (listeners[line] = hear),
  });
  worker.onerror = showFailure;
  worker.onmessage = ({ data }) => {
    const [line, message] = JSON.parse(data);
    const isNextScreen = screen && line === "desk" && "html" in message;
    listeners[line](message);
    if (!isNextScreen) return;
    screen = message;
    if (document.body.matches(".page-ready")) showReady();
  };
  worker.postMessage({ ...config.desk, onDemand: config.onDemand });
  keepRecords(transport("records"));
}

// The first screen was only a picture. A tap that was aimed at it must not land on another screen.
function goLive(first, { send, listen }) {
  const cell = document.querySelector(".page-cell");
  const picture = cell.querySelector(".page-stored");
  const drawn = Object.assign(document.createElement("template"), { innerHTML: first.html });
  const isSame = !picture.matches(".veiled") && drawn.innerHTML === picture.querySelector(".dos > div").innerHTML;
  picture.remove();
  showDesk(cell, { send, listen: (hear) => listen(hear)(first) });
  const accept = () => {
    cell.removeAttribute("aria-busy");
    showReady();
  };
  if (isSame) accept();
  else setTimeout(accept, GLANCE_MS);
}
