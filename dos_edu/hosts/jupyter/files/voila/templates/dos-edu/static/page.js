// What a lesson page does beside Voila: follow the system's theme, and look after its kernel.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const showTheme = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", showTheme);
  showTheme();

  const config = () => JSON.parse(document.getElementById("jupyter-config-data")?.text ?? "{}");

  // Voila ends the kernel on "beforeunload", which iPads never send and which a download link
  // sends while the page lives on. "pagehide" has neither fault.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    const { baseUrl, kernelId } = config();
    if (!kernelId) return;
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });

  // With its kernel gone, a page would look alive and ignore every tap. Start it again.
  async function restartIfKernelIsGone() {
    const { baseUrl, kernelId } = config();
    if (!kernelId || document.hidden) return;
    const reply = await fetch(`${baseUrl}api/kernels/${kernelId}?no_track_activity=1`).catch(() => null);
    if (reply?.status === 404) location.reload();
  }
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("focus", restartIfKernelIsGone);
  document.addEventListener("visibilitychange", restartIfKernelIsGone);
})();
