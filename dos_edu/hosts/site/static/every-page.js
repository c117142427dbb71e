// Follows the system's theme, and leaves a page that the browser kept from an older build.

const dark = matchMedia("(prefers-color-scheme: dark)");
const showTheme = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
dark.addEventListener("change", showTheme);
showTheme();

function showFailure(error) {
  console.error(error);
  document.getElementById("failed").hidden = false;
  document.getElementById("waiting").hidden = true;
}

async function leaveOldBuild() {
  const { root, app } = document.documentElement.dataset;
  const reply = await fetch(`${root}current.txt?${Date.now()}`, { cache: "no-store" });
  const current = await reply.text();
  const address = new URL(location);
  if (!reply.ok || [app, address.searchParams.get("build")].includes(current)) return;
  await fetch(address, { cache: "reload" });
  address.searchParams.set("build", current); // Gets past a school's proxy too, and cannot loop.
  location.replace(address);
}
leaveOldBuild().catch(console.warn);
