// A lesson as a notebook. The browser keeps a copy only while it differs from the site's own,
// because a copy hides every later version.

import { config } from "./waiting.js";

const SAVE_AFTER_MS = 500;

// Running a notebook changes its outputs and may add an empty cell; neither is an edit.
const written = ({ cells }) =>
  JSON.stringify(cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]).filter(([, text]) => text.trim()));

export async function showNotebook(app, panel, originalUrl, reveal) {
  const { context, content: notebook } = panel;
  const { path } = context;
  const bar = document.getElementById("notebook-bar");
  const undo = bar.querySelector("button");
  const original = written(await (await fetch(originalUrl)).json());
  const current = () => written(context.model.toJSON());
  const forgetCopy = () => app.serviceManager.contents.delete(path);

  let saved = current();
  let timer;
  const saveEdits = () => current() !== saved && context.save();
  context.model.contentChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(saveEdits, SAVE_AFTER_MS);
  });
  context.saveState.connect((_, state) => {
    if (state === "started") saved = current();
    if (state !== "completed") return;
    undo.hidden = saved === original;
    if (saved === original) forgetCopy();
  });
  document.addEventListener("visibilitychange", saveEdits);
  undo.hidden = saved === original;
  undo.onclick = () => confirm(undo.dataset.question) && forgetCopy().then(() => location.reload());

  document.getElementById("rendered_cells").remove();
  document.body.classList.replace("lesson-page", "lesson-notebook");
  bar.hidden = false;
  dispatchEvent(new Event("resize"));
  addEventListener("click", followLessonLink, true);

  // Unlike Run All, this leaves the learner at the top.
  const cells = notebook.widgets.filter((cell) => cell.model.type === "code");
  for (const cell of cells) cell.model.clearExecution();
  await panel.sessionContext.session.kernel.requestExecute({ code: "", silent: true }).done;
  reveal(); // Before any of the learner's own code runs, since that may never end.
  for (const cell of cells) {
    if (!cell.isDisposed) await cell.constructor.execute(cell, panel.sessionContext);
  }
}

// Jupyter would open a link in the text in an app that the site does not have.
function followLessonLink(event) {
  const name = event.target.closest(".jp-RenderedMarkdown a")?.href.match(/[^/]+(?=\.ipynb)/);
  if (!name) return;
  event.preventDefault();
  event.stopPropagation();
  const beside = config.addresses[config.path.replace(/[^/]+$/, `${name[0]}.ipynb`)];
  const page = name[0] === "start" ? "index.html" : beside;
  location.assign(page ? document.documentElement.dataset.root + encodeURI(page) : `${name[0]}.html`);
}
