// Running a request, and showing its results and what can be done next.

import type { Program } from "./catalogue";
import { byId, counted, element } from "./dom";
import type { Editor } from "./editor";
import type { Engine } from "./engine";
import { filesFor, sourceOf } from "./files";
import { showProgress } from "./lesson";
import { propose, readPrompt } from "./prompt";
import type { End, Job, Mark, Request, Result } from "./protocol";
import * as views from "./results";
import { save, textOf } from "./saved";

const STEPS_OF_A_LOOP = 150; // enough to see it, and shallow enough for a browser
const BLANK = { text: "", limit: "", toys: "" };
const results = byId("results");

type Turn = Pick<Request, "moves" | "hints">;

export class Runner {
  /** What the results are for. A check has no question. */
  private shownFor?: { sources: Map<Program, string>; question?: string };
  private last?: Request;
  private answers = 0;
  private status: End["status"] = "done";
  private wasStopped = false;
  private job?: symbol;

  constructor(
    private readonly engine: Engine,
    private readonly editor: Editor,
  ) {
    byId("stop").onclick = () => this.stop();
    byId("next").onclick = () => this.search({ more: 1 });
    byId("next-ten").onclick = () => this.search({ more: 10 });
    byId("trace").onclick = () => this.trace(this.answersSeen);
    byId("trace-all").onclick = () => this.trace(0);
    addEventListener("keydown", (event) => {
      if (event.key === "." && (event.ctrlKey || event.metaKey)) this.stop();
    });
  }

  enter(program: Program): void {
    this.engine.enter(program.shelf ? "" : program.id);
    this.clear();
    this.showControls();
  }

  /** This and `check` take the place of whatever is running. */
  async run(program: Program): Promise<void> {
    this.clear();
    this.shownFor = { sources: sourcesOf([program]), question: JSON.stringify(readPrompt()) };
    this.last = request(program, readPrompt());
    await this.search(this.last);
  }

  /** `current` is the open program. */
  async check(current: Program, lessons: Program[]): Promise<void> {
    this.clear();
    this.shownFor = { sources: sourcesOf([current, ...lessons]) };
    for (const lesson of lessons) {
      const asked = request(lesson, { ...BLANK, command: "check" });
      let mark: Mark | undefined;
      const end = await this.send(asked, (result) => {
        if (result.kind === "mark" || result.kind === "mark-if-stopped") mark = result.mark;
      });
      if (!end) return;
      const isAlone = lessons.length === 1 && lesson === current;
      if (mark) this.showMark(lesson, mark, asked.source, isAlone);
      showProgress(current);
      this.showEnd(end);
      if (!mark || this.wasStopped) return;
    }
    if (lessons.some(({ lesson }) => lesson?.teacherMayAskMore)) {
      const caveat = "Your teacher may ask more questions than these.";
      results.append(element("p", { className: "dim" }, caveat)); // and the mark stays in view
    }
  }

  /** One turn of a game, which `show` shows. */
  async play(program: Program, turn: Turn, show: (result: Result) => void): Promise<void> {
    this.clear();
    this.last = request(program, { ...readPrompt(), ...turn });
    const end = await this.send(this.last, (result) => {
      if (result.kind === "printed") this.show(result);
      else show(result);
    });
    if (end) this.showEnd(end);
  }

  get isBusy(): boolean {
    return Boolean(this.job);
  }

  /** What one of the program's files of facts holds, or what is wrong with it. */
  async describe(program: Program, file: string): Promise<void> {
    this.clear();
    const asked = request(program, { ...BLANK, command: "facts", text: file });
    const end = await this.send(asked, (result) => {
      if (result.kind !== "facts") return;
      const { goal, size } = result;
      this.add(views.factsView(file, goal, size, () => propose("query", goal)));
    });
    if (end) this.showEnd(end);
  }

  private showMark(lesson: Program, mark: Mark, source: string, isAlone: boolean): void {
    save(lesson.id, { passed: mark.result === "pass" ? source : undefined, isUnchecked: false });
    const card = this.add(views.markView(mark, isAlone ? "" : lesson.title));
    if (isAlone) this.pointAtLine(card, lesson.file, mark.message, mark.advice);
  }

  /** What is no longer as it was when the results were asked for, if anything. */
  private get changed(): "program" | "question" | undefined {
    if (!this.shownFor) return undefined;
    const { sources, question } = this.shownFor;
    if ([...sources].some(([program, source]) => source !== sourceOf(program))) return "program";
    if (question && question !== JSON.stringify(readPrompt())) return "question";
    return undefined;
  }

  private stop(): void {
    if (!this.job) return;
    this.wasStopped = true;
    byId("activity").textContent = "Stopping…";
    this.engine.stop();
  }

  private clear(): void {
    results.replaceChildren();
    byId<HTMLDialogElement>("trace-dialog").close(); // the browser's Back works even under it
    this.editor.clearError();
    this.job = undefined;
    this.shownFor = undefined;
    this.last = undefined;
    this.answers = 0;
    this.status = "done";
    this.wasStopped = false;
  }

