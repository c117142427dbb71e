// Pyodide, for any web host. Many serve ".mjs" as a download, and some do not know ".wasm" either.

import "./without-gc.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load } from "./pyodide.js";

export function loadPyodide(options) {
  return new Promise((resolve, reject) => {
    const streaming = WebAssembly.instantiateStreaming;
    const instantiate = async (reply, imports) =>
      reply.headers.get("content-type") === "application/wasm"
        ? streaming(reply, imports)
        : WebAssembly.instantiate(await reply.arrayBuffer(), imports);
    // Pyodide would hide a failure here, and wait forever.
    WebAssembly.instantiateStreaming = (reply, imports) =>
      Promise.resolve(reply).then((arrived) => instantiate(arrived, imports)).catch(reject);
    load({ indexURL: new URL("./", import.meta.url).href, createPyodideModule, ...options }).then(resolve, reject);
  });
}
