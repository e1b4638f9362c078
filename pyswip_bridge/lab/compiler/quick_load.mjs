// Compiles our largest Prolog programs, from the folder in/ of the working directory to out/.
// Prolog takes a module's quick-load file, NAME.qlf, in place of the source that lies beside it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, sep } from "node:path";
import { argv } from "node:process";

// Each brings in the modules that it uses. The options are those with which a worker loads it.
const PROGRAMS = {
  "readers/prolog/reader": "optimise(true)",
  "student/prolog/submission": "optimise(true)",
  "bridge/hosts/wasm": "optimise(false)", // last, since it then asks Python for every further file
};

const { FS, prolog } = await createRequire(import.meta.url)(join(argv[2], "swipl-wasm"))({ arguments: ["-q"] });
const sources = readdirSync("in", { recursive: true }).filter((path) => path.endsWith(".pl"));
const inProlog = (path) => posix.join("/lab", ...path.split(sep));

for (const path of sources) {
  FS.mkdirTree(posix.dirname(inProlog(path)));
  FS.writeFile(inProlog(path), readFileSync(join("in", path)));
}
prolog.call("set_prolog_flag(qcompile, auto)");
for (const [name, option] of Object.entries(PROGRAMS)) {
  const goal = `load_files('/lab/pyswip_bridge/${name}', [imports([]), ${option}])`;
  if (!prolog.query(goal).once().success) throw new Error(`${name} could not be compiled`);
}
for (const path of sources.map((source) => source.replace(/\.pl$/, ".qlf"))) {
  if (!FS.analyzePath(inProlog(path)).exists) continue;
  mkdirSync(dirname(join("out", path)), { recursive: true });
  writeFileSync(join("out", path), FS.readFile(inProlog(path)));
}
