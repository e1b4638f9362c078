// Gives each job a worker of its own, and keeps one more ready for the next.

const USUAL_SPARES = { prologs: 2, pythons: 1 }; // for a problem and a program
const MORE_SPARES = 4; // times as many, for a job that has run short

class LabWorker {
  onMessage = () => {};

  constructor(runtime, spares) {
    // A worker of a blob, unlike one of a file, is held to the page's Content-Security-Policy.
    const address = URL.createObjectURL(new Blob([runtime["worker.js"]], { type: "text/javascript" }));
    this.spares = spares;
    this.thread = new Worker(address, { type: "module" });
    this.thread.postMessage({ runtime, spares });
    this.ready = new Promise((resolve, reject) => {
      this.thread.onerror = (event) => reject(new Error(event.message));
      this.thread.onmessage = ({ data }) => {
        if (data.kind !== "ready") return reject(new Error(data.text));
        runtime.snapshot ??= data.snapshot; // no user's code has run in it
        URL.revokeObjectURL(address);
        this.thread.onmessage = (event) => this.onMessage(event.data);
        resolve(this);
      };
    });
  }

  end() {
    this.onMessage = () => {};
    this.thread.terminate();
  }
}

export class Workers {
  #runtime; #spare; #job;

  // `runtime` is a promise of what download.js gives.
  constructor(runtime) {
    this.#runtime = runtime;
    this.ready = this.#spare = this.#newWorker(USUAL_SPARES);
  }

  // Ends the job before it. `listener` has begin(), print(text), reply(reply) and crash(text).
  run(request, listener) {
    this.stop();
    this.#begin((this.#job = { request, listener }), () => this.#spare ?? this.#newWorker(USUAL_SPARES));
  }

  // Asks the job for a further reply.
  more() {
    this.#job.worker.thread.postMessage({});
  }

  async #newWorker(spares) {
    return new LabWorker(await this.#runtime, spares).ready;
  }

  stop() {
    clearTimeout(this.#job?.timer);
    this.#job?.worker?.end();
    this.#job = null;
  }

  // A worker that is not ready when its job is stopped stays as the spare one.
  async #begin(job, nextWorker) {
    const coming = (this.#spare = nextWorker());
    try {
      const worker = await coming;
      if (job !== this.#job) return;
      [this.#spare, job.worker] = [this.#newWorker(USUAL_SPARES), worker];
      worker.onMessage = (message) => this.#hear(job, message);
      job.listener.begin();
      worker.thread.postMessage(job.request);
    } catch (error) {
      if (this.#spare === coming) this.#spare = null;
      if (job === this.#job) job.listener.crash(error.message);
    }
  }

  #hear(job, message) {
    if (message.kind === "printed") {
      job.listener.print(String(message.text));
    } else if (message.kind === "allowance") {
      job.timer ??= setTimeout(() => this.#finish(job, { error: message.text }), Math.min(1000 * message.seconds, 2 ** 31 - 1));
    } else if (message.kind === "short") {
      const { spares } = job.worker;
      this.stop();
      this.#spare?.then((worker) => worker.end(), () => {});
      this.#job = { request: job.request, listener: job.listener };
      this.#begin(this.#job, () => this.#newWorker({ ...spares, [message.of]: MORE_SPARES * spares[message.of] }));
    } else if (message.kind === "reply") {
      this.#finish(job, message.reply);
    } else {
      this.stop();
      job.listener.crash(String(message.text));
    }
  }

  #finish(job, reply) {
    clearTimeout(job.timer);
    job.timer = null;
    if (!reply.mayHaveMore) this.stop();
    job.listener.reply(reply);
  }
}
