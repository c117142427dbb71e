// Runs a page's cells in order, and puts their outputs under them. Jupyter itself stays hidden.

import { showProgress, showReady } from "./waiting.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

export async function showPage(panel) {
  // Jupyter would take the right click for its own menu.
  addEventListener("contextmenu", (event) => event.stopImmediatePropagation(), true);
  const { rendermime } = panel.content;
  const cells = [...document.querySelectorAll(".page-cell")];
  const { kernel } = panel.sessionContext.session;
  keepReadersPlace(cells);
  for (const formula of document.querySelectorAll("[data-tex]")) typeset(formula, rendermime.latexTypesetter);
  await kernel.requestExecute({ code: "", silent: true }).done;
  for (const [place, cell] of cells.entries()) {
    showProgress(0.7 + (0.3 * place) / cells.length);
    const error = await run(cell, kernel, rendermime);
    if (error) showError(cell, error);
    cell.querySelector(".page-stored")?.remove();
    // A guess that is not drawn yet goes on holding the page. Its desk lets go.
    if (error || !cell.matches(".page-guess")) cell.classList.remove("page-waits");
    cell.removeAttribute("aria-busy");
    if (document.body.matches(".page-own")) showReady(); // A teacher's next cell may never end.
  }
  showReady();
}

// A cell that fails costs only itself. A lost download is no fault of the cell, and another try mends it.
function showError(cell, { ename, evalue }) {
  const error = new Error(`${ename}: ${evalue}`);
  if (ename.includes("DownloadError")) throw error;
  console.error(error);
  cell.append(document.getElementById("cell-failed").content.cloneNode(true));
}

// MathJax draws better than the MathML in the page, which stays until MathJax has finished.
async function typeset(formula, typesetter) {
  const better = Object.assign(document.createElement("span"), { className: "page-unseen", textContent: formula.dataset.tex });
  formula.after(better);
  await typesetter.typeset(better);
  better.className = "";
  formula.remove();
}

// A live output is seldom as high as the stored one, and Safari would let the text jump.
function keepReadersPlace(cells) {
  if (CSS.supports("overflow-anchor", "auto")) return;
  const heights = new Map(cells.map((cell) => [cell, cell.offsetHeight]));
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const before = heights.get(target);
      heights.set(target, target.offsetHeight);
      if (target.getBoundingClientRect().top + before < 0) scrollBy(0, target.offsetHeight - before);
    }
  });
  for (const cell of cells) observer.observe(cell);
}

// Gives the cell's error, if it has one.
async function run(cell, kernel, rendermime) {
  const named = new Map();
  const drawing = [];
  const draw = ({ data, metadata }, box = cell.appendChild(document.createElement("div"))) => {
    const type = rendermime.preferredMimeType(data, "any");
    const renderer = rendermime.createRenderer(type);
    box.className = type === WIDGET ? "page-widget" : "page-output";
    box.replaceChildren();
    renderer.constructor.attach(renderer, box);
    renderer.addClass("jp-OutputArea-output");
    drawing.push(renderer.renderModel(rendermime.createModel({ data, metadata, trusted: true })));
    return box;
  };
  // Pyodide sends each piece of a print on its own, and they belong on one line.
  let printed;
  const print = (text) => {
    if (printed?.box !== cell.lastElementChild) printed = { text: "" };
    printed.text += text;
    printed.box = draw({ data: { "text/plain": printed.text } }, printed.box);
  };
  let error;
  const future = kernel.requestExecute({ code: cell.dataset.source, allow_stdin: false, stop_on_error: false });
  future.onIOPub = ({ header: { msg_type }, content }) => {
    const name = content.transient?.display_id;
    if (msg_type === "error") error = content;
    else if (msg_type === "stream" && content.name === "stdout") print(content.text);
    else if (msg_type === "update_display_data") draw(content, named.get(name));
    else if (["display_data", "execute_result"].includes(msg_type)) named.set(name, draw(content));
  };
  const { content } = await future.done;
  await Promise.all(drawing);
  return content.status === "error" ? content : error;
}
