// Start here: which program is open, and what the buttons do to it.

import { loadShelves, type Program, type Shelf } from "./catalogue";
import { byId, notify } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine";
import { filesFor, showFacts } from "./files";
import * as folders from "./folders";
import { Game } from "./game";
import { showLesson, showProgress } from "./lesson";
import {
  addressOf,
  LINK,
  linkedProgram,
  linkId,
  MY,
  newCopyOf,
  originalOf,
  savedCopies,
} from "./links";
import { dateOf, showMenu, showUndownloaded } from "./menu";
import { fitPrompt, propose, readPrompt, resetPrompt, showPrompt } from "./prompt";
import type { Health } from "./protocol";
import { Runner } from "./runner";
import { awaitsCheck, isEdited, saveText, textOf } from "./saved";

const assets = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

class Playground {
  private program: Program;
  private readonly editor: Editor;
  private readonly runner: Runner;
  private readonly game: Game;

  constructor(
    private readonly shelves: Shelf[],
    engine: Engine,
  ) {
    const runOrCheck = () => (this.program.lesson ? this.check([this.program]) : this.run());
    this.editor = new Editor(byId("editor"), (text) => this.edited(text), runOrCheck);
    this.runner = new Runner(engine, this.editor);
    this.game = new Game(this.runner, (command, text) => {
      propose(command, text);
      this.run();
    });
    this.program = this.home;
    this.navigate();
    addEventListener("hashchange", () => {
      notify("");
      this.navigate();
    });
    addEventListener("storage", () => this.catchUp());
    byId("browse").onclick = () => this.browse();
    byId("check").onclick = () => this.check([this.program]);
    byId("check-all").onclick = () => this.check(this.program.shelf?.entries ?? []);
    byId("reset").onclick = ({ detail: clicks }) => {
      // When the last Hint goes, Reset takes its place under the rest of a double click.
      if (clicks <= 1) this.reset();
    };
    byId("share").onclick = () => this.share();
    byId("download").onclick = () => {
      notify(folders.download(this.program));
      showUndownloaded(shelves);
    };
    byId("undownloaded").onclick = () => this.browse();
    byId("open").onclick = () => byId<HTMLDialogElement>("open-dialog").showModal();
    for (const id of ["open-folder", "open-files"]) {
      byId(id).onchange = () => this.open(byId<HTMLInputElement>(id));
    }
  }

  private get home(): Program {
    return this.shelves[0]?.entries[0] as Program;
  }

  private find(address: string): Program | undefined {
    const shelved = this.shelves.flatMap(({ entries }) => entries);
    const id = address.startsWith(LINK) ? newCopyOf(address) : address.replace(MY + LINK, LINK);
    if (!id.startsWith(LINK)) return shelved.find((each) => each.id === id);
    const linked = linkedProgram(id);
    const original = shelved.find(({ file }) => file === linked?.file);
    return linked && { ...linked, story: original?.story };
  }

  private navigate(): void {
    const address = location.hash.slice(1) || this.home.id;
    const program = this.find(address);
    if (!program) {
      notify(
        address.includes(LINK) ? "This link is damaged or cut short." : "There is no such page.",
      );
    }
    this.program = program ?? this.home;
    const { title, file, shelf, lesson } = this.program;
    document.title = `${title} · Zurg playground`;
    byId("title").textContent = title;
    byId("file").textContent = file;
    byId("shortcut").textContent = lesson ? "checks" : "runs";
    byId("from-link").hidden = Boolean(shelf);
    showLesson(this.program);
    showPrompt(
      this.program,
      () => this.run(),
      () => this.changed(),
    );
    this.editor.open(textOf(this.program), this.program);
    this.runner.enter(this.program);
    this.game.enter(this.program);
    this.showWork();
    scrollTo(0, 0);
    // Lessons that were opened from files, even if an earlier try to check them was cut short.
    const unchecked = shelf?.entries.filter(awaitsCheck) ?? [];
    if (unchecked.length) this.check(unchecked);
  }

  private browse(): void {
    showMenu(this.shelves, this.program, (deleted) => {
      if (deleted === this.program.id) this.navigate();
      else this.showWork();
    });
  }

  private run(): void {
    if (readPrompt().command === "play") this.game.start();
    else this.runner.run(this.program);
  }