  private async search(job: Job["request"]): Promise<void> {
    if (this.job) return;
    const end = await this.send(job, (result) => this.show(result));
    if (!end) return;
    this.status = end.status;
    this.showEnd(end);
    if (end.status === "error") this.last = undefined;
    if (end.status === "done" && (this.answers || !results.hasChildNodes())) {
      const noun = this.last?.command === "solve" ? "plan" : "answer";
      const words = `No more: ${counted(this.answers, noun)} in all.`;
      this.add(element("p", { className: "dim" }, this.answers ? words : "Nothing was printed."));
    }
    this.showControls();
  }

  /** Zero if the search was seen to its end. */
  private get answersSeen(): number {
    if (this.last?.command === "why") return 1;
    return this.status === "more" ? this.answers : 0;
  }

  /** The same search again, for so many answers, or all for 0. */
  private async trace(answers: number): Promise<void> {
    if (this.job || !this.last) return;
    const { command, text } = this.last;
    const asked: Request = {
      ...this.last,
      command: "trace",
      text: command === "solve" ? "escapeo(plan, total)" : text,
      answers,
      steps: this.status === "cut-off" ? STEPS_OF_A_LOOP : undefined,
    };
    const end = await this.send(asked, (result) => {
      if (result.kind === "trace" && !this.changed) views.showTrace(result);
    });
    if (!end || end.status === "done") return;
    byId<HTMLDialogElement>("trace-dialog").close();
    this.status = "cut-off"; // Python may have started again, and forgotten the search
    this.showEnd(end);
    this.showControls();
  }

  /** Undefined if another job or another program took its place. */
  private async send(
    job: Job["request"],
    show: (result: Result) => void,
  ): Promise<End | undefined> {
    const mine = Symbol();
    this.job = mine;
    this.showControls();
    const end = await this.engine.run(job, (result) => {
      if (this.job !== mine) return;
      if (result.kind !== "progress") return show(result);
      byId("activity").textContent = `Searching: ${counted(result.ticks, "tick")}`;
    });
    if (this.job !== mine) return undefined;
    this.job = undefined;
    this.showControls();
    return end;
  }

  private showEnd({ status, text }: End): void {
    if (status === "error") {
      const card = this.add(views.messageView(`${text}`, "bad"));
      if (this.last) this.pointAtLine(card, this.last.file, `${text}`);
    } else if (status === "cut-off") {
      this.add(views.messageView(`Cut off, so anything shown is partial: ${text}.`, "open"));
    }
  }

  private show(result: Result): void {
    const last = results.lastElementChild;
    if (result.kind === "answer") this.add(views.answerView(result.text, ++this.answers));
    if (result.kind === "plan") this.add(views.planView(result, ++this.answers));
    if (result.kind === "lines") this.add(views.linesView(result.lines));
    if (result.kind === "verdicts") this.add(views.verdictsView(result));
    if (result.kind === "printed") {
      (last?.tagName === "PRE" ? last : this.add(element("pre"))).append(result.text);
    }
  }

  /** A game follows the editor, and must not move it while the user types. */
  private get mayScroll(): boolean {
    return this.last?.command !== "play";
  }

  private add(view: HTMLElement): HTMLElement {
    const reveal = () => this.mayScroll && view.scrollIntoView({ block: "nearest" });
    results.append(view);
    view.querySelector("img")?.addEventListener("load", reveal);
    reveal();
    return view;
  }

  private pointAtLine(card: HTMLElement, file: string, ...messages: (string | null)[]): void {
    const [, said = ""] = messages.join("\n").split(`${file}, line `);
    const line = Number.parseInt(said, 10);
    if (!line || this.changed === "program") return;
    this.editor.markError(line, said.replace(/^\d+:? */, ""));
    if (this.mayScroll) this.editor.reveal(line);
    card.append(element("button", { onclick: () => this.editor.goTo(line) }, `Go to line ${line}`));
  }

  showControls(): void {
    const { changed, isBusy } = this;
    const canTrace = ["query", "why", "solve"].includes(this.last?.command ?? "");
    results.ariaBusy = `${isBusy}`;
    results.classList.toggle("old", Boolean(changed));
    byId("old").hidden = !changed;
    byId("old").textContent = `These results are old: the ${changed} has changed since.`;
    byId("activity").textContent = isBusy ? "Running…" : "";
    byId("stop").hidden = !isBusy;
    byId("next").hidden = byId("next-ten").hidden = this.status !== "more" || Boolean(changed);
    byId("trace").hidden = !canTrace || Boolean(changed);
    for (const id of ["next", "next-ten", "trace", "trace-all"]) {
      byId(id).ariaDisabled = `${isBusy}`; // unlike `disabled`, this keeps the keyboard's place
    }
  }
}

function sourcesOf(programs: Program[]): Map<Program, string> {
  return new Map(programs.map((program) => [program, sourceOf(program)]));
}

function request(
  program: Program,
  asked: Omit<Request, "file" | "source" | "files" | "course">,
): Request {
  const { file, course } = program;
  return { ...asked, file, source: textOf(program), files: filesFor(program), course };
}
