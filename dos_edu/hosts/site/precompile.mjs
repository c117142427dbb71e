// Run by Node in the folder that holds Pyodide: turns the source in each archive into bytecode.
// A browser would otherwise compile it at every visit, which takes most of the waiting time.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/site", process.cwd());
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

for path in [*Path("/site").glob("*.whl"), Path("/site/python_stdlib.zip")]:
    with ZipFile(BytesIO(path.read_bytes())) as source, ZipFile(path, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py") and name != "dos_edu/hosts/site/startup.py":
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
`);
