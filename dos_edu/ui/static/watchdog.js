// A page whose kernel has died still looks alive. A tap that gets no answer gives it away.

const TIMEOUT_MS = ON_SITE ? 45_000 : 5000; // On the static site, a tap may have to fetch sympy.
const BYTES_PER_MS = 100; // A file needs time to travel and to be read.

function watchdog(root, words) {
  const notice = Object.assign(document.createElement("div"), { className: "alert lost" });
  notice.setAttribute("role", "alert");
  let timer;

  function show() {
    const [text, label] = words();
    const button = Object.assign(document.createElement("button"), { className: "btn primary", textContent: label });
    // Reloading a notebook would not run it, so that leads to the lesson's page.
    const page = addressIn(PAGE_VIEW);
    button.onclick = () => (page === location.href ? location.reload() : location.assign(page));
    notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), button);
    root.append(notice);
  }

  return {
    expectAnswer: (bytes) => (timer ??= setTimeout(show, TIMEOUT_MS + bytes / BYTES_PER_MS)),
    gotAnswer() {
      clearTimeout(timer);
      timer = undefined;
      notice.remove();
    },
  };
}
