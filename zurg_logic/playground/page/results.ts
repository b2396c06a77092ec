// How each kind of result looks.

import { byId, counted, element, withCode } from "./dom";
import type { Mark, Plan, Step, Trace, Verdicts, Words } from "./protocol";

const PAINTS: Record<string, string> = { 1: "bold", 2: "dim", 31: "bad", 32: "good" };
const MARKS: Record<string, [heading: string, tone: string]> = {
  pass: ["It passes.", "good"],
  "not-started": ["Not started: write your answer under “Exercise”.", "open"],
  unfinished: ["Not finished yet.", "open"],
  timeout: ["Cut off before it could be marked.", "bad"],
};

export function answerView(text: string, number: number): HTMLElement {
  const label = element("span", { className: "dim" }, `${number}`);
  return element("p", { className: "answer" }, label, element("code", {}, text));
}

/** As an image, in which no script can run, and as a list for where that would be too small. */
export function planView({ svg, words, steps }: Plan, number: number): HTMLElement {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const caption = element("figcaption", { className: "dim" }, `Plan ${number}`);
  const picture = element("img", { src, alt: words });
  return element("figure", { className: "plan" }, caption, picture, stepsView(steps));
}

function stepsView(steps: Step[]): HTMLElement {
  const row = ({ move, cost, total, state }: Step, n: number) =>
    element(
      "li",
      {},
      element("code", {}, n ? `${n}. ${move}` : move),
      element("span", { className: "dim" }, n > 0 && `+${cost} = ${total}`),
      element("pre", { className: state.includes("\n") ? "drawing" : "dim" }, state),
    );
  return element("ol", { className: "steps" }, ...steps.map(row));
}

export function factsView(file: string, goal: string, size: string, ask: () => void): HTMLElement {
  const card = messageView(`${file} gives this program \`${goal}\`, with ${size}.`, "good");
  card.append(element("button", { onclick: ask }, "Query it"));
  return card;
}

/** Lines as they are painted for a terminal. */
export function linesView(lines: string[]): HTMLElement {
  const painted = (part: string) => {
    const [, code = "", text] = /^\[(\d+)m([\s\S]*)/.exec(part) ?? [];
    return element("span", { className: PAINTS[code] ?? "" }, text ?? part);
  };
  const rows = lines.map((line) => element("div", {}, ...`[0m${line}`.split("\x1b").map(painted)));
  return element("div", { className: "lines" }, ...rows);
}

export function verdictsView({ sentence, names, rows, omitted }: Verdicts): HTMLElement {
  const headings = [...names, "verdict", "plans", "evidence"].map((t) => element("th", {}, t));
  const evidence = (label: string, plan: string | null) =>
    plan && element("details", {}, element("summary", {}, label), element("code", {}, plan));
  const lines = rows.map((row) => {
    const cells = [
      ...row.cells.map((cell) => [element("code", {}, cell)]),
      [element("span", { className: `verdict ${row.verdict}` }, row.verdict)],
      [row.plans],
      [
        row.because,
        evidence("that plan", row.otherwise),
        evidence("a plan with it", row.witness),
        evidence("a plan without", row.counterexample),
      ],
    ];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
  });
  return element(
    "div",
    { className: "verdicts" },
    element("p", { className: "bold" }, sentence),
    rows.length > 0 && element("table", {}, element("tr", {}, ...headings), ...lines),
    omitted > 0 && element("p", { className: "dim" }, `Not shown: ${counted(omitted, "row")}.`),
  );
}

export function markView(mark: Mark, title = ""): HTMLElement {
  const [heading, tone] = MARKS[mark.result] ?? ["Not right yet.", "bad"];
  const code = (text: string) => [element("code", {}, text)];
  const row = (label: string, text: string | null, view = withCode) =>
    text ? [element("dt", {}, label), element("dd", {}, ...view(text))] : [];
  const rows = [
    ...row("Given", mark.facts, code),
    ...row("Asked", mark.query, code),
    ...row("Fault", mark.message),
    ...mark.why.flatMap((line) => row("Why", line)),
    ...row("To do", mark.advice),
  ];
  return element(
    "div",
    { className: `card ${tone}` },
    element("strong", {}, title ? `${title}: ${heading}` : heading),
    rows.length > 0 && element("dl", {}, ...rows),
  );
}

export function messageView(text: string, tone: "good" | "bad" | "open"): HTMLElement {
  return element("div", { className: `card ${tone}` }, element("p", {}, ...withCode(text)));
}

export function wordsView({ tone, lines: [first = "", ...others], table }: Words): HTMLElement {
  const row = (cells: string[], n: number) =>
    element("tr", {}, ...cells.map((cell) => element(n ? "td" : "th", {}, cell)));
  return element(
    "div",
    { className: `card ${tone}` },
    element("strong", {}, first),
    others.length > 0 && element("p", {}, others.join(" ")),
    table && element("table", {}, ...table.map(row)),
  );
}

// Keys that are pressed in a frame do not reach the dialog around it.
const TELL_OF_ESCAPE = `<script>
addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage("Escape", "*"));
</script>`;

export function showTrace({ html, mayHaveMore }: Trace): void {
  const frame = element("iframe", { title: "The trace", srcdoc: html + TELL_OF_ESCAPE });
  frame.sandbox.add("allow-scripts"); // and no origin, so no way to the saved work
  frame.onload = () => frame.focus();
  const dialog = byId<HTMLDialogElement>("trace-dialog");
  window.onmessage = ({ source }) => source === frame.contentWindow && dialog.close();
  byId("trace-all").hidden = !mayHaveMore;
  dialog.querySelector("iframe")?.remove();
  dialog.append(frame);
  dialog.onclose = () => frame.remove();
  if (!dialog.open) dialog.showModal();
}
