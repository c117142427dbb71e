// A few quiet sounds, made on the spot, while their switch is on.

const soundSwitch = rememberedSwitch("dos-edu-sounds");
const VOLUME = 0.07;
const NOTE_SECONDS = 0.11;
// Pitches in hertz. Of several that are due at once, the first is heard.
const TUNES = {
  win: [523, 659, 784, 1047, 1319],
  call: [784, 784],
  wrong: [262],
  good: [659, 880],
  turn: [440, 587],
};
const SOUNDING = { win: ".finish", wrong: ".bubble.wrong > p", good: ".bubble.good > p" };
let audio;

// A browser lets a page begin to sound only during a tap. Safari also stops it when a tablet sleeps.
function wakeAudio() {
  if (soundSwitch.isOn) (audio ??= new AudioContext()).resume();
}
for (const kind of ["pointerup", "click", "keydown"]) addEventListener(kind, wakeAudio, true);

function ring(source, output, delay, seconds) {
  const [start, fading] = [audio.currentTime + delay, audio.createGain()];
  fading.gain.setValueAtTime(0, start);
  fading.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
  fading.gain.exponentialRampToValueAtTime(VOLUME / 100, start + seconds);
  output.connect(fading).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function playTune(name) {
  TUNES[name].forEach((frequency, index) => {
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    ring(note, note, index * NOTE_SECONDS, 3 * NOTE_SECONDS);
  });
}

// A card on felt is a breath of noise.
function playCard(delay) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 8, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 4 * Math.random() - 2), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  ring(noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 1800 })), delay, buffer.duration);
}

// Returns the function to call with the milliseconds until a card lands.
function offerSounds(root) {
  const heard = new WeakSet();
  const buttons = () => [...root.querySelectorAll(".sounds")];
  const showSwitch = () => buttons().forEach((button) => button.setAttribute("aria-pressed", soundSwitch.isOn));
  // A view without the switch, such as one for older readers, is silent.
  const maySound = () =>
    soundSwitch.isOn && audio?.state === "running" && !document.hidden &&
    buttons().some((button) => getComputedStyle(button).display !== "none");
  let isOpening = true;

  function isDue(name) {
    const marks = root.querySelectorAll([`[data-sound=${name}]`, SOUNDING[name]].filter(Boolean).join());
    return [...marks].filter((el) => !heard.has(el) && heard.add(el)).length > 0;
  }

  soundSwitch.addEventListener("change", showSwitch);
  root.addEventListener("painted", () => {
    showSwitch();
    const [name] = Object.keys(TUNES).filter(isDue);
    if (name && !isOpening && maySound()) playTune(name);
    isOpening = false;
  });
  root.addEventListener("click", ({ target }) => {
    if (!target.closest(".sounds")) return;
    soundSwitch.flip();
    wakeAudio();
    if (soundSwitch.isOn) playTune("good");
  });
  return (ms) => maySound() && playCard(ms / 1000);
}
