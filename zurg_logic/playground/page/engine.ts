// The worker's life: starting it, giving it one job at a time, and stopping that job.

import type { End, Health, Job, Result } from "./protocol";

const SEARCH_GRACE = 8000; // ms for a search, which will notice the stop, to show what it found
const OTHER_GRACE = 1300; // a search first looks for a stop after a second
const TOO_DEEP = "it went thousands of calls deep, which is more than a browser allows";
const STOPPED: End = { kind: "end", status: "cut-off", text: "you stopped it" };

interface Running extends Job {
  show: (result: Result) => void;
  finish: (end: End) => void;
  lastProgress: number;
  /** Until it shows something, a crash may be due to what an earlier job left behind. */
  mayRetry?: boolean;
  timer?: number;
}

export class Engine {
  private worker?: Worker;
  private health: Health["kind"] = "loading";
  private running?: Running;
  /** The latest job, until Python has loaded and the job before it has stopped. */
  private waiting?: Running;
  private owner = "";
  private isUsed = false;
  private readonly script: string;

  constructor(
    assets: string,
    private readonly showHealth: (health: Health) => void,
  ) {
    // A worker that is made from a blob is held to the page's content security policy.
    const source = `import ${JSON.stringify(`${assets}worker.js`)};`;
    this.script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.restart();
  }

  /** Code from a link never shares a Python with other code, or it could lie in wait for it. */
  enter(owner: string): void {
    this.giveWay();
    if (this.isUsed && owner !== this.owner) {
      this.end(STOPPED);
      this.restart();
    }
    this.owner = owner;
  }

  /** Any earlier job is stopped. */
  run(request: Job["request"], show: Running["show"]): Promise<End> {
    if (this.health === "broken") this.restart();
    if ("more" in request && !this.isUsed) {
      return Promise.resolve({ kind: "end", status: "cut-off", text: "Python had to start again" });
    }
    this.giveWay();
    return new Promise((finish) => {
      const permit = URL.createObjectURL(new Blob(["go on"]));
      this.waiting = { request, permit, show, finish, lastProgress: 0 };
      this.post();
    });
  }

  /** A search stops by itself. Anything else, or a second stop, costs a new Python. */
  stop(): void {
    this.endWaiting(STOPPED);
    const job = this.running;
    if (!job) return;
    const force = () => {
      this.end(STOPPED);
      this.restart();
    };
    if (job.timer) {
      force();
    } else {
      job.mayRetry = false;
      URL.revokeObjectURL(job.permit);
      const isSearching = Date.now() - job.lastProgress < 1000;
      job.timer = setTimeout(force, isSearching ? SEARCH_GRACE : OTHER_GRACE);
    }
  }

  private giveWay(): void {
    this.endWaiting(STOPPED);
    if (this.running && !this.running.timer) this.stop();
  }

  private restart(): void {
    this.worker?.terminate();
    const worker = new Worker(this.script, { type: "module" });
    this.worker = worker;
    this.isUsed = false;
    worker.onmessage = ({ data }) => worker === this.worker && this.hear(data);
    worker.onerror = (event) => {
      const text = event.message || "worker.js did not load";
      if (worker === this.worker) this.hear({ kind: "broken", text });
    };
    this.setHealth({ kind: "loading", share: 0 });
  }

  private hear(message: Health | Result | End): void {
    if (message.kind === "end") {
      this.end(message);
      this.post();
    } else if (message.kind === "broken") {
      this.recover(message.text);
    } else if (message.kind === "loading" || message.kind === "ready") {
      if (this.health === "loading") this.setHealth(message);
    } else if (this.running) {
      if (message.kind === "progress") this.running.lastProgress = Date.now();
      if (message.kind !== "mark-if-stopped") this.running.mayRetry = false;
      this.running.show(message);
    }
  }

  private recover(text: string): void {
    if (this.health === "ready") {
      const cause = /call stack|recursion/i.test(text) ? TOO_DEEP : `Python crashed (${text})`;
      if (this.running?.mayRetry) {
        this.waiting = this.running;
        this.running = undefined;
      }
      this.end({ kind: "end", status: "cut-off", text: cause });
      this.restart();
    } else if (this.health === "loading") {
      const advice = `Python could not start: ${text}. Check your connection, and reload the page.`;
      this.worker?.terminate();
      this.endWaiting({ kind: "end", status: "error", text: advice });
      this.setHealth({ kind: "broken", text: advice });
    }
  }

  private setHealth(health: Health): void {
    this.health = health.kind;
    this.showHealth(health);
    this.post();
  }

  private post(): void {
    if (!this.waiting || this.running || this.health !== "ready") return;
    const { request, permit } = this.waiting;
    this.running = { ...this.waiting, mayRetry: this.isUsed && !("more" in request) };
    this.waiting = undefined;
    this.isUsed = true;
    this.worker?.postMessage({ request, permit } satisfies Job);
  }

  private end(end: End): void {
    if (this.running) close(this.running, end);
    this.running = undefined;
  }

  private endWaiting(end: End): void {
    if (this.waiting) close(this.waiting, end);
    this.waiting = undefined;
  }
}

function close(job: Running, end: End): void {
  clearTimeout(job.timer);
  URL.revokeObjectURL(job.permit);
  job.finish(end);
}
