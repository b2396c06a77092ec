// What the page and the worker say to each other. The Python side is in ../session.py.

export const COMMANDS = ["solve", "ask", "query", "why", "python"] as const;

/** What the form above the results holds. */
export interface Prompt {
  command: (typeof COMMANDS)[number];
  text: string;
  limit: string;
  toys: string;
}

export interface Request extends Omit<Prompt, "command"> {
  command: Prompt["command"] | "trace" | "check";
  file: string;
  source: string;
  course: string;
  answers?: number;
  steps?: number;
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
  /** A heading and a table, as for a terminal. */
  lines: string[];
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
  | { kind: "trace"; html: string }
  | { kind: "progress"; steps: number }
  | { kind: "mark" | "mark-if-stopped"; mark: Mark }
  | Verdicts;

export interface End {
  kind: "end";
  status: "more" | "done" | "cut-off" | "error";
  text?: string;
}

export type Health =
  { kind: "loading"; share: number } | { kind: "ready" } | { kind: "broken"; text: string };
