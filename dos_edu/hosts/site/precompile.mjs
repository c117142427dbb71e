// Run by Node in the folder that holds Pyodide. Only that Python can write bytecode for itself.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/site", process.cwd());
pyodide.FS.chdir("/site");
try {
  pyodide.runPython(readFileSync(new URL("inside/precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
