// Shows the front page in the learner's last language, or else in that of the browser.

const KEY = "dos-edu:language";
const versions = [...document.querySelectorAll("main")];

function show(...wishes) {
  const chosen = wishes.map((lang) => versions.find((main) => main.lang === lang)).find(Boolean);
  for (const main of versions) main.hidden = main !== chosen;
  document.documentElement.lang = chosen.lang;
  document.title = chosen.querySelector("h1").textContent;
  return chosen;
}

// Storage may be blocked. The choice then lasts for this visit.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {}
}

const browserCode = navigator.language.split("-")[0];
const browserLanguage = versions.find((main) => main.dataset.codes.split(" ").includes(browserCode))?.lang;
show(withStorage((storage) => storage.getItem(KEY)), browserLanguage, "en");
addEventListener("click", ({ target }) => {
  const lang = target.closest(".option")?.value;
  if (!lang) return;
  show(lang).querySelector("[aria-pressed=true]").focus();
  withStorage((storage) => storage.setItem(KEY, lang));
});
