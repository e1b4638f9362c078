// Makes a Prolog for bridge/hosts/wasm.py.
/* global PACKAGES, WORK, writeFiles */
/* exported newProlog */

const HOST = `${PACKAGES}/pyswip_bridge/bridge/hosts/wasm.pl`;

async function newProlog(runtime) {
  let memory, start;
  const module = {
    arguments: ["-q", "--no-signals", "--no-packs", "-f", "none"],
    getPreloadedPackage: () => runtime.prologLibrary,
    async instantiateWasm(imports, done) {
      const instance = await WebAssembly.instantiate(runtime.prologCode, imports);
      memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
      done(instance);
    },
    // swipl-wasm starts Prolog in this callback, and its files must be changed before that.
    set onRuntimeInitialized(callback) { start = callback; },
  };
  await runtime.createProlog(module);
  // library(wasm) would give every program names that plain swipl lacks, and a way to JavaScript.
  module.FS.unlink("/swipl/library/wasm.qlf");
  module.FS.writeFile("/swipl/library/wasm.pl", ":- module(wasm, []).");
  writeFiles(module.FS, runtime.files.filter(([path]) => /\.(pl|qlf)$/.test(path)));
  module.FS.mkdirTree(WORK);
  module.FS.chdir(WORK);
  start();
  return new WasmProlog(module, memory);
}

class WasmProlog {
  #module; #memory; #prolog; #serve; #answer;

  constructor(module, memory) {
    [this.#module, this.#memory, this.#prolog] = [module, memory, module.prolog];
    this.files = module.FS;
    this.#prolog.get_chars = (term, flags) => this.#textOf(term, flags);
    this.#prolog.exchange = (call) => this.#exchange(call);
    this.#prolog.call(`use_module('${HOST}', [])`);
    this.#serve = this.#prolog.predicate("pyswip_bridge_host:serve/2");
  }

  // The reply to one step. Meanwhile, `answer` is given each of Prolog's calls to Python.
  serve(step, answer) {
    const prolog = this.#prolog, outer = this.#answer;
    this.#answer = answer;
    try {
      return prolog.with_frame(() => {
        const terms = prolog.new_term_ref(2);
        prolog.put_chars(terms, step);
        const succeeds = this.#module._PL_call_predicate(0, prolog.PL_Q_CATCH_EXCEPTION, this.#serve, terms);
        return succeeds ? this.#textOf(terms + 1) : "";
      }, false);
    } finally {
      this.#answer = outer;
    }
  }

  #exchange(call) {
    const text = this.#answer(call);
    return text === undefined ? false : new this.#prolog.String(text);
  }

  // swipl-wasm's own get_chars refuses a text that holds the character 0.
  #textOf(term, flags = this.#prolog.CVT_ALL) {
    const module = this.#module, prolog = this.#prolog, place = module._malloc(8);
    const isText = module._PL_get_nchars(term, place, place + 4, flags | prolog.REP_UTF8 | prolog.BUF_MALLOC);
    const [size, address] = new Uint32Array(this.#memory.buffer, place, 2);
    module._free(place);
    if (!isText) return "";
    const text = new TextDecoder().decode(new Uint8Array(this.#memory.buffer, address, size));
    module._free(address);
    return text;
  }
}
