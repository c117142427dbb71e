// Reads text aloud, but only with a voice on the device: a remote voice would send the text away.

function offerSpeech(root) {
  const speech = window.speechSynthesis;
  if (!speech) return;
  const tags = () => (root.lang === "nb" ? ["nb", "no"] : [root.lang]);
  const voice = () => speech.getVoices().find((v) => v.localService && tags().includes(v.lang.slice(0, 2)));
  const show = () => root.classList.toggle("has-voice", Boolean(voice()));
  speech.addEventListener?.("voiceschanged", show);
  root.addEventListener("painted", show);
  root.addEventListener("click", (event) => {
    const text = event.target.closest("[data-speak]")?.dataset.speak;
    if (!text) return;
    speech.cancel();
    speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: voice(), rate: 0.9 }));
  });
}
