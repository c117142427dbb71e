// A slider moves faster than Python answers. So one position is sent at a time, and then the latest.

function followSliders(root, send) {
  const unsent = new Map();
  const sendNext = () => {
    const [next] = unsent;
    if (!next || root.dataset.busy) return;
    unsent.delete(next[0]);
    send(next[0].dataset.moves, [Number(next[1])]);
  };
  root.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-moves]")) return;
    unsent.set(target, target.value);
    sendNext();
  });
  // An answer to an earlier position must not pull the handle from under the finger.
  root.addEventListener("painted", () => unsent.forEach((value, slider) => (slider.value = value)));
  return { answered: sendNext };
}
