// Keeps Python's records in the browser. What they mean is Python's business.

function recordsUnder(prefix) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
}

function keepRecords(model, root, send) {
  // Users of one JupyterHub share an origin, so each gets keys of their own, the same on all their servers.
  const [, user = "", serverName] = (!ON_SITE && serverBase().match(/(\/user\/[^/]+)\/([^/]+\/)?$/)) || [];
  const prefix = `dos-edu${user}:`;

  // Version 0.1 kept a named server's records under the device's keys. Each user gets a copy, once.
  function inheritDeviceRecords() {
    const done = `dos-edu-inherited${user}`;
    if (localStorage.getItem(done)) return;
    for (const [key, text] of Object.entries(recordsUnder("dos-edu:"))) {
      if (localStorage.getItem(prefix + key) === null) localStorage.setItem(prefix + key, text);
    }
    localStorage.setItem(done, "yes");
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
      if (serverName) inheritDeviceRecords();
      const written = request ? write(request) : 0;
      state = [recordsUnder(prefix), written];
    } catch {
      // Storage is blocked or full. Python tells the learner.
    }
    send("@stored", ...state, navigator.language);
  }

  model.on("msg:custom", ({ store }) => store && report(store));
  addEventListener("storage", ({ key }) => root.isConnected && (key?.startsWith(prefix) ?? true) && report());
  report();
}
