// Compiles packages with the browser's Python, under Node.js: node compile.mjs PYODIDE FOLDER

import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// With a fixed seed, each build orders its sets alike, and so writes the same bytes.
const pyodide = await loadPyodide({ indexURL: pyodideFolder + sep, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/packages", folder);
pyodide.runPython(`
import json
from compileall import compile_dir
from pathlib import Path
from py_compile import PycInvalidationMode

for job in json.loads(Path("/packages/jobs.json").read_text()):
    is_compiled = compile_dir(
        Path("/packages", job["name"]),
        ddir=job["place"],
        legacy=not job["keeps_source"],  # without its source, a module must be in the source's place
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        quiet=1,
    )
    assert is_compiled, job["name"]
`);
