// A real keyboard presses the keypad on the screen. Its Enter key then has the focus.

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
  const desk = event.target === document.body ? document.querySelector(".dos.is-page:has(.lesson .keypad)") : event.target.closest(".dos");
  const key = desk?.querySelector(`.keypad [aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!key) return;
  event.preventDefault();
  key.click();
  desk.querySelector(".keypad .enter").focus({ preventScroll: true });
}, true);
