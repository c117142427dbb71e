// A desk on the teacher's laptop. The connection mends itself, and says so while it is down.

const PING_MS = 3000;
const SLOW_MS = 8000; // Without a reply, before the page says so. It still listens.
const GONE_MS = 20_000; // Without a reply, before it tries a new connection.
const ADVICE_MS = 30_000; // Cut off, before it says what to try.
const RETRY_MS = 1000;
const FULL = 1013; // The code with which a class that is full closes a socket.
const CUT = "<button"; // As in changes.py.
const IS_BOARD = location.pathname.startsWith("/board");

function secret(storage) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (window[storage]["dos-edu-class"] ??= fresh);
  } catch {
    return fresh; // With storage blocked, a reload asks for the name again.
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms * (0.5 + Math.random())));

// A request can be given up at any time, unlike a socket that is connecting.
async function untilReachable() {
  const ask = () => fetch("/", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(SLOW_MS) });
  do await pause(RETRY_MS);
  while (!(await ask().catch(() => false)));
}

// `report` is told "fine", "lost" or "full".
function socketTransport(path, report) {
  let socket, hear, shown;
  const lastTaps = new Map(); // By part, as is `shown`. The page's own desk has none.
  let deadlines = null;

  function connect() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    shown = new Map();
    // No deadline runs until it opens. Closing it before then can break all of Safari's sockets.
    socket.onopen = expectReply;
    socket.onclose = ({ code }) => reconnect(code === FULL);
    socket.onmessage = ({ data }) => {
      stopWaiting();
      const message = JSON.parse(data);
      const { part, pieces } = message;
      if (pieces) message.html = Object.assign(shown.get(part).split(CUT), pieces).join(CUT);
      if ("html" in message) {
        // A tap is never sent twice: the first screen shows whether the last one arrived.
        if (!shown.has(part)) message.answered = lastTaps.get(part);
        shown.set(part, message.html);
      }
      report("fine");
      hear(message);
    };
  }

  function expectReply() {
    if (IS_BOARD) return; // Its own work can take longer, and no network lies between.
    deadlines ??= [setTimeout(report, SLOW_MS, "lost"), setTimeout(reconnect, GONE_MS, false)];
  }

  function stopWaiting() {
    deadlines?.forEach((timer) => clearTimeout(timer));
    deadlines = null;
  }

  async function reconnect(isFull) {
    stopWaiting();
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === WebSocket.OPEN) socket.close(4000);
    report(isFull ? "full" : "lost");
    if (isFull) await pause(GONE_MS);
    await untilReachable();
    connect();
  }

  function post(text) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(text);
    expectReply();
  }

  setInterval(() => deadlines || post("ping"), PING_MS);
  document.addEventListener("visibilitychange", () => post("ping"));
  return {
    watchesItself: true,
    send(message) {
      if (message.id) lastTaps.set(message.part, message.id);
      post(JSON.stringify(message));
    },
    listen(listener) {
      hear = listener;
      connect();
    },
  };
}

// The page begins with the notice "joining". page.py has the words of each.
function connectionNotice(notice) {
  let hasJoined = false;
  let timer = setTimeout(report, SLOW_MS, "lost");

  function report(state) {
    const name = state === "lost" && !hasJoined ? "unreached" : state;
    if (name === notice.dataset.state) return;
    hasJoined ||= state === "fine";
    notice.dataset.state = name;
    notice.hidden = state === "fine";
    for (const el of document.body.children) el.inert = el !== notice && !notice.hidden;
    for (const part of notice.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(name);
    }
    clearTimeout(timer);
    if (name === "lost") timer = setTimeout(() => notice.querySelector(".advice")?.removeAttribute("hidden"), ADVICE_MS);
  }
  return report;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => (document.body.dataset.jpThemeLight = String(!darkScheme.matches));
darkScheme.addEventListener("change", followScheme);
followScheme();
history.replaceState(null, "", location.pathname); // The token is in a cookie by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const socketPath = IS_BOARD
  ? `${location.pathname}/socket`
  : `/socket?device=${secret("localStorage")}&tab=${secret("sessionStorage")}`;
const laptop = socketTransport(socketPath, connectionNotice(document.getElementById("cut-off")));
const line = { ...laptop, open: (page) => laptop.send({ id: Math.random(), open: page }) };
const notebook = showNotebook(document.getElementById("desk"), line);
showDesk(document.getElementById("desk"), {
  ...line,
  listen: (hear) =>
    laptop.listen((message) => {
      if (message.part) return notebook.hear(message);
      if ("html" in message) notebook.show(message.notebook, () => hear(message));
      else hear(message);
    }),
});
