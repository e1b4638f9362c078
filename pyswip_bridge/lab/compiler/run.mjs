// Runs bytecode.py in Pyodide, on the folders in/ and out/ of the working directory.
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv } from "node:process";
import { pathToFileURL, URL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(argv[2], "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
mkdirSync("out");
python.mountNodeFS("/lab", resolve("in"));
python.mountNodeFS("/out", resolve("out"));
python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
