// The files that go with a program: those that it imports, and its facts.

import type { Program } from "./catalogue";
import { byId, element } from "./dom";
import type { Files } from "./protocol";
import { save, textOf, workOn } from "./saved";

export const isClauses = (name: string) => name.endsWith(".zurg");
export const isData = (name: string) => /\.(csv|tsv|json|jsonl|ndjson)$/i.test(name);

/** As they are now. A link holds these too, so that it runs as it did for its sender. */
export function filesFor(program: Program): Files {
  const others = program.shelf?.entries.filter((each) => each !== program) ?? [];
  const beside = Object.fromEntries(others.map((each) => [each.file, textOf(each)]));
  return { ...imported(textOf(program), program.brought ?? beside), ...factsOf(program) };
}

/** It changes whenever the program or one of its files does. */
export function sourceOf(program: Program): string {
  return JSON.stringify([textOf(program), filesFor(program)]);
}

/** The programs that the source imports or names in quotes, itself or through another. */
export function imported(source: string, files: Files): Files {
  const found: Files = {};
  const sources = [source];
  for (const each of sources) {
    const words = (each.match(/\b(from|import)[ \t].*/g) ?? []).join(" ").split(/[\s,.;]+/);
    for (const [name, text] of Object.entries(files)) {
      const isQuoted = each.includes(`"${name}"`) || each.includes(`'${name}'`);
      const isUsed = isQuoted || words.includes(name.replace(/\.py$/, ""));
      if (!isUsed || isData(name) || name in found) continue;
      found[name] = text;
      sources.push(text);
    }
  }
  return found;
}

export function factsOf({ id, brought = {} }: Program): Files {
  return workOn(id).facts ?? only(brought, isData);
}

export function saveFacts({ id }: Program, facts: Files): void {
  save(id, { facts, changedAt: Date.now() });
}

export function only(files: Files, isWanted: (name: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([name]) => isWanted(name)));
}

export function showFacts(program: Program, show: (file: string) => void, onChange: () => void) {
  const chip = (file: string) => {
    const remove = () => {
      if (!confirm(`Take ${file} away from this program?`)) return;
      const others = only(factsOf(program), (name) => name !== file);
      saveFacts(program, others);
      onChange();
    };
    return element(
      "span",
      {},
      element("button", { type: "button", onclick: () => show(file) }, file),
      element("button", { type: "button", onclick: remove, ariaLabel: `Remove ${file}` }, "×"),
    );
  };
  byId("facts").replaceChildren(...Object.keys(factsOf(program)).map(chip));
}
