// Play: the moves made so far. Python judges each of them by the rules in the editor.

import { Board } from "./board";
import type { Program } from "./catalogue";
import { byId } from "./dom";
import { sourceOf } from "./files";
import { readPrompt } from "./prompt";
import type { Position, Prompt, Result } from "./protocol";
import { wordsView } from "./results";
import type { Runner } from "./runner";
import { textOf } from "./saved";

const PAUSE = 700; // ms without typing, before the game follows a change

export class Game {
  private readonly board = new Board((move) => this.turn([...this.moves, move]));
  private program!: Program;
  /** The program and the settings that the moves were made by. Absent until a game starts. */
  private rules?: string;
  private moves: string[] = [];
  private hints = 0;
  private isOpen = false;
  private timer?: number;

  constructor(
    private readonly runner: Runner,
    private readonly leadOn: (command: Prompt["command"], text?: string) => void,
  ) {
    byId("undo").onclick = () => this.moves.length && this.turn(this.moves.slice(0, -1));
    byId("coach").onclick = () => this.turn(this.moves, this.hints + 1);
    byId("again").onclick = () => this.start();
    byId("to-solve").onclick = () => leadOn("solve");
  }

  enter(program: Program): void {
    this.program = program;
    this.rules = undefined;
    this.isOpen = false;
    byId("game").hidden = true;
  }

  /** After any change to the program or the form. A link's code waits for Run. */
  follow(): void {
    const wasOpen = this.isOpen;
    this.isOpen = readPrompt().command === "play";
    clearTimeout(this.timer);
    if (wasOpen !== this.isOpen) this.runner.enter(this.program);
    if (!this.isOpen || !(this.program.shelf || this.rules)) return;
    if (!wasOpen && this.isOld) this.start();
    else if (this.rules !== this.rulesNow) this.timer = setTimeout(() => this.start(), PAUSE);
  }

  start(): void {
    const { opening, starter } = this.program;
    const { limit, toys } = readPrompt();
    clearTimeout(this.timer);
    this.rules = this.rulesNow;
    if (opening && textOf(this.program) === starter && !limit && !toys) {
      this.runner.enter(this.program);
      this.showPosition(opening, 0);
    } else {
      byId("game").classList.add("old");
      this.ask([], 0);
    }
  }

  private get rulesNow(): string {
    const { limit, toys } = readPrompt();
    return JSON.stringify([sourceOf(this.program), limit, toys]);
  }

  /** The board is not of the rules as they are now. */
  private get isOld(): boolean {
    return this.rules !== this.rulesNow || byId("game").classList.contains("old");
  }

  private turn(moves: string[], hints = 0): void {
    if (!this.isOld && !this.runner.isBusy) this.ask(moves, hints);
  }

  private ask(moves: string[], hints: number): void {
    this.runner.play(this.program, { moves, hints }, (result: Result) => {
      if (result.kind === "position") this.showPosition(result, hints);
      if (result.kind === "words") {
        byId("words").replaceChildren(wordsView(result));
        byId("words").scrollIntoView({ block: "nearest" });
      }
    });
  }

  private showPosition(position: Position, hints: number): void {
    const { steps, outcome, isOfToys } = position;
    this.moves = steps.slice(1).map(({ move }) => move);
    this.hints = hints;
    byId("game").hidden = false;
    byId("game").classList.remove("old");
    byId("words").replaceChildren();
    byId("undo").ariaDisabled = `${!this.moves.length}`;
    byId("coach").textContent = hints ? "Show the figures" : "Hint";
    byId("coach").ariaDisabled = `${Boolean(outcome) || hints > 1}`;
    byId("onward").hidden = !outcome;
    byId("to-ask").textContent = isOfToys ? "Ask who must return" : "Ask which moves are needed";
    byId("to-ask").onclick = () => this.leadOn("ask", isOfToys ? "back(who)" : "move");
    this.board.show(position);
  }
}
