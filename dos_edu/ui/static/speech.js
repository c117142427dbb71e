// Reads aloud while its switch is on, but only with a voice on the device: a remote voice would
// send the text away.

const speechSwitch = rememberedSwitch("dos-edu-read-aloud");
const isReadingAloud = () => speechSwitch.isOn && window.speechSynthesis?.speaking;

addEventListener("pagehide", () => speechSwitch.isOn && window.speechSynthesis?.cancel());

function localVoice(lang) {
  const speaksIt = (voice) => lang && BROWSER_CODES[voice.lang.split(/[-_]/)[0]] === lang;
  const voices = speechSynthesis.getVoices().filter((v) => v.localService && speaksIt(v));
  return voices.find((v) => v.default) ?? voices.find((v) => v.lang === navigator.language) ?? voices[0];
}

// `root` hears "painted" whenever its content is new.
function offerSpeech(root) {
  if (!window.speechSynthesis) return;
  const voice = () => localVoice(root.closest("[lang]")?.lang);
  const wordsOf = (el) => el.dataset.say ?? el.textContent;
  // A voice would skip the gap in an equation.
  const lines = () => [...root.querySelectorAll("[data-say], [data-announce]:not(.equation)")];
  let known = null; // The words of the last screen.
  let unheard = []; // A browser may keep silent until the first tap, or until its voices are loaded.

  function read(elements) {
    unheard = elements;
    const chosen = voice();
    if (!speechSwitch.isOn || !chosen || !elements.length) return;
    speechSynthesis.cancel();
    for (const el of elements) {
      const utterance = new SpeechSynthesisUtterance(wordsOf(el));
      // Android ignores the voice without `lang`, and writes its own with an underscore.
      Object.assign(utterance, { voice: chosen, lang: chosen.lang.replaceAll("_", "-"), rate: 0.9 });
      utterance.onstart = () => {
        unheard = [];
        if (el.matches(".tile")) el.classList.add("being-read");
      };
      utterance.onend = utterance.onerror = () => el.classList.remove("being-read");
      speechSynthesis.speak(utterance);
    }
  }

  function showSwitch() {
    root.classList.toggle("has-voice", Boolean(voice()));
    for (const button of root.querySelectorAll(".speak")) button.setAttribute("aria-pressed", speechSwitch.isOn);
  }

  speechSwitch.addEventListener("change", showSwitch);
  speechSynthesis.addEventListener?.("voiceschanged", () => {
    showSwitch();
    read(unheard);
  });
  root.addEventListener("painted", () => {
    showSwitch();
    if (!root.isConnected || root.querySelector("[data-tick]")) return;
    // The many blocks of a long lesson wait until they are used.
    const isBlock = !root.querySelector("h1");
    const fresh = lines().filter((el) => (known ? !known.includes(wordsOf(el)) : !isBlock));
    known = lines().map(wordsOf);
    if (fresh.length) read(fresh);
  });
  root.addEventListener("click", ({ target }) => {
    if (target.closest(".speak")) {
      speechSwitch.flip();
      speechSwitch.isOn ? read(lines()) : speechSynthesis.cancel();
    } else if (target.closest(".bubble")) read([...target.closest(".bubble").querySelectorAll("[data-announce]")]);
    else if (!speechSynthesis.speaking) read(unheard.filter((el) => el.isConnected));
  });
  root.addEventListener("focusin", ({ target }) => target.matches("[data-say]:focus-visible") && read([target]));
}
