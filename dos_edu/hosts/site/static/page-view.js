// Runs a page's cells in order, and puts their outputs under them. Jupyter itself stays hidden.

const WIDGET = "application/vnd.jupyter.widget-view+json";

export async function showPage(panel, reveal) {
  // Jupyter would take the right click for its own menu.
  addEventListener("contextmenu", (event) => event.stopImmediatePropagation(), true);
  const { rendermime } = panel.content;
  const cells = [...document.querySelectorAll(".page-cell")];
  const prose = [...document.querySelectorAll(".page-prose")].filter((part) => part.textContent.includes("$"));
  for (const part of prose) rendermime.latexTypesetter.typeset(part);
  for (const cell of cells) cell.ariaBusy = "true";
  for (const cell of cells) {
    await run(cell, panel.sessionContext.session.kernel, rendermime);
    cell.ariaBusy = null;
    reveal();
  }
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
  const future = kernel.requestExecute({ code: cell.dataset.source });
  future.onIOPub = ({ header: { msg_type }, content }) => {
    const name = content.transient?.display_id;
    if (msg_type === "stream") print(content.text);
    else if (msg_type === "update_display_data") draw(content, named.get(name));
    else if (["display_data", "execute_result"].includes(msg_type)) named.set(name, draw(content));
  };
  const { content } = await future.done;
  if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}\n${content.traceback}`);
  await Promise.all(drawing);
}
