// Shows a lesson that needs a kernel, with each cell's outputs under it. Jupyter itself stays hidden.

import { runCells } from "./cells.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

export async function showPage(panel) {
  // Jupyter would take the right click for its own menu.
  addEventListener("contextmenu", (event) => event.stopImmediatePropagation(), true);
  const { rendermime } = panel.content;
  const { kernel } = panel.sessionContext.session;
  for (const formula of document.querySelectorAll("[data-tex]")) typeset(formula, rendermime.latexTypesetter);
  await kernel.requestExecute({ code: "", silent: true }).done;
  await runCells((cell) => run(cell, kernel, rendermime));
}

// MathJax draws better than the MathML in the page, which stays until MathJax has finished.
async function typeset(formula, typesetter) {
  const better = Object.assign(document.createElement("span"), { className: "page-unseen", textContent: formula.dataset.tex });
  formula.after(better);
  await typesetter.typeset(better);
  better.className = "";
  formula.remove();
}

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
  if (content.status === "error") error = content;
  return error && { text: `${error.ename}: ${error.evalue}`, isLost: error.ename.includes("DownloadError") };
}
