// The pane beside a lesson's editor: progress, the text, helper files and hints.

import type { Program } from "./catalogue";
import { byId, element } from "./dom";
import { awaitsCheck, progressOn, save, workOn } from "./saved";

export function showLesson(program: Program): void {
  const { lesson } = program;
  document.body.classList.toggle("is-lesson", Boolean(lesson));
  byId("next-lesson").hidden = true;
  if (!lesson) return;
  byId("lesson-title").textContent = `${lesson.number}. ${program.title}`;
  byId("lesson-text").innerHTML = lesson.html;
  showHelpers(program);
  byId("lesson").scrollTop = 0;
  byId("hint").onclick = ({ detail: clicks }) => {
    if (clicks > 1) return;
    const taken = workOn(program.id).hints ?? 0;
    if (taken >= lesson.hints.length && !confirm("Show the solution?")) return;
    save(program.id, { hints: taken + 1 });
    showHints(program);
    byId("hints").lastElementChild?.scrollIntoView({ block: "nearest" });
  };
  showHints(program);
  showProgress(program);
}

export function showProgress(current: Program): void {
  if (!current.lesson) return;
  const lessons = current.shelf?.entries ?? [];
  const step = (each: Program) => {
    const progress = progressOn(each);
    const title = `${each.lesson?.number}. ${each.title} (${progress})`;
    const ariaCurrent = each === current ? "page" : null;
    const link = { href: `#${each.id}`, className: progress, title, ariaLabel: title, ariaCurrent };
    return element("a", link, progress === "passed" ? "✓" : `${each.lesson?.number}`);
  };
  byId("steps").replaceChildren(...lessons.map(step));
  byId("score").textContent = `${current.shelf?.title}: ${score(lessons)}`;
  const next = lessons[lessons.indexOf(current) + 1];
  const onward = byId<HTMLAnchorElement>("next-lesson");
  onward.hidden = !next || progressOn(current) !== "passed";
  onward.href = `#${next?.id}`;
}

export function score(lessons: Program[]): string {
  const passed = lessons.filter((each) => progressOn(each) === "passed");
  const unchecked = lessons.filter(awaitsCheck).length;
  const rest = unchecked ? `, ${unchecked} not checked yet` : "";
  return `passed ${passed.length} of ${lessons.length}${rest}`;
}

function showHelpers({ shelf }: Program): void {
  const helpers = Object.entries(shelf?.otherFiles ?? {}).filter(([name]) => name.endsWith(".py"));
  const view = ([name, text]: [string, string]) =>
    element(
      "details",
      {},
      element("summary", {}, `Helper file: ${name}`),
      element("pre", {}, text),
    );
  byId("helpers").replaceChildren(...helpers.map(view));
}

function showHints({ id, lesson }: Program): void {
  const { hints = [], solution = "" } = lesson ?? {};
  const card = (title: string, ...body: HTMLElement[]) =>
    element("div", { className: "card open" }, element("strong", {}, title), ...body);
  const all = hints.map((innerHTML, n) => card(`Hint ${n + 1}`, element("div", { innerHTML })));
  if (solution) all.push(card("One solution", element("pre", {}, solution)));
  const taken = workOn(id).hints ?? 0;
  byId("hints").replaceChildren(...all.slice(0, taken));
  byId("hint").hidden = taken >= all.length;
  byId("hint").textContent = taken < hints.length ? "Hint" : "Solution";
}
