// A student's work, in the browser's localStorage, which no worker can reach.

import type { Program } from "./catalogue";
import { notify } from "./dom";
import type { Files, Prompt } from "./protocol";

interface Work {
  /** Absent until the starter is changed, so that a teacher's corrections still arrive. */
  text?: string;
  /** The text that last passed the check. */
  passed?: string;
  /** The text came from a file, and has had no check since. */
  isUnchecked?: boolean;
  /** The text that was last downloaded, or opened from a file. */
  onDisk?: string;
  /** When the text or the facts last changed. Formats 1 and 2 did not keep it. */
  changedAt?: number;
  /** Absent until a file of facts is added or removed. */
  facts?: Files;
  hints?: number;
  prompt?: Prompt & { format?: number };
}

/** Of saved questions and of links. The first two formats have no such number. */
export const FORMAT = 3;
const OPENING_TEXT = /^(?:\s*#.*\n)*\s*r?("""|''')[\s\S]*?\1/;
// Playgrounds on one host keep their work apart.
const PREFIX = `zurg ${new URL(".", location.href).pathname} `;
const unsaved = new Map<string, Work>();
let hasAskedToKeep = false;

export function workOn(id: string): Work {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}");
  } catch {
    return {};
  }
}

export function save(id: string, change: Work): void {
  const work = { ...workOn(id), ...change };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(work));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, work);
    notify("This browser cannot save your work. Press Download before you leave.");
  }
}

export function forget(id: string): void {
  unsaved.delete(id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Storage is turned off, so the work was never there.
  }
}

/** Before format 3, Toys always took the place of the puzzle's own. */
export function upgraded({ format, ...prompt }: NonNullable<Work["prompt"]>): Prompt {
  return format || !prompt.toys.trim() ? prompt : { ...prompt, toys: `only ${prompt.toys}` };
}

export function textOf(program: Program): string {
  return workOn(program.id).text ?? program.starter;
}

export function saveText(program: Program, text: string): void {
  save(program.id, { text: text === program.starter ? undefined : text, changedAt: Date.now() });
  // A browser may clear a site's storage unless it is asked not to. Plain http cannot ask.
  if (!hasAskedToKeep) navigator.storage?.persist?.();
  hasAskedToKeep = true;
}

export function isOnlyInBrowser(id: string): boolean {
  const { text, onDisk } = workOn(id);
  return text !== undefined && text !== onDisk;
}

export function awaitsCheck(program: Program): boolean {
  const { isUnchecked } = workOn(program.id);
  return Boolean(program.lesson && isUnchecked) && progressOn(program) === "started";
}

export function progressOn(program: Program): "passed" | "started" | "new" {
  const { text, passed } = workOn(program.id);
  if (text === undefined || isUntouched(program, text)) return "new";
  return text === passed ? "passed" : "started";
}

/** A lesson's opening text may have been reworded since it was downloaded. */
export function isUntouched({ lesson, starter }: Program, text: string): boolean {
  const code = (source: string) => (lesson ? source.replace(OPENING_TEXT, "").trim() : source);
  return code(text) === code(starter);
}

export function isEdited(id: string): boolean {
  const { text, facts } = workOn(id);
  return text !== undefined || facts !== undefined;
}

export function editedIds(): string[] {
  const ids = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) ids.add(key.slice(PREFIX.length));
    }
  } catch {
    // Storage is turned off, which `save` has said.
  }
  return [...ids].filter(isEdited);
}