  private check(lessons: Program[]): void {
    this.runner.check(this.program, lessons);
  }

  private edited(text: string): void {
    if (text !== textOf(this.program)) saveText(this.program, text);
    fitPrompt(this.program);
    this.changed();
  }

  /** The program or the question has. */
  private changed(): void {
    // So that a reload shows the user's own copy of a link, and not what was shared.
    if (location.hash.startsWith(`#${LINK}`) && !this.program.shelf) {
      history.replaceState(null, "", addressOf(this.program));
    }
    this.showWork();
  }

  /** With what another tab has saved, which the next key press would otherwise overwrite. */
  private catchUp(): void {
    if (this.editor.text !== textOf(this.program)) this.editor.text = textOf(this.program);
    this.showWork();
  }

  /** All that depends on what is saved. */
  private showWork(): void {
    const describe = (file: string) => this.runner.describe(this.program, file);
    this.runner.showControls();
    this.game.follow();
    this.showStory();
    showProgress(this.program);
    showUndownloaded(this.shelves);
    showFacts(this.program, describe, () => this.changed());
    offerEarlierCopy(this.program);
  }

  /** Its figures need not hold once the rules or the settings have changed. */
  private showStory(): void {
    const { story = "" } = this.program;
    const { limit, toys } = readPrompt();
    const isChanged = textOf(this.program) !== this.home.starter || limit || toys;
    byId("story").textContent = story && isChanged ? `The original puzzle: ${story}` : story;
  }

  private reset(): void {
    const { file, starter } = this.program;
    if (this.editor.text !== starter) {
      if (!confirm(`Throw away your changes to ${file}?`)) return;
      this.editor.text = starter;
    }
    resetPrompt(this.program);
    this.changed();
  }

  private share(): void {
    const { file, course } = this.program;
    const field = byId<HTMLInputElement>("link");
    const files = filesFor(this.program);
    try {
      const id = linkId({ file, source: this.editor.text, files, course, ...readPrompt() });
      field.value = new URL(`#${id}`, location.href).href;
    } catch (error) {
      notify(`No link was made: ${(error as Error).message}. Download it instead.`);
      return;
    }
    byId("copy").textContent = "Copy";
    byId("copy").onclick = () => {
      field.select();
      // Unlike navigator.clipboard, this works on a classroom's plain http too.
      if (document.execCommand("copy")) byId("copy").textContent = "Copied";
    };
    byId<HTMLDialogElement>("share-dialog").showModal();
    field.select();
  }

  private async open(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = "";
    byId<HTMLDialogElement>("open-dialog").close();
    try {
      const { said, id, facts } = await folders.open(files, this.shelves, this.program);
      notify(said);
      if (id) {
        history.pushState(null, "", `#${id}`);
        this.navigate();
      } else if (facts) {
        propose("query");
        this.runner.describe(this.program, facts);
      }
    } catch (error) {
      notify(`Nothing was opened: ${(error as Error).message}.`);
    }
  }
}

/** Until this copy of the link has changes of its own. */
function offerEarlierCopy({ id }: Program): void {
  const latest = savedCopies().find((copy) => originalOf(copy) === originalOf(id));
  const offer = byId<HTMLAnchorElement>("my-copy");
  offer.hidden = !latest || isEdited(id);
  offer.href = `#${MY}${latest}`;
  offer.title = latest ? dateOf(latest) : "";
}

function showHealth(health: Health): void {
  const isStarting = health.kind === "loading" && health.share >= 1;
  const words = { loading: "Loading Python…", ready: "Ready", broken: "Python did not load" };
  byId("health").className = health.kind;
  byId("health-text").textContent = isStarting ? "Starting Python…" : words[health.kind];
  const bar = byId<HTMLProgressElement>("loading");
  if (health.kind === "loading" && !isStarting) bar.value = health.share;
  else bar.removeAttribute("value");
  if (health.kind === "broken") notify(health.text);
}

byId("dismiss").onclick = () => notify("");
if (location.protocol === "file:") {
  document.body.className = "is-file";
} else {
  const shelves = loadShelves(assets);
  const engine = new Engine(assets, showHealth);
  shelves.then(
    (loaded) => new Playground(loaded, engine),
    () => notify("The examples and lessons did not load. Check your connection, and reload."),
  );
}
