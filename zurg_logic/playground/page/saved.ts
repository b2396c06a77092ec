// A student's work, in the browser's localStorage, which no worker can reach.

import type { Program } from "./catalogue";
import { notify } from "./dom";
import type { Prompt } from "./protocol";

interface Work {
  /** Absent until the starter is changed, so that a teacher's corrections still arrive. */
  text?: string;
  /** The text that last passed the check. */
  passed?: string;
  /** The text came from a file, and has had no check since. */
  isUnchecked?: boolean;
  /** The text that was last downloaded, or opened from a file. */
  onDisk?: string;
  hints?: number;
  prompt?: Prompt;
}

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

export function textOf(program: Program): string {
  return workOn(program.id).text ?? program.starter;
}

export function saveText(program: Program, text: string): void {
  save(program.id, { text: text === program.starter ? undefined : text });
  // A browser may clear a site's storage unless it is asked not to. Plain http cannot ask.
  if (!hasAskedToKeep) navigator.storage?.persist?.();
  hasAskedToKeep = true;
}

export function isOnlyInBrowser(id: string): boolean {
  const { text, onDisk } = workOn(id);
  return text !== undefined && text !== onDisk;
}

export function awaitsCheck({ id, lesson }: Program): boolean {
  const { text, passed, isUnchecked } = workOn(id);
  return Boolean(lesson && isUnchecked) && text !== undefined && text !== passed;
}

export function progressOn(program: Program): "passed" | "started" | "new" {
  const { text, passed } = workOn(program.id);
  return text === undefined ? "new" : text === passed ? "passed" : "started";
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
  return [...ids].filter((id) => workOn(id).text !== undefined);
}
