// Asks for a timed step, such as an opponent's next move, once its screen has been watched long enough.

const BEAT_MS = 100;
const ASK_AGAIN_MS = 3000; // The request may have been lost. Python takes each step only once.
const LISTEN_MS = 10_000; // The longest that a step waits for the voice.

function takeSteps(root, ask) {
  const watched = new WeakMap(); // For how long each step has been in sight.
  let timer;

  function beat() {
    const steps = root.querySelectorAll("[data-after]");
    timer = steps.length && root.isConnected ? setTimeout(beat, BEAT_MS) : null;
    // Beats are counted, and not the clock, so a tablet that wakes up goes on where it was.
    if (document.hidden || root.closest("[inert]") || !root.getClientRects().length) return;
    for (const step of steps) {
      const late = (watched.get(step) ?? -step.dataset.after) + BEAT_MS;
      const isDue = late >= (isReadingAloud() ? LISTEN_MS : 0);
      watched.set(step, isDue ? -ASK_AGAIN_MS : late);
      if (isDue) ask(step.dataset.next);
    }
  }

  root.addEventListener("painted", () => (timer ??= setTimeout(beat, BEAT_MS)));
}
