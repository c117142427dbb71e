// Shows the HTML that Python renders and reports taps. The scripts in this folder form one module.

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), { className: "dos" });
  root.dataset.lmSuppressShortcuts = "true"; // Otherwise JupyterLab takes Enter and the letter keys.
  const content = document.createElement("div");
  const announcer = Object.assign(document.createElement("div"), { className: "sr-only" });
  announcer.setAttribute("role", "status");
  root.append(content, announcer);
  el.append(root);

  const kernel = watchdog(model, root);
  let awaited;
  const send = (key, ...args) => {
    awaited = Math.random();
    root.dataset.busy = "true";
    if (key !== "@stored") kernel.expectAnswer(); // While other cells run, that one has to wait.
    model.send({ id: awaited, key, arguments: args });
  };
  const receive = () => {
    kernel.gotAnswer();
    if (model.get("answered") !== awaited) return;
    delete root.dataset.busy;
    requestAnimationFrame(() => {
      const key = content.querySelector("[data-tick]")?.dataset.tick;
      if (key && root.isConnected && !root.dataset.busy) send(key);
    });
  };
  const paint = () => {
    if (root.lang !== model.get("lang")) root.lang = model.get("lang"); // Setting it restyles everything.
    patch(content, model.get("html"));
    root.dispatchEvent(new Event("painted"));
    el.closest(".page-cell")?.classList.toggle("page-waits", content.querySelector("[data-holds-page]") !== null);
    const news = [...content.querySelectorAll("[data-announce]")].map((p) => p.textContent).join(" ");
    if (announcer.textContent !== news) announcer.textContent = news;
  };

  root.addEventListener("click", (event) => {
    const key = event.target.closest("[data-do]")?.dataset.do;
    if (key) send(key);
    const screenful = event.target.closest("[data-full-screen]")?.closest("[data-screenful]");
    if (screenful) document.fullscreenElement ? document.exitFullscreen() : screenful.requestFullscreen?.();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target.dataset.submit, Object.fromEntries(new FormData(event.target)));
  });
  followLinks(root);
  acceptFiles(root, send);
  model.on("msg:custom", ({ download }) => download && awaited && saveFile(download));
  offerSpeech(root);
  model.on("change:answered", receive);
  model.on("change:html", paint);
  paint();
  if (model.get("keeps_progress")) keepRecords(model, root, send);
  if (!el.isConnected) whenShown(el, paint);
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

export default { render };
