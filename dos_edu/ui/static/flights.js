// Moves the cards from where one screen had them to where the next has them. It goes by their
// faces and by the marks `data-pile`, `data-holds` and `data-from`, so a screen needs no history.
//
// A flight is planned first and begun later, by a function that takes its delay. So the page is
// laid out once, however many cards move.

const FLIGHT_MS = 380;
const SLIDE_MS = 180;
const STAGGER_MS = 70;
const DEAL_MS = 600; // The last of many cards waits no longer than this.
const MOST_IN_A_MOVE = 3; // More new cards than this are a new deal, whatever their faces.
const MOST_BACKS = 5;
const cardArts = new Map(); // By face. A card that has left the page still needs its picture.

const isElsewhere = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) > 4;
const placeInRow = (slot) => [slot.offsetLeft + (slot.offsetParent?.getBoundingClientRect().x ?? 0), slot.offsetTop];
const without = (cards, others) => cards.filter((a) => !others.some((b) => a.holder === b.holder && a.face === b.face));

function moveCards(content, ghosts, soundCard) {
  const all = (selector) => [...content.querySelectorAll(selector)];
  const pile = (name) => content.querySelector(`[data-pile=${name}]`);
  const seenAt = (el) => ghosts.spotOf(ghosts.of(holderOf(el))?.el ?? el);
  let tapped = null;

  function describe(el) {
    const [face, holder] = [el.dataset.card, holderOf(el)];
    if (!cardArts.has(face)) cardArts.set(face, el.querySelector(".card-art").cloneNode(true));
    return {
      el, face, holder, key: el.dataset.key, row: el.closest(".cards"),
      spot: seenAt(el), inRow: placeInRow(holder),
      isInCenter: holder.parentElement.matches(".center"),
      isInUse: el === tapped || el.matches(".selected"),
    };
  }

  const survey = () => ({
    cards: all(".felt [data-card]").map(describe),
    rows: all(".cards"),
    sums: all("[data-from]"),
    seats: new Map(all("[data-holds]").map((el) => [el.dataset.key, { el, count: Number(el.dataset.holds) }])),
    hasPile: Boolean(pile("draw")),
  });

  // Of two equal cards the page loses the last, but the learner may have played the first.
  function tellTwinsApart(gone, stayed) {
    for (const card of gone.filter(({ isInUse }) => !isInUse)) {
      const twin = stayed.find(({ face, row, isInUse }) => isInUse && face === card.face && row === card.row);
      if (!twin) continue;
      [card.spot, twin.inRow, twin.isInUse] = [twin.spot, card.inRow, false];
      ghosts.of(twin.holder)?.remove();
    }
  }

  // Where each new card was. Those that only changed places are taken out of `gone`.
  function findOrigins(come, gone, before, after, source) {
    const fewer = (key, count) => Math.max(0, (before.seats.get(key)?.count ?? 0) - count);
    const players = [...after.seats].flatMap(([key, { el, count }]) => Array(fewer(key, count)).fill(el));
    const origin = ({ face, row }) => {
      const same = gone.findIndex((old) => old.face === face);
      if (players.length && !row?.matches(".hand")) return { spot: ghosts.spotOf(players.pop()), isHidden: true };
      if (come.length <= MOST_IN_A_MOVE && same >= 0) return gone.splice(same, 1)[0];
      if (come.length === 1 && before.tapped?.face === face) return before.tapped;
      // A row that appears on a table already laid, as an uncovered hand does, was not dealt now.
      const isDealt = source && (!before.hasPile || before.rows.includes(row));
      return isDealt && { spot: seenAt(source), holder: source, isHidden: source === pile("draw") };
    };
    // A player's cards are the last that were laid.
    return [...come].reverse().map((card) => [card, origin(card)]).reverse();
  }

  // With no pile to come from, a card drops in as the styles say, but in its turn.
  const entrance = ({ holder }) => (delay) =>
    holder.getAnimations().forEach((own) => own.effect.updateTiming({ delay: delay / 2, fill: "backwards" }));

  function arrival(card, from, back) {
    card.holder.getAnimations().forEach((own) => own.cancel());
    const to = ghosts.spotOf(card.el);
    return (delay) => {
      if (!isElsewhere(from.spot, to)) return;
      const turnsOver = from.isHidden && back;
      const ghost = ghosts.make([cardArts.get(card.face), ...(turnsOver ? [back] : [])], card.el);
      const timing = { duration: FLIGHT_MS, delay, fill: "both" };
      ghost.fly([from.spot, to], timing);
      if (!turnsOver) return;
      ghost.el.firstChild.animate({ scale: ["0 1", "0 1", "1 1"] }, timing);
      ghost.el.lastChild.animate({ scale: ["1 1", "0 1", "0 1"] }, timing);
    };
  }

  function vanishing(art, spots, into, duration = 1.2 * FLIGHT_MS) {
    const to = ghosts.spotOf(into);
    return (delay) => ghosts.make([art]).fly([...spots, { ...to, offset: 0.9 }, { ...to, opacity: 0 }], { duration, delay });
  }

  // Cards that leave with one center card are first laid on it. The pile keeps its old top till then.
  function departure(cards, into, oldTop) {
    const targets = cards.filter((card) => card.isInCenter);
    const others = cards.filter((card) => !card.isInCenter);
    const gathers = targets.length === 1 && cards.length <= MOST_IN_A_MOVE && others.some(({ row }) => row !== targets[0].row);
    const duration = FLIGHT_MS * (gathers ? 2.4 : 1.2);
    const flights = [...targets, ...others].map(({ face, spot }, index) => {
      const stop = gathers && (index ? lyingOn(targets[0].spot, index) : spot);
      return vanishing(cardArts.get(face), [spot, ...(stop ? [{ ...stop, offset: 0.3 }, { ...stop, offset: 0.55 }] : [])], into, duration);
    });
    return () => {
      flights.forEach((begin) => begin(0));
      const top = into.matches("[data-pile=discard]") && into.querySelector(".card");
      if (!top) return;
      const cover = oldTop && top.appendChild(oldTop);
      (cover ?? top).animate({ opacity: cover ? [1, 1] : [0, 0] }, 0.9 * duration).onfinish = () => cover?.remove();
    };
  }

  function backsDrawn(before, after, back) {
    return [...after.seats].flatMap(([key, { el, count }]) => {
      const more = count - (before.seats.get(key)?.count ?? (before.hasPile ? count : 0));
      return more > 0 ? Array(Math.min(more, MOST_BACKS)).fill(vanishing(back, [ghosts.spotOf(pile("draw"))], el)) : [];
    });
  }

  // A sum that has just been found, with each card that is in it. The cards stay in the hand.
  function termsAdded(before, after) {
    const sums = after.sums.filter((sum) => !before.sums.includes(sum));
    const termsOf = (sum) => before.cards.filter(({ key }) => sum.dataset.from.split(" ").includes(key));
    return sums.length > 2 ? [] : sums.flatMap((sum) => termsOf(sum).map((card) => [card, sum]));
  }

  function fly(before, after) {
    const [come, gone] = [without(after.cards, before.cards), without(before.cards, after.cards)];
    const stayed = without(before.cards, gone);
    tellTwinsApart(gone, stayed);
    const [source, sink] = (before.rewinds ? ["discard", "draw"] : ["draw", "discard"]).map(pile);
    const back = pile("draw")?.querySelector(".card-art");
    const terms = come.length || gone.length ? [] : termsAdded(before, after);
    const origins = findOrigins(come, gone, before, after, source);
    const discarded = sink ? gone.filter(({ row }) => row?.isConnected) : [];
    const leave = discarded.length > 0 && departure(discarded, sink, before.oldTop);
    const flights = [
      ...terms.map(([{ face, spot }, sum]) => vanishing(cardArts.get(face), [spot], sum)),
      ...origins.map(([card, from]) => (from ? arrival(card, from, back) : entrance(card))),
      ...(back ? backsDrawn(before, after, back) : []),
    ];
    const slides = stayed.map(({ holder, inRow }) => [holder, ...placeInRow(holder).map((now, axis) => inRow[axis] - now)]);
    // A flight to a place that has since moved would end beside its card.
    const astray = after.cards.filter(({ holder, el }) => ghosts.of(holder)?.goal && isElsewhere(ghosts.of(holder).goal, ghosts.spotOf(el)));

    for (const { holder } of [...gone, ...astray, ...origins.map(([card, from]) => from || card), ...terms.map(([card]) => card)]) ghosts.of(holder)?.remove();
    const delays = flights.map((_, index) => (leave ? FLIGHT_MS : 0) + index * Math.min(STAGGER_MS, DEAL_MS / flights.length));
    for (const delay of [...(leave ? [0] : []), ...delays.filter((_, index) => index % 2 === 0)]) soundCard(delay + FLIGHT_MS / 2);
    if (lessMotion.matches) return;
    flights.forEach((begin, index) => begin(delays[index]));
    if (leave) leave();
    for (const [holder, x, y] of slides) {
      if (Math.hypot(x, y) < 1 || !holder.matches(".slot")) continue;
      holder.getAnimations().forEach((earlier) => earlier.cancel());
      holder.animate({ translate: [`${x}px ${y}px`, "0 0"] }, SLIDE_MS);
    }
  }

  return {
    tapped: (control) => (tapped = control),
    answered: () => (tapped = null),
    // Call it before the page changes, and what it returns afterwards.
    prepare() {
      if (document.hidden || !content.querySelector(".felt") || !content.getClientRects().length) return () => {};
      const before = {
        ...survey(),
        oldTop: pile("discard")?.querySelector(".card-art")?.cloneNode(true),
        rewinds: tapped?.matches("[data-rewinds]"),
        tapped: tapped?.isConnected && tapped.dataset.card ? describe(tapped) : null,
      };
      return () => fly(before, survey());
    },
  };
}
