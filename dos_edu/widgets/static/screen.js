// Shows the HTML that Python renders and reports taps. The scripts in this folder form one module.

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), { className: "dos", lang: model.get("lang") });
  root.dataset.lmSuppressShortcuts = "true"; // Otherwise JupyterLab takes Enter and the letter keys.
  const content = document.createElement("div");
  const announcer = Object.assign(document.createElement("div"), { className: "sr-only" });
  announcer.setAttribute("role", "status");
  root.append(content, announcer);
  el.append(root);

  let awaited;
  const send = (key, ...args) => {
    awaited = Math.random();
    root.dataset.busy = "true";
    model.send({ id: awaited, key, arguments: args });
  };
  const receive = () => {
    if (model.get("answered") === awaited) delete root.dataset.busy;
  };
  const paint = () => {
    patch(content, model.get("html"));
    const news = [...content.querySelectorAll("[data-announce]")].map((p) => p.textContent).join(" ");
    if (announcer.textContent !== news) announcer.textContent = news;
  };

  root.addEventListener("click", (event) => {
    const key = event.target.closest("[data-do]")?.dataset.do;
    if (key) send(key);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target.dataset.submit, Object.fromEntries(new FormData(event.target)));
  });
  followLinks(root);
  offerSpeech(root, model.get("lang"));
  model.on("change:answered", receive);
  model.on("change:html", paint);
  paint();
}

export default { render };
