// The list of everything that can be opened.

import type { Program, Shelf } from "./catalogue";
import { byId, counted, element } from "./dom";
import { score } from "./lesson";
import { addressOf, changedAt, LINK, linkedProgram, savedCopies } from "./links";
import { editedIds, forget, isOnlyInBrowser, progressOn } from "./saved";

const NOTES = { passed: "✓ passed", started: "edited", new: "" };

/** The header counts such files, and the menu says which they are. */
export function showUndownloaded(shelves: Shelf[]): void {
  const shelved = shelves.flatMap(({ entries }) => entries.map(({ id }) => id));
  const ids = editedIds().filter((id) => id.startsWith(LINK) || shelved.includes(id));
  const count = ids.filter(isOnlyInBrowser).length;
  byId("undownloaded").hidden = !count;
  byId("undownloaded").textContent = `${counted(count, "file")} not downloaded`;
}

export function dateOf(copy: string): string {
  const time = changedAt(copy);
  if (!time) return "no date";
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function showMenu(shelves: Shelf[], current: Program, onDelete: (id: string) => void): void {
  const dialog = byId<HTMLDialogElement>("menu");
  const item = (program: Program) => {
    const progress = progressOn(program);
    const notes = [
      program.shelf ? NOTES[progress] : dateOf(program.id),
      isOnlyInBrowser(program.id) && "not downloaded",
    ];
    const ariaCurrent = program.id === current.id ? "page" : null;
    const link = element(
      "a",
      { href: addressOf(program), ariaCurrent, autofocus: Boolean(ariaCurrent) },
      program.lesson ? `${program.lesson.number}. ${program.title}` : program.title,
      element("small", { className: progress }, notes.filter(Boolean).join(", ")),
    );
    link.onclick = () => dialog.close();
    return element("li", {}, link, !program.shelf && deleter(program));
  };
  const deleter = ({ id, file }: Program) => {
    const name = `your copy of ${file} (${dateOf(id)})`;
    const onclick = () => {
      if (!confirm(`Delete ${name}?`)) return;
      forget(id);
      onDelete(id);
      dialog.close();
      showMenu(shelves, current, onDelete);
    };
    return element("button", { type: "button", ariaLabel: `Delete ${name}`, onclick }, "Delete");
  };
  const section = (title: string, programs: Program[]) => {
    const note = programs[0]?.lesson && element("small", {}, score(programs));
    const heading = element("h3", {}, title, note);
    return element("section", {}, heading, element("ul", {}, ...programs.map(item)));
  };
  const linked = savedCopies().flatMap((id) => linkedProgram(id) ?? []);
  byId("shelves").replaceChildren(
    ...shelves.map(({ title, entries }) => section(title, entries)),
    ...(linked.length ? [section("From links and files", linked)] : []),
  );
  dialog.showModal();
}
