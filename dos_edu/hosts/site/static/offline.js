// Starts the service worker, and tells it what this page has used. Every page loads this file.

const PATIENCE_MS = 10_000;
const script = new URL("../offline-worker.js", import.meta.url).href;
const app = import.meta.url.split("/").at(-2);
const workers = navigator.serviceWorker; // There is none on plain http.

export const ask = (what, details) => workers.controller?.postMessage({ ask: what, app, ...details });

async function start() {
  // Another site's worker, from higher up on this origin, may be in charge at first.
  const isInCharge = () => workers.controller?.scriptURL === script;
  const registered = workers.register(script);
  if (isInCharge()) registered.catch(() => {}); // It may need the network.
  else {
    (await registered).active?.postMessage({ ask: "opened" });
    while (!isInCharge()) await new Promise((resolve) => workers.addEventListener("controllerchange", resolve, { once: true }));
  }
  const since = performance.now();
  ask("used", { addresses: [location.href.split("#")[0]] });
  new PerformanceObserver((entries) => {
    const addresses = entries.getEntries().filter(({ startTime }) => startTime <= since).map(({ name }) => name);
    if (addresses.length) ask("used", { addresses });
  }).observe({ type: "resource", buffered: true });
  return true;
}

// Whether files are kept. It is false where a browser does not allow that.
export const isKeeping = workers ? start().catch((error) => (console.warn(error), false)) : Promise.resolve(false);

// A lesson waits for this, so that even a first visit keeps Python and fetches it only once.
export const mayStart = Promise.race([isKeeping, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
