// Shows the HTML that Python renders and reports taps. The scripts in this folder form one module.
//
// A host gives it a transport: `send(message)`, and `listen(hear)`, which calls `hear` with each
// message from Python, beginning with the latest screen. A host that changes lessons in place adds
// `open(notebook)`. One that reports a lost connection on its own adds `watchesItself`.

// JupyterLab still gets the shortcut that saves, or a teacher's edits would silently stay unsaved.
addEventListener("keydown", (event) => {
  const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
  event.target.closest?.(".dos")?.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
}, true);

export function showDesk(el, transport) {
  const root = Object.assign(document.createElement("div"), { className: "dos" });
  root.dataset.lmSuppressShortcuts = "true"; // Otherwise JupyterLab takes Enter and the letter keys.
  const content = document.createElement("div");
  const announcer = Object.assign(document.createElement("div"), { className: "sr-only" });
  announcer.setAttribute("role", "status");
  root.append(content, announcer);
  el.append(root);

  let screen, awaited, isTapAwaited;
  const host = watchdog(root, () => screen.lost);
  const view = keepInView(content);
  const ghosts = ghostLayer(root);
  const cards = moveCards(content, ghosts, offerSounds(root));
  // With `seen`, Python takes the tap only if it fits that version of the screen.
  const send = (key, args = [], seen = undefined) => {
    awaited = Math.random();
    root.dataset.busy = "true";
    if (!transport.watchesItself) host.expectAnswer(JSON.stringify(args).length);
    transport.send({ id: awaited, key, arguments: args, seen });
  };
  const tap = (control, key = control.dataset.do, args = []) => {
    view.tapped(control);
    cards.tapped(control);
    isTapAwaited = true;
    send(key, args, screen.version);
  };
  const paint = () => {
    if (root.lang !== screen.lang) root.lang = screen.lang; // Setting it restyles everything.
    const move = cards.prepare();
    view.follow(() => patch(content, screen.html));
    move();
    namePage(content, screen.lang);
    root.dispatchEvent(new Event("painted"));
    el.closest(".page-cell")?.classList.toggle("page-waits", content.querySelector("[data-holds-page]") !== null);
    const news = [...content.querySelectorAll("[data-announce]")].map((p) => p.textContent).join(" ");
    if (announcer.textContent !== news) announcer.textContent = news;
  };
  const show = (next) => {
    const isNew = next.html !== screen?.html;
    screen = next;
    if (isNew && !isTapAwaited && content.querySelector("[data-after]")) noteStep();
    if (isNew) paint();
    host.gotAnswer();
    if (root.dataset.busy) noteScreen(screen.answered === awaited);
    if (screen.answered !== awaited) return;
    view.reveal();
    delete root.dataset.busy;
    isTapAwaited = false;
    for (const part of [cards, drags, linked, sliders, drafts]) part.answered();
    requestAnimationFrame(() => {
      const key = content.querySelector("[data-tick]")?.dataset.tick;
      if (key && root.isConnected && !root.dataset.busy) send(key);
    });
  };

  // First, so that the click at the end of a drag is not taken for a tap.
  const drags = dragCards(root, ghosts, { tap, drop: (card, key) => tap(card, key, [card.dataset.key]) });
  dropEchoes(root);
  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]");
    if (control) tap(control);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    view.tapped(event.target);
    send(event.target.dataset.submit, [Object.fromEntries(new FormData(event.target))], screen.version);
  });
  // JupyterLab keeps Enter from submitting. The Enter that ends an IME's composition must not.
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form input:not([type=file])")) return;
    if (event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (!event.repeat && !isEcho(event.target, event)) event.target.form.requestSubmit();
  });
  const linked = openLinked(root, send);
  const sliders = followSliders(root, send);
  const drafts = keepDrafts(root, send);
  followLinks(root, transport.open);
  acceptFiles(root, (key, files) => {
    view.tapped(content);
    send(key, [files]);
  });
  offerSpeech(root);
  takeSteps(root, (key) => send(key, [], screen.version));
  tellAddress(root, send);
  transport.listen((message) => {
    if (message.download && awaited) saveFile(message.download);
    if ("html" in message) show(message);
  });
  if (!el.isConnected) whenShown(el, paint);
}

// The start page changes its language in place. JupyterLab's title and language are its own.
function namePage(content, lang) {
  const heading = content.querySelector("[data-names-page]");
  if (!heading || !isPage()) return;
  document.title = heading.textContent;
  document.documentElement.lang = lang;
}

// A view is drawn before it is put on the page.
function whenShown(el, action) {
  const observer = new ResizeObserver(() => {
    if (!el.isConnected) return;
    observer.disconnect();
    action();
  });
  observer.observe(el);
}
