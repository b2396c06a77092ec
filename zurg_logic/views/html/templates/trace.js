"use strict";
const $ = (id) => document.getElementById(id);
const { events, shared, excerpts } = JSON.parse($("search").textContent); // in the tree's order
const MOST_ON_PATH = 60, LONGEST_ON_PATH = 200;
const MEANING = {
  call: "A relation is called",
  clause: "A clause of conde is tried",
  rules: "The rules say which moves there are",
  answer: "The call has an answer",
  conditional: "The call has an answer, if the goals that still wait hold",
  fail: "The call has no answer",
  failed: "A goal fails, so this branch ends",
  waited: "A goal that was waiting for values fails",
  inner: "A goal makes a search of its own",
  table: "The table has this already",
  pass: "The call reads the table",
  stored: "A new answer goes into the table",
  round: "A new round starts",
  visit: "The search reaches a state",
  pruned: "This branch is pruned",
  arrived: "The goal is reached",
  found: "The query has an answer",
  end: "The end",
};

for (const event of events) {
  event.parent = events[event.parent];
  event.after = events[event.after]; // the event before it on its branch
  event.depth = event.parent ? event.parent.depth + 1 : 0;
  event.style = event.conditional ? "conditional" : event.kind;
  event.children = [];
  event.parent?.children.push(event);
}
const answers = events.filter((event) => event.kind === "found");

let folded; // the events whose children are hidden
let lines; // the events on show, in the tree's order
let steps; // the same, in time order
let current = events[0];
let selected; // the current event or, if that is hidden, the folded line that holds it
let path; // the current event's branch, latest first
let rowHeight; // in pixels

function setFolds(which) {
  folded = new Set(which);
  const shown = new Set([undefined]);
  lines = events.filter((e) => shown.has(e.parent) && !folded.has(e.parent) && shown.add(e));
  steps = [...lines].sort((a, b) => a.time - b.time);
  $("slider").max = steps.length - 1;
  measure();
  draw();
}

function toggle(event) {
  if (!folded.delete(event)) folded.add(event);
  setFolds(folded);
}

function measure() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  rowHeight = Math.round(rem * (matchMedia("(pointer: coarse)").matches ? 2 : 1.625));
  $("tree").style.setProperty("--row", `${rowHeight}px`);
  $("tree").style.height = `${lines.length * rowHeight}px`;
}

// How many steps have been taken, less one. The current event need not be among them.
function stepNumber() {
  return selected === current ? steps.indexOf(current) : steps.findLastIndex((e) => e.time <= current.time);
}
const nextStep = () => steps[stepNumber() + 1];
const previousStep = () => steps[stepNumber() - (selected === current)];
const nextAnswer = () => answers.find((event) => event.time > current.time);
const previousAnswer = () => answers.findLast((event) => event.time < current.time);

function select(event = current) {
  current = event;
  draw();
  const view = $("scroller"), top = lines.indexOf(selected) * rowHeight;
  if (top - rowHeight < view.scrollTop || top + 2 * rowHeight > view.scrollTop + view.clientHeight) {
    view.scrollTop = top - view.clientHeight / 2;
    drawTree();
  }
}

function draw() {
  selected = current;
  for (let e = current.parent; e; e = e.parent) if (folded.has(e)) selected = e;
  path = new Set();
  for (let e = current; e; e = e.after) path.add(e);
  $("slider").value = stepNumber();
  $("position").textContent = `Step ${stepNumber() + 1} of ${steps.length}`;
  $("back").disabled = !previousStep();
  $("next").disabled = !nextStep();
  $("previous").disabled = !previousAnswer();
  $("answer").disabled = !nextAnswer();
  $("now").className = document.body.dataset.kind = current.style;
  $("meaning").textContent = MEANING[current.waited ? "waited" : current.style];
  if (current.sum) $("meaning").append(`: ${current.sum}`);
  $("text").textContent = (current.kind === "fail" ? current.parent : current).text;
  drawTree();
  drawScene();
  drawBindings();
  drawPath();
  drawSource();
  $("path").scrollTop = $("path").scrollHeight;
}

// Text only ever enters the page here and through textContent, so it is never read as HTML.
function element(tag, className, ...contents) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...contents);
  return made;
}

// Only the lines in view are in the page, so that a long trace is as quick as a short one.
function drawTree() {
  const view = $("scroller"), first = Math.floor(view.scrollTop / rowHeight);
  const inView = lines.slice(first, first + Math.ceil(view.clientHeight / rowHeight) + 1);
  // Indents take at most a third of the width, so a deep line is still in sight.
  const most = Math.floor(view.clientWidth / 3 / parseFloat(getComputedStyle($("tree")).fontSize));
  const deepest = inView.includes(selected) ? [selected] : inView;
  const skipped = Math.max(0, ...deepest.map((event) => event.depth - most));
  $("tree").style.paddingTop = `${first * rowHeight}px`;
  $("tree").replaceChildren(...inView.map((event) => line(event, skipped)));
}

