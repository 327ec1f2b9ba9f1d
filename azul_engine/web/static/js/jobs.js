// Work on the server that follows from the page's state, such as analysing the position shown.

function sameKey(one, other) {
  return one.length === other.length && one.every((part, index) => part === other[index]);
}

export class Jobs {
  #started = [];

  /** `finished(error)` is called when a job that is still wanted ends, well or badly. */
  constructor(finished) {
    this.finished = finished;
  }

  get areRunning() {
    return this.#started.some((job) => job.state === "running");
  }

  get haveFailed() {
    return this.#started.some((job) => job.state === "failed");
  }

  /**
   * Starts each wanted { key, run(signal) } once, and stops those no longer wanted. A key is a list
   * of all that the job depends on, so a click that changes none of it does not disturb the job.
   */
  keepTo(wanted) {
    const old = this.#started;
    this.#started = wanted
      .filter(Boolean)
      .map((job) => old.find(({ key }) => sameKey(key, job.key)) ?? this.#start(job));
    for (const job of old) if (!this.#started.includes(job)) job.controller.abort();
  }

  /** Lets the next `keepTo` start the failed ones again. */
  forgetFailures() {
    this.#started = this.#started.filter((job) => job.state !== "failed");
  }

  #start({ key, run }) {
    const job = { key, controller: new AbortController(), state: "running" };
    const { signal } = job.controller;
    const end = (error) => {
      job.state = error ? "failed" : "done";
      if (!signal.aborted) this.finished(error);
    };
    run(signal).then(() => end(), end);
    return job;
  }
}
