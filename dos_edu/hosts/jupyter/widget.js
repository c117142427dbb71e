// Each widget carries only this. The script and the styles come once, with the kernel's page line.

function transport(line, signal) {
  return {
    send: (message) => line.send(message, {}),
    listen(hear) {
      const showState = () => hear(line.get("state"));
      const pass = (message) => hear(message);
      line.on("change:state", showState).on("msg:custom", pass);
      signal?.addEventListener("abort", () => line.off(null, showState).off(null, pass));
      showState();
    },
  };
}

async function load(page) {
  const { script, styles } = page.get("state");
  document.getElementById("dos-styles")?.remove();
  document.head.append(Object.assign(document.createElement("style"), { id: "dos-styles", textContent: styles }));
  const kit = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  kit.keepRecords(transport(page));
  return kit;
}

async function render({ model, el }) {
  const { page, desk } = model.get("_lines");
  const [pageLine, deskLine] = await Promise.all([page, desk].map((id) => model.widget_manager.get_model(id)));
  const kit = await (pageLine.kit ??= load(pageLine));
  const shown = new AbortController();
  kit.showDesk(el, transport(deskLine, shown.signal));
  return () => shown.abort();
}

export default { render };
