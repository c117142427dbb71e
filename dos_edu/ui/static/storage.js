// Keeps Python's records in the browser. What they mean is Python's business.

const LAST_WRITE = "dos-edu-last-write";

function recordsUnder(prefix) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
}

export function keepRecords(transport) {
  // Users of one JupyterHub share an origin, so each gets keys of their own, the same on all their servers.
  const [, user = "", serverName] = (!ON_SITE && serverBase().match(/(\/user\/[^/]+)\/([^/]+\/)?$/)) || [];
  const prefix = `dos-edu${user}:`;
  const tabKey = `${prefix}tab`; // A tab keeps its learner through a reload.

  // Version 0.1 kept a named server's records under the device's keys. Each user gets a copy, once.
  function inheritDeviceRecords() {
    const done = `dos-edu-inherited${user}`;
    if (localStorage.getItem(done)) return;
    for (const [key, text] of Object.entries(recordsUnder("dos-edu:"))) {
      if (localStorage.getItem(prefix + key) === null) localStorage.setItem(prefix + key, text);
    }
    localStorage.setItem(done, "yes");
  }

  function put(key, text) {
    if (text === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, text);
  }

  // Writes nothing if another tab changed a record first.
  function write({ name, changes }) {
    if (localStorage.getItem(LAST_WRITE) === name) return true; // Two tabs can show one kernel.
    const entries = Object.entries(changes);
    if (entries.some(([key, [expected]]) => localStorage.getItem(prefix + key) !== expected)) return false;
    try {
      for (const [key, [, text]] of entries) put(key, text);
      localStorage.setItem(LAST_WRITE, name);
    } catch (full) {
      // Half a change would leave a gap among the pages of answers.
      for (const [key] of entries) put(key, null);
      for (const [key, [before]] of entries) put(key, before);
      throw full;
    }
    return true;
  }

  function report(request) {
    let news = {};
    try {
      if (serverName) inheritDeviceRecords();
      const tab = sessionStorage.getItem(tabKey);
      news = request && write(request) ? { written: request.name } : { stored: recordsUnder(prefix), tab };
    } catch {
      // Storage is blocked or full. Python tells the learner.
    }
    transport.send({ ...news, language: navigator.language, zone: -new Date().getTimezoneOffset() });
  }

  transport.listen(({ store, learner }) => {
    if (store) report(store);
    if (learner !== undefined) sessionStorage.setItem(tabKey, learner);
  });
  addEventListener("storage", ({ key }) => (key?.startsWith(prefix) ?? true) && report());
  // A report makes Python draw the page again, which a new day calls for.
  let day = new Date().toDateString();
  const watchDay = () => day !== (day = new Date().toDateString()) && report();
  setInterval(watchDay, 60_000);
  document.addEventListener("visibilitychange", watchDay);
  report();
}
