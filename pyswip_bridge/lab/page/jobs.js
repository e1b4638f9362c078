// Runs one job at a time, and keeps the status and the Stop button in step with it.
import { byId } from "./dom.js";
import { download } from "./download.js";
import * as results from "./results.js";
import { language, word } from "./words.js";
import { Workers } from "./workers.js";

let loading = ["starting"], isRunning = false; // `loading` is a word's key and values, or null

export function showStatus() {
  byId("status").textContent = loading ? word(...loading) : word(isRunning ? "running" : "ready");
  byId("progress").hidden = loading ? loading[0] === "cannotLoad" : !isRunning;
  if (!isRunning && document.activeElement === byId("stop")) byId("result").focus();
  byId("stop").disabled = !isRunning;
}

function showDownload(done, total) {
  const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  if (loading?.[0] === "cannotLoad") return;
  loading = done < total ? ["downloading", { done: megabytes(done), total: megabytes(total) }] : ["starting"];
  if (done < total) byId("progress").value = done / total;
  else byId("progress").removeAttribute("value");
  showStatus();
}

function setRunning(value) {
  isRunning = value;
  showStatus();
}

const workers = new Workers(download(showDownload));
workers.ready
  .then(() => { loading = null; }, (error) => { loading = ["cannotLoad", { error: error.message }]; })
  .then(showStatus);

// The request's keys are those of Request in cli/lab_jobs/request.py. `show` is given each reply.
export function run(title, request, show) {
  results.begin(title);
  setRunning(true);
  workers.run({ language, files: {}, options: "", given: {}, ...request }, {
    begin: results.clearPrinted,
    print: results.print,
    reply(reply) {
      setRunning(false);
      show(reply);
    },
    crash(error) {
      setRunning(false);
      results.showError(word(loading ? "cannotLoad" : "crashed", { error }));
    },
  });
}

export function askForMore() {
  if (isRunning) return;
  setRunning(true);
  workers.more();
}

export function stop() {
  workers.stop();
  if (isRunning) results.showError(word("stopped"));
  setRunning(false);
}
