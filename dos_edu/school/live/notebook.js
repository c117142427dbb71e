// A notebook's page on a tablet, below the tablet's own desk. lesson_work.py sends its parts:
// the list of rows, then each row and its blocks. A row or a block that is the same stays as it is.

const PAGE = ":page";
const SETTLE_MS = 400; // Without scrolling, before the teacher is told where the pupil is.
const FIELDS = "textarea, input:not([type=range], [type=file], [type=hidden])";

// What is half typed, and how far down the pupil is. It is gone when the next child sits down.
function openNotes(sitting) {
  let notes = { sitting, typed: {} };
  try {
    const stored = JSON.parse(sessionStorage["dos-edu-page"]);
    if (stored.sitting === sitting) notes = stored;
  } catch {} // There are none, or storage is blocked.
  const keep = (changes) => {
    Object.assign(notes, changes);
    try {
      sessionStorage["dos-edu-page"] = JSON.stringify(notes);
    } catch {}
  };
  keep();
  return Object.assign(notes, { keep });
}

// As one element, even if an author's stray </div> has closed it early.
function parse(html) {
  const [first, ...rest] = Object.assign(document.createElement("template"), { innerHTML: html }).content.childNodes;
  first?.append(...rest);
  return first;
}

function showNotebook(desk, line) {
  const cells = Object.assign(document.createElement("div"), { id: "rendered_cells", hidden: true });
  const showBlock = showParts(cells, line);
  const nameOf = (field) => `${field.closest("[data-part]").dataset.part} ${field.form?.dataset.key} ${field.name}`;
  const isInSight = (row) => row.offsetHeight > 0 && getComputedStyle(row).visibility !== "hidden";
  let page, notes, bar, stopBar, end, told, timer, focused;
  let rows = new Map();
  let blocks = new Map(); // Each one's element, which moves along if its row is edited.
  let due = new Set(); // The parts that are on their way. Until they are here, the place is kept.
  desk.after(cells);

  // The first row that reaches into the screen, and those before it in case an edit removes it.
  function notePlace() {
    if (cells.hidden || due.size) return;
    const names = [...rows.keys()];
    const at = names.findIndex((name) => isInSight(rows.get(name)) && rows.get(name).getBoundingClientRect().bottom > 80);
    const near = at < 0 || !scrollY ? [] : [...names.slice(at, at + 2), ...names.slice(0, at).reverse()];
    const tops = near.slice(0, 12).map((name) => [name, rows.get(name).getBoundingClientRect().top]);
    notes.keep({ place: { tops, section: page.rows[Math.max(at, 0)]?.[1], isTop: !scrollY } });
  }

  // Without notes, as on another tablet, it is the start of the section that the class has stored.
  function goToPlace() {
    if (cells.hidden) return;
    const { tops = [], section = page.begin, isTop = !section } = notes.place ?? {};
    const start = page.rows.find(([, number]) => number === section) ?? page.rows.at(-1);
    const [name, top] = tops.find(([name]) => rows.has(name)) ?? [start?.[0], 60];
    const by = isTop || !name ? -scrollY : rows.get(name).getBoundingClientRect().top - top;
    scrollBy({ top: by, behavior: "instant" });
  }

  function tellSection() {
    if (cells.hidden || due.size) return;
    const isAtEnd = scrollY > 0 && scrollY + innerHeight > document.documentElement.scrollHeight - 4;
    const reach = isAtEnd ? innerHeight : innerHeight / 3;
    const row = page.rows.findLast(([name]) => isInSight(rows.get(name)) && rows.get(name).getBoundingClientRect().top < reach);
    if (!row || row[1] === told) return;
    told = row[1];
    line.send({ part: row[0] });
  }

  function noteTyping(within) {
    const fields = within.closest("[data-part]")?.querySelectorAll(FIELDS) ?? [];
    for (const field of fields) notes.typed[nameOf(field)] = field.value === field.defaultValue ? undefined : field.value;
    if (fields.length) notes.keep();
  }

  function layOut(next) {
    if (next.sitting === page?.sitting) notePlace();
    else {
      clear();
      notes = openNotes(next.sitting);
    }
    if (next.outline !== page?.outline) {
      removeBar();
      bar = parse(next.outline);
      if (bar) desk.before(bar);
      stopBar = bar && followOutline(bar);
    }
    page = next;
    cells.lang = page.lang;
    const before = rows;
    rows = new Map(page.rows.map(([name]) => [name, before.get(name) ?? document.createElement("div")]));
    const keys = new Set(page.keys);
    blocks = new Map([...blocks].filter(([key]) => keys.has(key)));
    due = new Set([...due, ...[...rows.keys()].filter((name) => !before.has(name)), ...page.keys.filter((key) => !blocks.has(key))]);
    for (const part of due) if (!rows.has(part) && !keys.has(part)) due.delete(part);
    focused = cells.contains(document.activeElement) ? document.activeElement : null;
    for (const [name, row] of before) if (!rows.has(name)) row.remove();
    end?.remove();
    [...rows.values()].forEach((row, at) => cells.children[at] === row || cells.insertBefore(row, cells.children[at] ?? null));
    end = parse(page.end);
    if (end) cells.append(end);
    dress();
    goToPlace();
  }

  function fillRow({ part, cell }) {
    const row = parse(cell);
    for (const place of row.querySelectorAll("[data-part]")) {
      const key = place.dataset.part;
      if (blocks.has(key)) place.replaceWith(blocks.get(key));
      else blocks.set(key, place);
    }
    row.classList.toggle("page-waits", row.querySelector("[data-holds-page]") !== null);
    rows.get(part).replaceWith(row);
    rows.set(part, row);
    if (row.contains(focused)) focused.focus({ preventScroll: true });
  }

  function fillBlock(message) {
    showBlock(message);
    if (!due.has(message.part)) return;
    for (const field of blocks.get(message.part).querySelectorAll(FIELDS)) {
      if (notes.typed[nameOf(field)] === undefined) continue;
      field.value = notes.typed[nameOf(field)];
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function removeBar() {
    stopBar?.();
    bar?.remove();
    document.body.classList.remove("page-folds-code");
  }

  function clear() {
    removeBar();
    cells.replaceChildren();
    unconfirmed.clear(); // Or the next child would get this one's draft. The notes have it.
    [rows, blocks, due] = [new Map(), new Map(), new Set()];
    page = told = undefined;
  }

  function dress() {
    for (const name of ["lesson-page", "page-ready"]) document.body.classList.toggle(name, !cells.hidden);
    document.body.classList.toggle("page-essay", !cells.hidden && Boolean(page?.is_essay));
  }

  let isLedByHand = false; // The pupil has begun to scroll, so late parts no longer move the page.
  for (const kind of ["pointerdown", "wheel", "keydown"]) addEventListener(kind, () => (isLedByHand = true), { passive: true });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    if (page) timer = setTimeout(() => (notePlace(), tellSection()), SETTLE_MS);
  }, { passive: true });
  addEventListener("pagehide", () => page && notePlace());
  for (const kind of ["input", "painted"]) cells.addEventListener(kind, ({ target }) => queueMicrotask(() => noteTyping(target)), true);
  cells.addEventListener("click", (event) => {
    if (event.target.closest("[data-do], [type=submit]")) told = undefined; // A tap also tells a section.
    const link = event.target.closest(".dos") ? null : event.target.closest("a[href]");
    if (!link || link.getAttribute("href").startsWith("#")) return;
    if (link.origin !== location.origin || link.pathname.endsWith("/rules.html")) return (link.target = "_blank");
    event.preventDefault();
    line.open(link.pathname.match(/(\w+)\.ipynb$/)?.[1] ?? "");
  });

  return {
    hear(message) {
      if (message.part === PAGE) {
        isLedByHand = false;
        return layOut(message);
      }
      if (!("cell" in message)) fillBlock(message);
      else if (due.has(message.part)) fillRow(message);
      if (due.delete(message.part) && !isLedByHand) goToPlace();
    },
    // `paint` draws the tablet's own desk, which is a bar above the page or else covers it.
    show(state, paint) {
      const isShown = state === "shown";
      const isChange = cells.hidden === isShown;
      if (page && isChange) notePlace();
      if (page && !state) clear();
      if (!isChange) return paint();
      cells.hidden = !isShown;
      dress();
      paint();
      if (page && isShown) goToPlace();
      else scrollTo(0, 0);
    },
  };
}
