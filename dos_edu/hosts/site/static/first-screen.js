// What a lesson's page does before any other file has come.

document.body.classList.toggle("wants-notebook", new URLSearchParams(location.search).has("notebook"));

// A desk's first screen is a newcomer's. Anyone else would take it to mean that their work is gone.
function isNewcomer() {
  try {
    return !Object.keys(localStorage).some((key) => /^dos-edu:(?!language$)/.test(key));
  } catch {
    return true; // Storage is blocked, so nothing was kept.
  }
}
if (isNewcomer()) document.querySelector("[data-true-for-newcomers]")?.classList.remove("veiled");

for (const skip of document.querySelectorAll(".page-skip")) {
  skip.onclick = () => skip.closest(".page-cell").classList.add("page-skipped");
}
