"use strict";
const $ = (id) => document.getElementById(id);
const { events, scenes } = JSON.parse($("search").textContent); // events are in the tree's order
const ROW = 24, INDENT = 16; // pixels, as in trace.css
const MOST_INDENTS = 24, MOST_ANCESTORS = 12;
const MEANING = {
  call: "A relation is called",
  rules: "The rules say which moves there are",
  answer: "The call has an answer",
  fail: "The call has no answer",
  table: "The table has this already",
  round: "A new round starts",
  visit: "The search reaches a state",
  pruned: "This branch is pruned",
  arrived: "The goal is reached",
};

for (const event of events) {
  event.parent = events[event.parent];
  event.depth = event.parent ? event.parent.depth + 1 : 0;
  event.children = [];
  event.parent?.children.push(event);
}

let folded; // the events whose children are hidden
let lines; // the events on show, in the tree's order
let steps; // the same, in time order
let current = events[0];

function setFolds(which) {
  folded = new Set(which);
  const shown = new Set([undefined]);
  lines = events.filter((e) => shown.has(e.parent) && !folded.has(e.parent) && shown.add(e));
  steps = [...lines].sort((a, b) => a.time - b.time);
  while (!shown.has(current)) current = current.parent;
  $("tree").style.height = `${lines.length * ROW}px`;
  $("slider").max = steps.length - 1;
  select(current);
}

function toggle(event) {
  current = event;
  if (!folded.delete(event)) folded.add(event);
  setFolds(folded);
}

function select(event = current) {
  current = event;
  const step = steps.indexOf(current);
  const top = lines.indexOf(current) * ROW;
  const view = $("scroller");
  if (top - ROW < view.scrollTop || top + 2 * ROW > view.scrollTop + view.clientHeight) {
    view.scrollTop = top - view.clientHeight / 2;
  }
  $("slider").value = step;
  $("position").textContent = `Step ${step + 1} of ${steps.length}`;
  $("answer").disabled = !nextAnswer();
  $("now").className = current.kind;
  $("meaning").textContent = MEANING[current.kind];
  $("text").textContent = (current.kind === "fail" ? current.parent : current).text;
  drawTree();
  drawScene();
  drawPath();
}

// The next answer to one of the query's own goals.
function nextAnswer() {
  return steps.find((e) => e.time > current.time && e.kind === "answer" && e.depth === 1);
}

// Text only ever enters the page here and through textContent, so it is never read as HTML.
function element(tag, className, ...contents) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...contents);
  return made;
}

// Only the lines in view are in the page, so that a long trace is as quick as a short one.
function drawTree() {
  const first = Math.floor($("scroller").scrollTop / ROW);
  const inView = lines.slice(first, first + Math.ceil($("scroller").clientHeight / ROW) + 1);
  const skipped = Math.max(0, ...inView.map((event) => event.depth - MOST_INDENTS));
  $("tree").style.paddingTop = `${first * ROW}px`;
  $("tree").replaceChildren(...inView.map((event) => line(event, skipped)));
}

function line(event, skipped) {
  const closed = folded.has(event), branches = event.children.length > 0;
  const indent = element("span", "indent");
  indent.style.width = `${Math.max(0, event.depth - skipped) * INDENT}px`;
  const arrow = element("span", "toggle", branches ? (closed ? "▸" : "▾") : "");
  const notes = [closed && branches && outcome(event), skipped && `depth ${event.depth}`];
  const note = element("span", "note", notes.filter(Boolean).join(", "));
  const text = element("span", "text", event.text);
  const row = element("div", `row ${event.kind}`, indent, arrow, text, note);
  row.classList.toggle("future", event.time > current.time);
  row.role = "treeitem";
  row.ariaLevel = event.depth + 1;
  row.ariaSelected = event === current;
  if (branches) row.ariaExpanded = !closed;
  row.onclick = (click) => (click.target === arrow ? toggle(event) : select(event));
  return row;
}

function outcome({ kind, children }) {
  if (children.some((child) => child.kind === "fail")) return "fails";
  const wanted = kind === "rules" ? "call" : "answer";
  const count = children.filter((child) => child.kind === wanted).length;
  return count ? `${count} ${wanted}${count > 1 ? "s" : ""}` : "folded";
}

function drawScene() {
  const [side, left, right] = scenes[current.scene] ?? [];
  $("scene").hidden = !side;
  if (!side) return;
  for (const [id, toys] of Object.entries({ left, right })) {
    const items = toys.map(([name, crossed]) => element("li", crossed ? "crossed" : "", name));
    $(id).querySelector("ul").replaceChildren(...items);
  }
  $(side).querySelector("h2").append($("flashlight"));
  $("scene").dataset.kind = current.kind;
}

function drawPath() {
  const items = [];
  for (let event = current; event && items.length < MOST_ANCESTORS; event = event.parent) {
    const item = element("li", event.kind, event.text);
    items.unshift(Object.assign(item, { title: event.text, onclick: select.bind(null, event) }));
  }
  const above = current.depth + 1 - items.length;
  $("path").replaceChildren(above ? `… ${above} more above` : "", ...items);
}

const move = (order, by) => select(order[order.indexOf(current) + by]);
const buttons = {
  first: () => select(steps[0]),
  back: () => move(steps, -1),
  next: () => move(steps, 1),
  answer: () => select(nextAnswer()),
  last: () => select(steps.at(-1)),
  unfold: () => setFolds([]),
  refold: () => setFolds(events.filter((event) => event.folded)),
};
const keys = {
  home: buttons.first,
  end: buttons.last,
  arrowleft: buttons.back,
  arrowright: buttons.next,
  arrowup: () => move(lines, -1),
  arrowdown: () => move(lines, 1),
  f: () => toggle(current),
};

for (const [id, action] of Object.entries(buttons)) $(id).onclick = action;
$("slider").oninput = () => select(steps[$("slider").value]);
$("scroller").onscroll = window.onresize = drawTree;
document.onkeydown = (press) => {
  const action = keys[press.key.toLowerCase()];
  if (!action || press.altKey || press.ctrlKey || press.metaKey) return;
  press.preventDefault();
  action();
};
buttons.refold();
