// How a game looks: toys to pick on two banks, or a drawing with a button for each move.

import { byId, element } from "./dom";
import type { Bank, Position, Step, Toy } from "./protocol";

const HUES = [135, 42, 178, 340, 265, 15, 210, 80];
const CROSSING = { duration: 700, easing: "ease-in-out" };
const board = byId("board");

export class Board {
  /** All are on one bank. */
  private picked: Toy[] = [];
  private from?: Bank;

  constructor(private readonly play: (move: string) => void) {
    byId("send").onclick = () => {
      const terms = this.picked.map(({ term }) => term);
      if (terms.length) play(`${this.from?.way}(${terms.join(", ")})`);
    };
  }

  show(position: Position): void {
    const { story, clock, steps, banks, outcome } = position;
    const focused = document.activeElement;
    const wasMoving = board.contains(focused) || focused === byId("send");
    const places = placesOfToys();
    this.picked = [];
    byId("tale").textContent = story;
    byId("clock").textContent = clock;
    byId("history").replaceChildren(...steps.slice(1).map(stepView));
    byId("send").hidden = !banks || Boolean(outcome);
    showBattery(position);
    board.replaceChildren(banks ? this.scene(banks, outcome) : this.choices(position));
    this.showPicked();
    walkFrom(places);
    if (wasMoving) {
      const next = board.querySelector<HTMLElement>(".lit :enabled, .choices button");
      (next ?? byId("again")).focus({ preventScroll: true });
    }
  }

  private scene(banks: Bank[], outcome: Position["outcome"]): HTMLElement {
    const [left, right] = banks.map((bank) => {
      const ariaLabel = `The ${bank.side} bank${bank.hasLight ? ", with the flashlight" : ""}`;
      const className = `bank ${bank.side}${bank.hasLight ? " lit" : ""}`;
      const light = bank.hasLight && element("span", { className: "flashlight" });
      const toys = bank.toys.map((toy) => this.toy(toy, bank, Boolean(outcome)));
      return element("div", { className, role: "group", ariaLabel }, light, ...toys);
    });
    const bridge = element("div", { className: "bridge" });
    return element("div", { className: `scene ${outcome ?? ""}` }, left, bridge, right);
  }

  private toy(toy: Toy, bank: Bank, disabled: boolean): HTMLElement {
    const onclick = () => {
      const others = this.from === bank ? this.picked.filter((each) => each !== toy) : [];
      const picked = this.picked.includes(toy) ? others : [...others, toy];
      this.picked = bank.toys.filter((each) => picked.includes(each));
      this.from = bank;
      this.showPicked();
    };
    const button = element(
      "button",
      { type: "button", className: "toy", value: toy.name, disabled, onclick },
      element("span", { className: "figure" }),
      element("b", {}, toy.name),
      toy.pace && element("small", {}, `${toy.pace} min`),
    );
    button.style.setProperty("--hue", `${HUES[toy.number % HUES.length]}`);
    return button;
  }

  private showPicked(): void {
    const names = this.picked.map(({ name }) => name);
    for (const button of toyButtons()) button.ariaPressed = `${names.includes(button.value)}`;
    const who = new Intl.ListFormat("en-GB").format(names);
    const order = this.from?.side === "left" ? `Send ${who} across →` : `← Send ${who} back`;
    byId("send").textContent = names.length ? order : "Pick who walks";
    byId("send").ariaDisabled = `${!names.length}`;
  }

  private choices({ steps, choices, hasMore }: Position): HTMLElement {
    const buttons = choices.map(({ move, cost }) =>
      element(
        "button",
        { type: "button", onclick: () => this.play(move) },
        element("code", {}, move),
        element("small", { className: "dim" }, ` +${cost}`),
      ),
    );
    const state = steps.at(-1)?.state ?? "";
    const className = state.includes("\n") ? "drawing" : "drawing one-line";
    return element(
      "div",
      {},
      element("pre", { className, role: "status" }, state),
      element("div", { className: "choices", role: "group", ariaLabel: "Moves" }, ...buttons),
      hasMore && element("p", { className: "dim" }, `Only the first ${buttons.length} are shown.`),
    );
  }
}

function stepView({ move, cost }: Step): HTMLElement {
  const takes = element("span", { className: "dim" }, ` +${cost}`);
  return element("li", {}, element("code", {}, move), takes);
}

function showBattery({ shares }: Position): void {
  const left = 1 - (shares ?? []).reduce((sum, share) => sum + share, 0);
  byId("battery").hidden = !shares;
  byId("battery").className = left > 0.25 ? "good" : "bad";
  byId("battery").style.setProperty("--left", `${Math.max(0, left) * 100}%`);
}

const toyButtons = () => [...board.querySelectorAll<HTMLButtonElement>(".toy")];

function placesOfToys(): Map<string, { x: number; y: number }> {
  return new Map(toyButtons().map((toy) => [toy.value, { x: toy.offsetLeft, y: toy.offsetTop }]));
}

/** Each toy is already where it is going, and only seems to walk there. */
function walkFrom(places: ReturnType<typeof placesOfToys>): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const toy of toyButtons()) {
    const from = places.get(toy.value);
    const [x, y] = from ? [from.x - toy.offsetLeft, from.y - toy.offsetTop] : [0, 0];
    if (x || y) toy.animate({ translate: [`${x}px ${y}px`, "0 0"] }, CROSSING);
  }
}
