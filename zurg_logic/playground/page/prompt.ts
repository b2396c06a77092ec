// The form in which a question is put, and the suggestions under it.

import type { Program } from "./catalogue";
import { byId, element } from "./dom";
import type { Prompt } from "./protocol";
import { save, textOf, workOn } from "./saved";

const RUN_FILE: Prompt = { command: "python", text: "", limit: "", toys: "" };
const PLACEHOLDERS: Partial<Record<Prompt["command"], string>> = {
  ask: "A move, such as back(who), or goals about plan",
  query: "Goals, such as membero(x, [1, 2])",
  why: "Goals to prove, or to see fail",
  python: "Empty runs the file. Or type a >>> line",
};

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
  const suggestions = [...program.suggestions, ...(hasMain ? [RUN_FILE] : [])];
  const remember = () => {
    save(program.id, { prompt: promptOf((name) => field(name).value) });
    onChange();
  };
  const chip = (prompt: Prompt) => {
    const onclick = () => {
      fill(prompt, program);
      remember();
      run();
    };
    return element("button", { type: "button", onclick }, label(prompt));
  };
  // A link's code runs only by the Run button, with its question in plain sight.
  byId("suggestions").replaceChildren(...(program.shelf ? suggestions.map(chip) : []));
  fillAsSaved(program);
  form.oninput = () => {
    fitPrompt(textOf(program));
    remember();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
}

export function resetPrompt(program: Program): void {
  save(program.id, { prompt: undefined });
  fillAsSaved(program);
}

function fillAsSaved(program: Program): void {
  fill(workOn(program.id).prompt ?? program.suggestions[0] ?? RUN_FILE, program);
}

function label({ command, text, limit, toys }: Prompt): string {
  if (command === "python") return "run the file";
  const settings = [limit && `limit ${limit}`, toys && `toys ${toys}`].filter(Boolean);
  return [`${command} ${text}`.trim(), ...settings].join(" · ");
}

function fill(prompt: Prompt, program: Program): void {
  for (const name of ["command", "text", "limit", "toys"] as const)
    field(name).value = prompt[name];
  fitPrompt(textOf(program));
}

/** Offer only the fields that the command and the source can use. */
export function fitPrompt(source: string): void {
  const { command } = readPrompt();
  field("text").placeholder = PLACEHOLDERS[command] ?? "";
  field("text").disabled = command === "solve";
  for (const [name, use] of [
    ["limit", /starto|escapeo/],
    ["toys", /\(puzzle\b/],
  ] as const) {
    field(name).disabled = command === "python" || !(field(name).value || use.test(source));
  }
}
