// The form in which a question is put, and the suggestions under it.

import type { Program } from "./catalogue";
import { byId, element } from "./dom";
import { isClauses } from "./files";
import type { Prompt } from "./protocol";
import { FORMAT, save, textOf, upgraded, workOn } from "./saved";

const RUN_FILE: Prompt = { command: "python", text: "", limit: "", toys: "" };
const PURPOSES: Record<Prompt["command"], string> = {
  play: "Starts a game by this program's rules",
  solve: "Finds the plans, quickest first",
  ask: "A move, such as back(who), or goals about plan",
  query: "Goals, such as membero(x, [1, 2])",
  why: "Goals to prove, or to see fail",
  python: "Empty runs the file. Or type a >>> line",
};

const TRANSLATES = "Empty shows these rules as Python. Or type a >>> line";

const form = byId<HTMLFormElement>("prompt");
const field = (name: keyof Prompt) => form.elements.namedItem(name) as HTMLInputElement;

/** What Run asks. A field that the command does not use keeps its text, but is left out. */
export function readPrompt(): Prompt {
  return promptOf((name) => (field(name).disabled ? "" : field(name).value.trim()));
}

function promptOf(read: (name: keyof Prompt) => string): Prompt {
  const command = field("command").value as Prompt["command"];
  return { command, text: read("text"), limit: read("limit"), toys: read("toys") };
}

export function showPrompt(program: Program, run: () => void, onChange: () => void): void {
  const hasMain = /^(if __name__|print\()/m.test(program.starter) && program.shelf;
  const suggestions = [
    ...program.suggestions,
    ...(hasMain || isClauses(program.file) ? [RUN_FILE] : []),
  ];
  const remember = () => {
    save(program.id, { prompt: { ...promptOf((name) => field(name).value), format: FORMAT } });
    onChange();
  };
  const chip = (prompt: Prompt) => {
    const onclick = () => {
      fill(prompt, program);
      remember();
      run();
    };
    return element("button", { type: "button", onclick }, label(prompt, program));
  };
  // A link's code runs only by the Run button, with its question in plain sight.
  byId("suggestions").replaceChildren(...(program.shelf ? suggestions.map(chip) : []));
  const isGame = Boolean(program.story) || firstPrompt(program).command === "play";
  document.body.classList.toggle("is-game", isGame);
  fillAsSaved(program);
  form.oninput = () => {
    fitPrompt(program);
    remember();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
}

/** As if the user had typed it. Nothing is run. */
export function propose(command: Prompt["command"], text = field("text").value): void {
  field("command").value = command;
  field("text").value = text;
  form.dispatchEvent(new Event("input"));
  byId("run").focus();
}

export function resetPrompt(program: Program): void {
  save(program.id, { prompt: undefined });
  fillAsSaved(program);
}

function fillAsSaved(program: Program): void {
  const { prompt } = workOn(program.id);
  fill(prompt ? upgraded(prompt) : firstPrompt(program), program);
}

/** An example that is a puzzle is played before it is solved. */
function firstPrompt({ shelf, lesson, suggestions: [first = RUN_FILE] }: Program): Prompt {
  return shelf && !lesson && first.command === "solve" ? { ...first, command: "play" } : first;
}

function label({ command, text, limit, toys }: Prompt, { file }: Program): string {
  if (command === "python") return isClauses(file) ? "show as Python" : "run the file";
  const settings = [limit && `limit ${limit}`, toys && `toys ${toys}`].filter(Boolean);
  return [`${command} ${text}`.trim(), ...settings].join(" · ");
}

function fill(prompt: Prompt, program: Program): void {
  for (const name of ["command", "text", "limit", "toys"] as const)
    field(name).value = prompt[name];
  fitPrompt(program);
}

/** Offer only the fields that the command and the source can use. */
export function fitPrompt(program: Program): void {
  const source = textOf(program);
  const { command } = readPrompt();
  const translates = command === "python" && isClauses(program.file);
  field("text").placeholder = translates ? TRANSLATES : PURPOSES[command];
  field("text").disabled = command === "solve" || command === "play";
  byId("purpose").textContent = PURPOSES[command];
  document.body.classList.toggle("is-play", command === "play");
  for (const [name, use] of [
    ["limit", /starto|escapeo/],
    ["toys", /\(puzzle\b/],
  ] as const) {
    field(name).disabled = command === "python" || !(field(name).value || use.test(source));
  }
}
