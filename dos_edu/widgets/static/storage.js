// Keeps Python's records in the browser. What they mean is Python's business.

function keepRecords(model, root, send) {
  // Users of one JupyterHub share an origin, so each gets keys of their own.
  const prefix = `dos-edu${location.pathname.match(/\/user\/[^/]+(?=\/(voila|lab)\b)/)?.[0] ?? ""}:`;

  function read() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
  }

  // Returns the number of the last change written, or 0 if another tab changed a record first.
  function write({ last, changes }) {
    const entries = Object.entries(changes);
    if (entries.some(([key, [expected]]) => localStorage.getItem(prefix + key) !== expected)) return 0;
    for (const [key, [, text]] of entries) {
      if (text === null) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, text);
    }
    return last;
  }

  function report(request) {
    let state = [null, 0];
    try {
      const written = request ? write(request) : 0;
      state = [read(), written];
    } catch {
      // Storage is blocked or full. Python tells the learner.
    }
    send("@stored", ...state, navigator.language);
  }

  model.on("msg:custom", ({ store }) => store && report(store));
  addEventListener("storage", ({ key }) => root.isConnected && (key?.startsWith(prefix) ?? true) && report());
  report();
}
