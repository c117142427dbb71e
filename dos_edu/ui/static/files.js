// Moves files between the device and Python.

const BATCH_BYTES = 2_000_000; // Jupyter drops a connection that sends 10 MB at once.

function saveFile({ name, text, base64, type }) {
  const content = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const toBase64 = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });

// The file input covers its label, so dropping files on the label works too.
function acceptFiles(root, send) {
  root.addEventListener("change", async ({ target }) => {
    const { upload, max } = target.dataset;
    if (!upload) return;
    let [batch, bytes] = [[], 0];
    for (const file of [...target.files]) {
      const start = file.slice(0, Number(max) + 1);
      batch.push({ name: file.name, base64: await toBase64(start) });
      if ((bytes += start.size) < BATCH_BYTES) continue;
      send(upload, batch);
      [batch, bytes] = [[], 0];
    }
    if (batch.length) send(upload, batch);
    target.value = ""; // So that the same file can be chosen again.
  });
  // JupyterLab would otherwise cancel the drop.
  for (const kind of ["dragenter", "dragover", "drop"]) {
    root.addEventListener(kind, (event) => event.target.dataset?.upload && event.stopPropagation());
  }
}