function line(event, skipped) {
  const closed = folded.has(event), branches = event.children.length > 0;
  const indent = element("span", "indent");
  indent.style.width = `${Math.max(0, event.depth - skipped)}em`;
  const arrow = element("span", "toggle", branches ? (closed ? "▸" : "▾") : "");
  const notes = [closed && branches && outcome(event), skipped && `depth ${event.depth}`];
  const note = element("span", "note", notes.filter(Boolean).join(", "));
  const text = element("span", "text", event.text);
  const row = element("div", `row ${event.style}`, indent, arrow, text, note);
  row.classList.toggle("future", event.time > current.time);
  row.classList.toggle("on-path", path.has(event));
  row.role = "treeitem";
  row.ariaLevel = event.depth + 1;
  row.ariaSelected = event === selected;
  if (branches) row.ariaExpanded = !closed;
  row.onclick = ({ target }) => (branches && target === arrow ? toggle(event) : select(event));
  return row;
}

function outcome({ kind, children }) {
  if (children.some((child) => child.kind === "fail")) return "fails";
  const wanted = kind === "rules" ? "call" : "answer";
  const count = children.filter((child) => child.kind === wanted).length;
  return count ? `${count} ${wanted}${count > 1 ? "s" : ""}` : "folded";
}

function drawScene() {
  const scene = shared[current.scene];
  $("drawing").textContent = typeof scene === "string" ? scene : "";
  $("scene").hidden = !Array.isArray(scene);
  if ($("scene").hidden) return;
  const [side, left, right] = scene;
  for (const [id, toys] of Object.entries({ left, right })) {
    const items = toys.map(([name, crossed]) => element("li", crossed ? "crossed" : "", name));
    $(id).querySelector("ul").replaceChildren(...items);
  }
  $(side).querySelector("h2").append($("flashlight"));
}

function drawSource() {
  const [excerpt, marked, pieces] = shared[current.mark] ?? [];
  const [file, first, texts = []] = excerpts[excerpt] ?? [];
  const items = texts.map((text, n) => {
    const [before, goal, after] = pieces[first + n - marked] ?? [];
    const item = element("li", "", ...(goal ? [before, element("mark", "", goal), after] : [text]));
    return Object.assign(item, { value: first + n });
  });
  $("place").textContent = file ? `${file}, line ${marked}` : "";
  $("source").replaceChildren(...items);
  if (file) $("source").scrollTop = items[marked - first].offsetTop - $("source").clientHeight / 3;
}

// At an answer, what differs from the call is new.
function drawBindings() {
  const atCall = current.kind === "answer" ? shared[current.parent?.bindings] : undefined;
  const items = (shared[current.bindings] ?? []).map(([name, value, isBound], n) => {
    if (!isBound) return element("li", "unbound", name === value ? `${name} = ?` : `${name} = ${value}`);
    return element("li", atCall && atCall[n]?.[1] !== value ? "new" : "", `${name} = ${value}`);
  });
  $("bindings").replaceChildren(...items);
}

function drawPath() {
  const items = [...path].slice(0, MOST_ON_PATH).reverse().map((event) => {
    const item = element("li", event.style, event.text.slice(0, LONGEST_ON_PATH));
    return Object.assign(item, { title: event.text, onclick: () => select(event) });
  });
  const more = path.size - items.length;
  $("path").replaceChildren(...(more ? [element("li", "", `… ${more} steps before`)] : []), ...items);
}

const buttons = {
  first: () => select(steps[0]),
  back: () => select(previousStep()),
  next: () => select(nextStep()),
  last: () => select(steps.at(-1)),
  previous: () => select(previousAnswer()),
  answer: () => select(nextAnswer()),
  unfold: () => (setFolds([]), select()),
  refold: () => (setFolds(events.filter((event) => event.folded)), select()),
};
const keys = {
  home: buttons.first,
  end: buttons.last,
  arrowleft: buttons.back,
  arrowright: buttons.next,
  arrowup: () => select(lines[lines.indexOf(selected) - 1]),
  arrowdown: () => select(lines[lines.indexOf(selected) + 1]),
  p: buttons.previous,
  n: buttons.answer,
  f: () => toggle(selected),
};

for (const [id, action] of Object.entries(buttons)) $(id).onclick = action;
$("slider").oninput = () => select(steps[$("slider").value]);
$("scroller").onscroll = drawTree;
document.onkeydown = (press) => {
  const action = keys[press.key.toLowerCase()];
  if (!action || press.altKey || press.ctrlKey || press.metaKey) return;
  press.preventDefault();
  action();
};
document.querySelector("main").classList.toggle("puzzle", events.some((event) => "scene" in event));
buttons.refold();
new ResizeObserver(() => (measure(), select())).observe($("scroller"));
