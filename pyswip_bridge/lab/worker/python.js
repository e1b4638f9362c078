// Makes the Python that does the job, and those in which users' programs run.
/* global copyFolder, PACKAGES, WORK, writeFiles */
/* exported ChildPython, newPython */

const SIGALRM = 14, SIGTERM = 15;
const STARTING = `import sys; sys.path.append("${PACKAGES}"); import pyswip_bridge.lab.runtime`;

// Starting Python takes seconds. So only the first is started, and the rest copy its memory.
async function newPython(runtime, services = {}) {
  const isFirst = !runtime.snapshot;
  const python = await runtime.loadPyodide({
    indexURL: "lab:/",
    lockFileContents: runtime.lockFile,
    createPyodideModule: runtime.createPython,
    env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINSPECT: "", PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: {},
    stdin: () => null,
    stdout() {},
    stderr() {},
    ...(isFirst ? { _makeSnapshot: true } : { _loadSnapshot: runtime.snapshot }),
  });
  writeFiles(python.FS, runtime.files);
  if (isFirst) {
    python.runPython(STARTING);
    runtime.snapshot = python.makeMemorySnapshot();
  }
  python.FS.mkdirTree(WORK);
  python.FS.chdir(WORK);
  python.signals = new Signals();
  python.setInterruptBuffer(python.signals);
  const setAlarm = (seconds) => python.signals.setAlarm(seconds);
  python.pyimport("pyswip_bridge.lab.runtime").wake.callKwargs({ ...services, set_alarm: setAlarm });
  return python;
}

// As it runs, Python keeps reading element 0 of this, and takes any number but 0 for a signal.
class Signals {
  #interval = 0; #alarmAt = Infinity; #endAt = Infinity;

  // Rings so often, or never if given 0. Returns the interval that it had.
  setAlarm(seconds) {
    const before = this.#interval;
    this.#interval = seconds;
    this.#alarmAt = seconds ? Date.now() + 1000 * seconds : Infinity;
    return before;
  }

  endAfter(seconds) {
    this.#endAt = Date.now() + 1000 * seconds;
  }

  get 0() {
    if (!this.#interval && this.#endAt === Infinity) return 0;
    const now = Date.now();
    if (now > this.#endAt) return SIGTERM;
    if (now < this.#alarmAt) return 0;
    this.setAlarm(this.#interval);
    return SIGALRM;
  }

  set 0(_signal) { /* Python clears what it has read */ }
}

// The other end of student/python/in_browser.py.
class ChildPython {
  #python; #server; #more; #lastReply; #copyFiles;

  constructor(python, parentFiles, folder, isOwn) {
    const link = { more: (question) => this.#more(question), leave_reply: (reply) => { this.#lastReply = reply; } };
    this.#python = python;
    this.#server = python.pyimport("pyswip_bridge.student.python.serve_in_browser").Server(link, isOwn);
    this.#copyFiles = () => {
      copyFolder(parentFiles, python.FS, isOwn ? WORK : folder);
      python.FS.chdir(isOwn ? WORK : folder);
    };
  }

  allow(seconds) {
    this.#python.signals.endAfter(seconds);
  }

  ask(request, more) {
    this.#copyFiles?.(); // the parent lays them out before its first request
    [this.#copyFiles, this.#more] = [null, more];
    try {
      return this.#lastReply ?? this.#server.answer(request);
    } catch {
      return (this.#lastReply ??= "null"); // it has exited or crashed
    }
  }
}
