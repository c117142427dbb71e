// Keeps Pyodide from using WebAssembly GC where that can crash an iPad. docs/patches.md has the cause.

// In a worker, an iPad cannot be told from a Mac. A WebKit that has JSPI is newer than the bug.
const isExposed = /^(?!.*Chrome\/).*AppleWebKit/.test(navigator.userAgent) && !("Suspending" in WebAssembly);

// Pyodide has two small modules that use GC. It falls back on JavaScript if they do not compile.
function allowed(bytes) {
  const usesGC = bytes.byteLength < 2000 && /trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes));
  if (usesGC) throw new WebAssembly.CompileError("WebAssembly GC is turned off in this browser.");
  return bytes;
}

if (isExposed) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(allowed(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(allowed(bytes)) });
}
