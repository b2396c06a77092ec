// What the page and the worker say to each other. The Python side is in ../session.py.

export const COMMANDS = ["play", "solve", "ask", "query", "why", "python"] as const;

/** What the form above the results holds. */
export interface Prompt {
  command: (typeof COMMANDS)[number];
  text: string;
  limit: string;
  toys: string;
}

/** Texts, by the names of their files. */
export type Files = Record<string, string>;

export interface Request extends Omit<Prompt, "command"> {
  command: Prompt["command"] | "trace" | "check" | "facts";
  file: string;
  source: string;
  files: Files;
  course: string;
  answers?: number;
  steps?: number;
  moves?: string[];
  hints?: number;
}

export interface Job {
  request: Request | { more: number };
  /** A blob's address, which the page revokes to stop a search. See `isStopped` in worker.ts. */
  permit: string;
}

export interface Verdicts {
  kind: "verdicts";
  sentence: string;
  names: string[];
  rows: {
    cells: string[];
    verdict: "must" | "may" | "never";
    plans: string;
    because: string;
    otherwise: string | null;
    witness: string | null;
    counterexample: string | null;
  }[];
  omitted: number;
}

export interface Plan {
  kind: "plan";
  svg: string;
  words: string;
  steps: Step[];
}

/** A move and the state that it leads to. A plan's first is its start. */
export interface Step {
  move: string;
  cost: string;
  total: string;
  state: string;
}

/** Where a game stands. It has either banks of toys, or moves to choose from. */
export interface Position {
  kind: "position";
  story: string;
  steps: Step[];
  clock: string;
  /** How much of the limit each move has used. */
  shares: number[] | null;
  banks: Bank[] | null;
  choices: { move: string; cost: string }[];
  hasMore: boolean;
  /** Whether toys have walked, even if no banks are shown. */
  isOfToys: boolean;
  outcome: "won" | "lost" | null;
}

export interface Bank {
  side: string;
  /** The name of a move that leaves it. */
  way: string;
  toys: Toy[];
  hasLight: boolean;
}

export interface Toy {
  name: string;
  /** The name as a move has it. */
  term: string;
  number: number;
  pace: string | null;
}

/** A hint, a refusal, or how a game ended. */
export interface Words {
  kind: "words";
  tone: "good" | "bad" | "open";
  lines: string[];
  table?: string[][];
}

export interface Trace {
  kind: "trace";
  html: string;
  mayHaveMore: boolean;
}

export interface Mark {
  result: string;
  message: string | null;
  query: string | null;
  facts: string | null;
  why: string[];
  advice: string | null;
}

/** Users' code can send any of these, so none of it is ever put into the page as markup. */
export type Result =
  | { kind: "answer"; text: string }
  | Plan
  | { kind: "lines"; lines: string[] }
  | { kind: "printed"; text: string }
  | Trace
  | Position
  | Words
  | { kind: "facts"; goal: string; size: string }
  | { kind: "progress"; ticks: number }
  | { kind: "mark" | "mark-if-stopped"; mark: Mark }
  | Verdicts;

export interface End {
  kind: "end";
  status: "more" | "done" | "cut-off" | "error";
  text?: string;
}

export type Health =
  { kind: "loading"; share: number } | { kind: "ready" } | { kind: "broken"; text: string };
