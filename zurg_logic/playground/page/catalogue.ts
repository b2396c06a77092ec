// The examples and lessons, as ../shelves.py lists them.

import type { Files, Position, Prompt } from "./protocol";

export interface Program {
  /** The key of its saved work. On a shelf, it is also its address after the "#". */
  id: string;
  file: string;
  title: string;
  starter: string;
  suggestions: Prompt[];
  story?: string;
  /** Its game's, as it is given, to be looked at while Python loads. */
  opening?: Position;
  /** The course whose helper files it may import. */
  course: string;
  /** A program from a link is on no shelf, and brings what it imports and its facts. */
  shelf?: Shelf;
  brought?: Files;
  lesson?: Lesson;
}

interface Lesson {
  number: number;
  /** This and the hints are HTML, from ../prose.py. */
  html: string;
  hints: string[];
  solution: string;
  teacherMayAskMore: boolean;
}

export interface Shelf {
  name: string;
  title: string;
  entries: Program[];
  /** What else `zurg learn start` writes, by name. */
  otherFiles: Files;
}

export async function loadShelves(assets: string): Promise<Shelf[]> {
  const shelves: Shelf[] = await (await fetch(`${assets}catalogue.json`)).json();
  for (const shelf of shelves) {
    for (const entry of shelf.entries) {
      const id = [shelf.name, entry.file.replace(/\.py$/, "")].map(encodeURIComponent).join("/");
      Object.assign(entry, { id, shelf, course: shelf.name });
    }
  }
  return shelves;
}
