// A worker does one job, as a process runs one command, so no run can change the next.
// Making a Python or a Prolog takes an `await`, which the package cannot do. So spare ones are
// made before the job. A job that finds too few is begun again, in a worker that has more.
/* global ChildPython, copyFolder, newProlog, newPython, unpack, WORK */

// A Python's memory could grow to 4 GB, where a submission's process may take 2.
const MOST_MEMORY = 2 ** 31, BYTES_IN_A_PAGE = 2 ** 16, { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * BYTES_IN_A_PAGE > MOST_MEMORY) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

async function openRuntime(parts) {
  const load = (...texts) => import(URL.createObjectURL(new Blob(texts, { type: "text/javascript" })));
  // Pyodide would fetch and compile these for each Python. The page has done so once.
  const module = parts["pyodide.asm.wasm"];
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? parts["python_stdlib.zip"] : "");
  WebAssembly.instantiateStreaming = async (_response, imports) => ({ module, instance: await WebAssembly.instantiate(module, imports) });
  return {
    snapshot: parts.snapshot,
    loadPyodide: (await load(parts["pyodide.mjs"])).loadPyodide,
    createPython: (await load(parts["pyodide.asm.mjs"])).default,
    lockFile: new TextDecoder().decode(parts["pyodide-lock.json"]),
    // This script is no module, and it names `window` whenever Prolog calls JavaScript.
    createProlog: (await load(parts["swipl-web.js"], "\nlet window; export default SWIPL;")).default,
    prologCode: parts["swipl-web.wasm"],
    prologLibrary: parts["swipl-web.data"],
    files: unpack(parts.packages),
  };
}

function take(spares, kind) {
  if (spares.length) return spares.pop();
  postMessage({ kind: "short", of: kind }); // the page ends this worker
  throw new Error(`too few ${kind}`);
}

async function prepare(order) {
  const runtime = await openRuntime(order.runtime), prologs = [], pythons = [];
  const python = await newPython(runtime, {
    take_prolog() {
      const prolog = take(prologs, "prologs");
      copyFolder(python.FS, prolog.files, WORK);
      return prolog;
    },
    take_python: (folder, isOwn) => new ChildPython(take(pythons, "pythons"), python.FS, folder, isOwn),
    tell: (message) => postMessage(JSON.parse(message)),
  });
  const session = python.pyimport("pyswip_bridge.cli.lab_jobs.session").Session();
  while (prologs.length < order.spares.prologs) prologs.push(await newProlog(runtime));
  while (pythons.length < order.spares.pythons) pythons.push(await newPython(runtime));
  postMessage({ kind: "ready", snapshot: order.runtime.snapshot ? null : runtime.snapshot });
  return session;
}

let session;
onmessage = async ({ data }) => {
  try {
    if (session) session.take(JSON.stringify(data));
    else session = await prepare(data);
  } catch (error) {
    postMessage({ kind: "crash", text: String(error) });
  }
};
