// A card that moves is a picture above the page. The real card is in its place at once, and takes taps.
//
// A spot is `{ x, y, width }`: the middle of a card, measured from the corner of the desk.

const CARD_SHAPE = 1.44; // Height by width.
const GHOST_PX = 100;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

// What stays the same while a card changes from a button to a picture and back.
const holderOf = (card) => (card.parentElement?.matches(".slot") ? card.parentElement : card);
const poseAt = ({ x, y, width, turn = 0 }) => `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${width / GHOST_PX})`;
// Where the first or second card lies on another, whose number still shows and takes taps.
const lyingOn = ({ x, y, width }, nth) => ({ x: x + 0.24 * nth * width, y: y + 0.62 * width, width: 0.7 * width, turn: 6 * nth });

function ghostLayer(root) {
  const layer = Object.assign(document.createElement("div"), { className: "ghosts" });
  layer.setAttribute("aria-hidden", "true");
  const standIns = new Map(); // The ghost of each real card that has one, by the card's holder.

  // The largest card that fits in the middle of `el`.
  function spotOf(el) {
    const [box, desk] = [el.getBoundingClientRect(), root.getBoundingClientRect()];
    const width = Math.min(box.width, box.height / CARD_SHAPE);
    return { x: box.x + box.width / 2 - desk.x, y: box.y + box.height / 2 - desk.y, width };
  }

  // With a `card`, that is faded to `opacity` for as long as the ghost lasts.
  function make(arts, card = null, opacity = 0) {
    const el = Object.assign(document.createElement("div"), { className: "ghost" });
    el.append(...arts.map((art) => art.cloneNode(true)));
    if (!layer.isConnected) root.append(layer);
    layer.append(el);
    const holder = card && holderOf(card);
    standIns.get(holder)?.remove();
    const veil = card?.animate({ opacity: [opacity, opacity] }, { duration: 1, fill: "both" });
    const ghost = {
      el,
      holder,
      remove() {
        el.remove();
        veil?.cancel();
        if (standIns.get(holder) === ghost) standIns.delete(holder);
      },
      put(spot) {
        el.style.transform = poseAt(spot);
      },
      // Each frame is a spot, perhaps with an `offset` and an `opacity`. The ghost ends with its flight.
      fly(frames, timing) {
        const poses = frames.map(({ offset, opacity = 1, ...spot }) => ({ transform: poseAt(spot), offset, opacity, easing: "ease-in-out" }));
        ghost.goal = frames.at(-1);
        el.animate(poses, { fill: "both", ...timing }).onfinish = ghost.remove;
      },
    };
    if (holder) standIns.set(holder, ghost);
    return ghost;
  }

  return { spotOf, make, of: (holder) => standIns.get(holder) };
}
