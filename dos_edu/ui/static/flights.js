// Moves the cards from where one screen had them to where the next has them. It goes by their
// faces and by the marks `data-pile`, `data-holds` and `data-from`, so a screen needs no history.

const FLIGHT_MS = 380;
const SLIDE_MS = 180;
const STAGGER_MS = 70;
const DEAL_MS = 600; // The last of many cards waits no longer than this.
const MOST_IN_A_MOVE = 3; // More new cards than this are a new deal, whatever their faces.
const MOST_BACKS = 5;
const cardArts = new Map(); // By face. A card that has left the page still needs its picture.

const isElsewhere = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) > 4;

function moveCards(content, ghosts, soundCard) {
  const all = (selector) => [...content.querySelectorAll(selector)];
  const pile = (name) => content.querySelector(`[data-pile=${name}]`);
  let tapped = null;

  function describe(el) {
    const [face, holder] = [el.dataset.card, holderOf(el)];
    if (!cardArts.has(face)) cardArts.set(face, el.querySelector(".card-art").cloneNode(true));
    const isInCenter = holder.parentElement.matches(".center");
    return { el, face, holder, isInCenter, key: el.dataset.key, row: el.closest(".cards") };
  }

  const survey = () => ({
    cards: all(".felt [data-card]:not([data-pile] *)").map(describe),
    seats: new Map(all("[data-holds]").map((el) => [el.dataset.key, { el, count: Number(el.dataset.holds) }])),
    sums: all("[data-from]"),
    hasPile: Boolean(pile("draw")),
  });
  const withSpot = (card) => ({ ...card, spot: ghosts.spotOf(ghosts.of(card.holder)?.el ?? card.el) });
  const without = (cards, others) => cards.filter((a) => !others.some((b) => a.holder === b.holder && a.face === b.face));

  // Where each new card was. Takes those that only changed places out of `gone`.
  function findOrigins(come, gone, before, after, source) {
    const played = [...after.seats].flatMap(([key, { el, count }]) => Array(Math.max(0, (before.seats.get(key)?.count ?? 0) - count)).fill(el));
    const origin = (card) => {
      const twin = gone.findIndex((old) => old.face === card.face);
      if (come.length <= MOST_IN_A_MOVE && twin >= 0) return { spot: gone.splice(twin, 1)[0].spot };
      if (come.length === 1 && before.tapped?.face === card.face) return { spot: before.tapped.spot };
      if (played.length && !card.row?.matches(".hand")) return { spot: ghosts.spotOf(played.pop()), isHidden: true };
      // A row that appears on a table already laid, as an uncovered hand does, was not dealt now.
      const isDealt = !before.hasPile || before.rows.includes(card.row);
      return source && isDealt ? { spot: ghosts.spotOf(source), isHidden: source === pile("draw") } : null;
    };
    return [...come].reverse().map((card) => ({ card, from: origin(card) })).reverse().filter(({ from }) => from);
  }

  // Each of the three kinds of flight is worked out first and begun later, so the page is laid out once.
  function arrival({ card, from }, back) {
    card.holder.getAnimations().forEach((entrance) => entrance.cancel());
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

  function vanishing(art, from, into) {
    const to = ghosts.spotOf(into);
    return (delay) => ghosts.make([art]).fly([from, { ...to, offset: 0.85 }, { ...to, opacity: 0 }], { duration: FLIGHT_MS * 1.2, delay });
  }

  // Cards that leave with one center card are first laid on it.
  function departure(cards, into) {
    const [to, targets] = [ghosts.spotOf(into), cards.filter((card) => card.isInCenter)];
    const base = targets.length === 1 && cards.length > 1 && cards.length <= MOST_IN_A_MOVE && targets[0];
    const inOrder = [...targets, ...cards.filter((card) => !card.isInCenter)];
    return () =>
      inOrder.forEach(({ face, spot }, index) => {
        const laid = base && (index ? lyingOn(base.spot, index) : base.spot);
        const stop = base ? [{ ...laid, offset: 0.3 }, { ...laid, offset: 0.55 }] : [];
        const frames = [spot, ...stop, { ...to, offset: 0.92 }, { ...to, opacity: 0 }];
        ghosts.make([cardArts.get(face)]).fly(frames, { duration: FLIGHT_MS * (base ? 2.4 : 1.2) });
      });
  }

  function fly(before, after) {
    const [come, gone] = [without(after.cards, before.cards), without(before.cards, after.cards)];
    const [source, sink] = (before.rewinds ? ["discard", "draw"] : ["draw", "discard"]).map(pile);
    const back = pile("draw")?.querySelector(".card-art");
    const left = [...gone];
    const arrivals = findOrigins(come, left, before, after, source).map((found) => arrival(found, back));
    const drawn = [...after.seats].flatMap(([key, { el, count }]) => {
      const more = count - (before.seats.get(key)?.count ?? (before.hasPile ? count : 0));
      return back && more > 0 ? Array(Math.min(more, MOST_BACKS)).fill(vanishing(back, ghosts.spotOf(pile("draw")), el)) : [];
    });
    const sums = after.sums.filter((el) => !before.sums.includes(el));
    const added = (come.length || gone.length || sums.length > 2 ? [] : sums).flatMap((el) =>
      before.cards.filter(({ key }) => el.dataset.from.split(" ").includes(key)).map((card) => {
        gone.push(card); // If it was dragged here, its ghost does not go back.
        return vanishing(cardArts.get(card.face), card.spot, el);
      }),
    );
    const discarded = sink ? left.filter(({ row }) => row?.isConnected) : [];
    const leave = discarded.length > 0 && departure(discarded, sink);
    // A flight to a place that has since moved would end beside its card.
    const astray = after.cards.filter(({ holder, el }) => ghosts.of(holder)?.goal && isElsewhere(ghosts.of(holder).goal, ghosts.spotOf(el)));

    const used = come.length === 1 && before.tapped?.face === come[0].face ? [before.tapped] : [];
    for (const { holder } of [...gone, ...astray, ...used]) ghosts.of(holder)?.remove();
    const flights = [...added, ...arrivals, ...drawn];
    const wait = leave && flights.length ? FLIGHT_MS : 0;
    const delays = flights.map((_, index) => wait + index * Math.min(STAGGER_MS, DEAL_MS / flights.length));
    if (!lessMotion.matches) {
      flights.forEach((begin, index) => begin(delays[index]));
      if (leave) leave();
    }
    for (const delay of [...(leave ? [0] : []), ...delays.filter((_, index) => index % 2 === 0)]) soundCard(delay + FLIGHT_MS / 2);
  }

  return {
    tapped: (control) => (tapped = control),
    answered: () => (tapped = null),
    // Call it before the page changes, and what it returns afterwards.
    prepare() {
      const slots = lessMotion.matches ? [] : all(".cards > .slot").map((el) => [el, el.offsetLeft, el.offsetTop]);
      const isShown = !document.hidden && content.hasChildNodes() && content.getClientRects().length > 0;
      const before = survey();
      before.cards = before.cards.map(withSpot);
      before.rows = all(".cards");
      before.rewinds = tapped?.matches("[data-rewinds]");
      before.tapped = tapped?.isConnected && tapped.dataset.card ? withSpot(describe(tapped)) : null;
      return () => {
        const moves = slots.map(([el, left, top]) => [el, left - el.offsetLeft, top - el.offsetTop]);
        if (isShown) fly(before, survey());
        for (const [el, x, y] of moves) {
          if (el.isConnected && (x || y)) el.animate({ translate: [`${x}px ${y}px`, "0 0"] }, SLIDE_MS);
        }
      };
    },
  };
}

// Where the first or second card lies on another, whose number still shows.
const lyingOn = ({ x, y, width }, nth) => ({ x: x + (0.3 + 0.28 * nth) * width, y: y + 0.4 * width, width: 0.75 * width, turn: 6 * nth });
