// A switch that the device remembers, one for all the desks on a page. It is off at first.

function rememberedSwitch(name) {
  const toggle = Object.assign(new EventTarget(), { isOn: false, flip });

  function set(isOn) {
    toggle.isOn = isOn;
    toggle.dispatchEvent(new Event("change"));
  }

  function flip() {
    set(!toggle.isOn);
    try {
      localStorage.setItem(name, toggle.isOn ? "on" : "off");
    } catch {} // Storage is blocked. The switch then lasts as long as the page.
  }

  function recall() {
    try {
      set(localStorage.getItem(name) === "on");
    } catch {}
  }

  recall();
  addEventListener("storage", ({ key }) => key === name && recall());
  addEventListener("pageshow", recall);
  return toggle;
}
