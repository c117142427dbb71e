// Sees a page through its opening, which ends in every widget drawn or in one button.
(() => {
  const TIMEOUT_MS = 30_000;

  // Voila calls these. Its script comes after the cells, so they are always loaded by then.
  window.cellLoaded = true;
  window.voila_heartbeat = () => {};
  window.voila_finish = () => watch();

  // The widget manager polls for a model for two seconds, and gives up without a last look. One
  // that came during the last pause, which is long on a busy machine, is "not found" for good.
  function lookOnceMore(manager) {
    const poll = manager.get_model.bind(manager);
    manager.get_model = (id) => poll(id).catch((error) => (manager.has_model(id) ? poll(id) : Promise.reject(error)));
  }

  // Voila publishes its app just before the first widget asks for its model.
  let app;
  Object.defineProperty(window, "jupyterapp", {
    get: () => app,
    set(started) {
      app = started;
      if (app.widgetManager?.has_model) lookOnceMore(app.widgetManager);
    },
  });

  function stateOf(output) {
    const has = (selector) => output.querySelector(`:scope > ${selector}`) !== null;
    if (has(".jupyter-widgets") || has("* > .jupyter-widgets-error-widget")) return "failed";
    // An anywidget is an empty element until its own script has run.
    const view = output.querySelector(":scope > * > *");
    const isDrawn = view?.matches(".jupyter-widgets, :not(:empty)") || view?.shadowRoot;
    return isDrawn || has(".lm-mod-hidden") ? "drawn" : "waiting";
  }

  // Notes whether this opening failed, and tells whether the one before it did.
  function failedBefore(failsNow) {
    const key = `dos-edu-failed:${location.pathname}`;
    try {
      const before = sessionStorage.getItem(key) !== null;
      failsNow ? sessionStorage.setItem(key, "") : sessionStorage.removeItem(key);
      return before;
    } catch {
      return true; // With no memory, reloading could go on forever.
    }
  }

  const offerButton = (shown) => (document.getElementById("not-open").hidden = !shown);
  let isOpen = false;

  function watch() {
    const states = [...document.querySelectorAll(".page-widget")].map(stateOf);
    const hasFailed = states.includes("failed");
    if (hasFailed && !failedBefore(true)) return location.reload();
    isOpen = states.every((state) => state === "drawn");
    if (isOpen || states.some((state) => state !== "waiting")) document.body.classList.add("page-ready");
    if (isOpen) failedBefore(false);
    if (isOpen || hasFailed) offerButton(hasFailed);
    if (states.includes("waiting")) setTimeout(watch, 20);
  }

  // A page that is only slow keeps waiting, since reloading would add to the server's load.
  addEventListener("DOMContentLoaded", () => setTimeout(() => offerButton(!isOpen), TIMEOUT_MS));
  addEventListener("click", (event) => event.target.closest?.("#not-open button") && location.reload());
})();
