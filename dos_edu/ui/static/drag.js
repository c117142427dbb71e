// A card can be dragged to any place whose `data-takes` names its row. Python judges the drop.

const LIFT_PX = 8; // A press that moves this far lifts the card.
const WOBBLE_PX = 28; // One that never gets farther than this is still a tap.
const REACH_PX = 16; // How far beside a place a card may be let go.
const CLICK_MS = 400; // The click that a browser adds to a drag comes within this time.

function dragCards(root, ghosts, { tap, drop }) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const rowOf = (card) => card.dataset.key.replace(/-\d+$/, "");
  const placesFor = (card) => all("[data-takes]").filter((place) => place.dataset.takes.split(" ").includes(rowOf(card)));
  const cardIn = (holder) => (holder.matches(".card") ? holder : holder.querySelector(":scope > .card"));
  const isChosen = (card) => card?.getAttribute("aria-pressed") === "true";
  let press = null; // `{ id, card, wasLaid, start, reach }`, and once it is lifted `{ ghosts, grip }`.
  let lying = []; // The ghosts that were dropped, each with its `place`.
  let draggedAt = -Infinity;

  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  const holdStill = (event) => press?.ghosts && event.cancelable && event.preventDefault();
  const claimTouches = (el) => el.addEventListener("touchmove", holdStill, { passive: false });

  function lift(card) {
    const from = ghosts.spotOf(ghosts.of(holderOf(card))?.el ?? card);
    const ghost = ghosts.make([card.querySelector(".card-art")], card, 0.3);
    ghost.el.classList.add("lifted");
    return Object.assign(ghost, { from });
  }

  function goBack(ghost) {
    const card = ghost.holder.isConnected && cardIn(ghost.holder);
    if (!card || !ghost.el.isConnected || lessMotion.matches) return ghost.remove();
    ghost.el.classList.remove("laid");
    ghost.fly([ghosts.spotOf(ghost.el), ghosts.spotOf(card)], { duration: SLIDE_MS });
  }

  // Where the lifted card is, and the nearest place under it or under the finger.
  function aim({ clientX, clientY }) {
    const desk = root.getBoundingClientRect();
    const [finger, middle] = [{ x: clientX, y: clientY }, { x: clientX + press.grip.x, y: clientY + press.grip.y }];
    const away = ({ box }) => Math.hypot(box.x + box.width / 2 - middle.x, box.y + box.height / 2 - middle.y);
    const [nearest] = placesFor(press.card)
      .map((place) => ({ place, box: place.getBoundingClientRect() }))
      .filter(({ box }) => box.width && (within(box, finger, REACH_PX) || within(box, middle, REACH_PX)))
      .sort((a, b) => away(a) - away(b));
    return { x: middle.x - desk.x, y: middle.y - desk.y, place: press.reach > WOBBLE_PX ? nearest?.place : undefined };
  }

  function markPlaces(under) {
    const open = press?.ghosts ? placesFor(press.card) : [];
    root.classList.toggle("is-dragging", open.length > 0);
    for (const place of all("[data-takes]")) {
      if (open.includes(place)) place.dataset.aim = place === under ? "here" : "open";
      else delete place.dataset.aim;
    }
  }

  function move(event) {
    if (event.pointerId !== press?.id) return;
    const { card, start } = press;
    press.reach = Math.max(press.reach, Math.hypot(event.clientX - start.x, event.clientY - start.y));
    if (press.reach < LIFT_PX) return;
    if (!press.ghosts) {
      const others = [...(card.closest(".cards")?.querySelectorAll("[data-drags]") ?? [])];
      const along = others.filter((other) => other !== card && isChosen(other) && !ghosts.of(holderOf(other))?.place);
      press.ghosts = [...along, card].map(lift).reverse();
      const [{ from }, desk] = [press.ghosts[0], root.getBoundingClientRect()];
      press.grip = { x: from.x + desk.x - start.x, y: from.y + desk.y - start.y };
    }
    const { x, y, place } = aim(event);
    const width = 1.08 * ghosts.spotOf(card).width;
    press.ghosts.forEach((ghost, index) => ghost.put({ x: x - 0.45 * width * index, y, width, turn: -8 * index }));
    markPlaces(place);
  }

  function letGo(keep = []) {
    const held = press?.ghosts ?? [];
    press = null;
    held.filter((ghost) => !keep.includes(ghost)).forEach(goBack);
    markPlaces();
  }

  function release(event) {
    if (event.pointerId !== press?.id) return;
    move(event);
    const { card, wasLaid, reach, ghosts: held } = press;
    if (!held) return letGo();
    const { place } = aim(event);
    draggedAt = event.timeStamp;
    if (reach <= WOBBLE_PX) held.forEach((ghost) => ghost.remove());
    letGo(place ? held : []);
    if (reach <= WOBBLE_PX) return card.click();
    aimAnew();
    if (!place) return wasLaid && tap(card); // Taken back, so no longer chosen.
    lying.push(...held.map((ghost) => Object.assign(ghost, { place })));
    layDown();
    if (place.dataset.drop) drop(card, place.dataset.drop);
    else tap(card);
  }

  function layDown() {
    lying = lying.filter((ghost) => ghost.el.isConnected);
    for (const ghost of lying.filter(({ place }) => place.isConnected)) {
      const nth = lying.filter(({ place }) => place === ghost.place).indexOf(ghost) + 1;
      const spot = { ...ghosts.spotOf(ghost.place), width: ghost.from.width };
      if (ghost.place.dataset.card) ghost.put(lyingOn(ghosts.spotOf(ghost.place), nth));
      else if (ghost.place.matches(".card")) ghost.put(spot);
    }
  }

  const lyingCard = (target) => {
    const ghost = lying.find(({ el }) => el.contains(target));
    return ghost && cardIn(ghost.holder);
  };

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    letGo();
    draggedAt = -Infinity;
    const laid = lyingCard(event.target);
    const card = laid ?? event.target.closest("[data-drags]");
    if (card) press = { id: event.pointerId, card, wasLaid: Boolean(laid), start: { x: event.clientX, y: event.clientY }, reach: 0 };
    // A card that is still on its way lands when it is touched.
    const touched = event.target.closest(".card");
    const ghost = touched && ghosts.of(holderOf(touched));
    if (ghost?.goal) ghost.remove();
    if (card) watchPointer();
  });
  root.addEventListener("click", (event) => {
    const isPartOfDrag = event.isTrusted && event.detail && Math.abs(event.timeStamp - draggedAt) < CLICK_MS;
    const card = lyingCard(event.target);
    if (!isPartOfDrag && !card) return;
    event.stopImmediatePropagation();
    if (!isPartOfDrag) tap(card);
  }, true);
  root.addEventListener("contextmenu", (event) => press && event.preventDefault());

  // The pointer may leave the desk, so the window is asked, but only for as long as the press lasts.
  function watchPointer() {
    const [watching, id] = [new AbortController(), press.id];
    const on = (kind, action) => addEventListener(kind, action, { capture: true, signal: watching.signal });
    const last = (action) => (event) => event.pointerId === id && (watching.abort(), action(event));
    on("pointermove", move);
    on("pointerup", last(release));
    on("pointercancel", last(() => letGo()));
    on("keydown", ({ key }) => key === "Escape" && letGo());
  }

  root.addEventListener("painted", () => {
    for (const card of all("button.card")) {
      if (card.toggleAttribute("data-drags", "do" in card.dataset && placesFor(card).length > 0)) claimTouches(card);
    }
    if (press && !(press.card.isConnected && press.card.dataset.do)) letGo();
    if (press?.ghosts) markPlaces();
    if (!root.dataset.busy) settle();
  });
  addEventListener("resize", layDown);

  // A dropped card that Python shows as chosen lies where it is, to wait for a second. Others go back.
  function settle() {
    const waits = ({ place, holder }) => place.isConnected && place.dataset.card && holder.isConnected && isChosen(cardIn(holder));
    lying.filter((ghost) => !waits(ghost)).forEach(goBack);
    lying = lying.filter(waits);
    for (const { el } of lying) {
      el.classList.add("laid");
      claimTouches(el);
    }
    layDown();
  }

  return { answered: settle };
}
