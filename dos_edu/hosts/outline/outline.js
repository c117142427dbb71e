// Fills the bar from what the page shows: its h2 headings, and the blocks' `data-solved` marks.
// Returns the function that ends this.
function followOutline(bar) {
  const ending = new AbortController();
  const { signal } = ending;
  const [menu, title, list, count, onward, codeSwitch] = ["details", "summary span", "ol", ".count", ".onward", ".code"].map(
    (selector) => bar.querySelector(selector),
  );
  const untitled = title.textContent;
  const all = (selector) => [...document.querySelectorAll(`#rendered_cells ${selector}`)];
  const make = (name, properties) => Object.assign(document.createElement(name), properties);
  const nameOf = (heading) => heading.textContent.replace(/¶$/, "");
  const cellOf = (el) => el.closest(".page-cell, .page-prose");
  const topOf = (el) => el.getBoundingClientRect().top - bar.offsetHeight;
  const isSolved = (task) => task.dataset.solved === "true";
  const dots = (tasks) => tasks.map((task) => make("i", { className: isSolved(task) ? "on" : "" }));

  function tell(box, tasks) {
    const solved = tasks.filter(isSolved).length;
    box.setAttribute("role", "img");
    box.setAttribute("aria-label", count.dataset.words.replace("{solved}", solved).replace("{total}", tasks.length));
    box.replaceChildren(make("b", { textContent: `${solved} / ${tasks.length}` }), ...dots(tasks));
    box.hidden = !tasks.length;
    return box;
  }

  // What waits for a guess is out of sight, so the way there leads to the guess.
  function goTo(el) {
    menu.open = false;
    const target = getComputedStyle(el).visibility === "hidden" ? all(".page-waits:not(.page-skipped)")[0] : el;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth" });
  }

  const stillToDo = () => all(':is([data-solved="false"], [data-holds-page])').map(cellOf);

  let drawn;
  function draw() {
    // A cell that failed may have held a task, so it counts as one that is not solved.
    const marks = all(":is(.page-prose h2, [data-solved], .page-error)");
    const state = `${marks.map((mark) => mark.dataset.solved ?? nameOf(mark))} ${stillToDo().length}`;
    if (state === drawn) return;
    drawn = state;
    const sections = [];
    for (const mark of marks) {
      if (mark.matches("h2")) sections.push({ heading: mark, tasks: [] });
      else sections.at(-1)?.tasks.push(mark);
    }
    const entries = sections.map(({ heading, tasks }) => {
      const button = make("button", { type: "button", onclick: () => goTo(heading) });
      button.append(nameOf(heading), tell(make("span", { className: "count" }), tasks));
      const entry = make("li");
      entry.append(button);
      return entry;
    });
    list.replaceChildren(...entries);
    tell(count, marks.filter((mark) => !mark.matches("h2")));
    menu.hidden = sections.length < 2;
    onward.hidden = !stillToDo().length;
    bar.hidden = menu.hidden && !codeSwitch;
  }

  function nameSection() {
    const passed = all(".page-prose h2").filter((h) => topOf(h) < innerHeight / 3 && getComputedStyle(h).visibility !== "hidden");
    const name = passed.length && scrollY ? nameOf(passed.at(-1)) : untitled;
    if (title.textContent !== name) title.textContent = name;
  }

  function showCode(isShown) {
    const anchor = all(":is(.page-prose, .page-widget)").find((el) => topOf(el) + el.offsetHeight > 0);
    const before = anchor && topOf(anchor);
    document.body.classList.toggle("page-folds-code", !isShown);
    codeSwitch.setAttribute("aria-pressed", isShown);
    if (anchor) scrollBy({ top: topOf(anchor) - before, behavior: "instant" });
  }

  function remembered(choice) {
    try {
      if (choice !== undefined) localStorage.setItem("dos-edu-shows-code", choice);
      return localStorage.getItem("dos-edu-shows-code") === "true";
    } catch {
      return Boolean(choice); // Storage is blocked.
    }
  }

  if (codeSwitch) {
    const isPressed = () => codeSwitch.getAttribute("aria-pressed") === "true";
    showCode(isPressed() || remembered());
    codeSwitch.onclick = (event) => event.detail < 2 && showCode(remembered(!isPressed()));
  }
  // To the next open task from here on, so that one can be left for later. Its section's start comes first.
  onward.onclick = (event) => {
    const isAhead = (el) => topOf(el) > 40;
    const task = stillToDo().find(isAhead) ?? stillToDo()[0];
    const heading = all(".page-prose h2").findLast((h) => h.compareDocumentPosition(task) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (event.detail < 2) goTo(heading && isAhead(heading) ? heading : task);
  };
  addEventListener("click", (event) => !menu.contains(event.target) && (menu.open = false), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && (menu.open = false), { signal });
  addEventListener("scroll", nameSection, { passive: true, signal });
  let timer;
  const drawSoon = () => (timer ??= setTimeout(() => ((timer = null), draw()), 100));
  const observer = new MutationObserver(drawSoon);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-solved"] });
  draw();
  return () => (ending.abort(), observer.disconnect());
}
