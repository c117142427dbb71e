// A desk on the teacher's laptop. The connection mends itself, and says so while it is down.

const PING_MS = 3000;
const SILENCE_MS = 4000; // After a message, before the laptop counts as gone.
const RETRY_MS = 1000;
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

function socketTransport(path, showCutOff) {
  let socket, hear, deadline, lastTap, isFresh;

  function connect() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    isFresh = true;
    expectReply();
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      deadline = null;
      const message = JSON.parse(data);
      // A tap is never sent twice: the first screen shows whether the last one arrived.
      if ("html" in message && isFresh) [message.answered, isFresh] = [lastTap, false];
      showCutOff(false);
      hear(message);
    };
  }

  const expectReply = () => (deadline ??= setTimeout(giveUp, SILENCE_MS));

  function giveUp() {
    clearTimeout(deadline);
    deadline = socket.onclose = socket.onmessage = null;
    socket.close(4000);
    showCutOff(true);
    setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
  }

  function post(text) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(text);
    if (!IS_BOARD) expectReply(); // The board's own work can take longer.
  }

  setInterval(() => post("ping"), PING_MS);
  document.addEventListener("visibilitychange", () => post("ping"));
  return {
    send(message) {
      lastTap = message.id ?? lastTap;
      post(JSON.stringify(message));
    },
    listen(listener) {
      hear = listener;
      connect();
    },
  };
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => (document.body.dataset.jpThemeLight = String(!darkScheme.matches));
darkScheme.addEventListener("change", followScheme);
followScheme();
history.replaceState(null, "", location.pathname); // The token is in a cookie by now.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const deskElement = document.getElementById("desk");
const socketPath = IS_BOARD
  ? `${location.pathname}/socket`
  : `/socket?device=${secret("localStorage")}&tab=${secret("sessionStorage")}`;
const laptop = socketTransport(socketPath, (isCutOff) => {
  document.getElementById("cut-off").hidden = !isCutOff;
  deskElement.inert = isCutOff;
});
showDesk(deskElement, { ...laptop, open: (page) => laptop.send({ id: Math.random(), open: page }) });
