// Work as files: downloading a folder, and opening one again.
//
// In such a folder, the facts of mine.py are in the folder mine.py.facts.

import { strToU8, zipSync } from "fflate";
import type { Program, Shelf } from "./catalogue";
import { textsOf } from "./chosen";
import { counted, element } from "./dom";
import { factsOf, filesFor, imported, isData, only, saveFacts } from "./files";
import { linkId } from "./links";
import type { Files } from "./protocol";
import { isUntouched, save, saveText, textOf, workOn } from "./saved";

interface Opened {
  said: string;
  /** Of a program to show. */
  id?: string;
  /** A file of facts that the open program got. */
  facts?: string;
}

const FACTS = ".facts";

/** A program's whole shelf, or a linked program with its files. Returns what to say. */
export function download(program: Program): string {
  const { shelf, file } = program;
  for (const { id } of shelf?.entries ?? [program]) save(id, { onDisk: workOn(id).text });
  if (shelf) {
    const files = Object.assign({}, shelf.otherFiles, ...shelf.entries.map(ownFiles));
    const marking = program.lesson ? " Once it is unzipped, `zurg learn check` marks it." : "";
    return `Downloaded ${offerFolder(shelf.name, files)}.${marking}`;
  }
  const others = filesFor(program);
  if (!Object.keys(others).length) return `Downloaded ${offer(file, strToU8(textOf(program)))}.`;
  const files = { ...only(others, (name) => !isData(name)), ...ownFiles(program) };
  return `Downloaded ${offerFolder(stemOf(file), files)}.`;
}

function ownFiles(program: Program): Files {
  const files = { [program.file]: textOf(program) };
  for (const [name, text] of Object.entries(factsOf(program))) {
    files[`${program.file}${FACTS}/${name}`] = text;
  }
  return files;
}

function offerFolder(folder: string, files: Files): string {
  const entries = Object.entries(files).map(([name, text]) => [`${folder}/${name}`, strToU8(text)]);
  return offer(`${folder}.zip`, zipSync(Object.fromEntries(entries)));
}

function offer(name: string, bytes: Uint8Array): string {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  element("a", { href, download: name }).click();
  return name;
}

/** Take in the chosen files: facts for the open program, a stranger, or work on the shelves. */
export async function open(chosen: File[], shelves: Shelf[], current: Program): Promise<Opened> {
  // Other data in a folder, such as a teacher's marks, is not meant.
  const isFacts = (path: string) =>
    folderIn(path).endsWith(FACTS) || chosen.some(({ name }) => name === path);
  const texts = await textsOf(chosen, isFacts);
  const paths = Object.keys(texts);
  const byName = Object.fromEntries(Object.entries(texts).map(([at, text]) => [nameIn(at), text]));
  if (paths.length && paths.every(isData)) return addFacts(current, byName);
  const found = shelvedAmong(texts, shelves);
  const main = mainProgram(byName);
  if (main && ![...found.values()].some((path) => nameIn(path) === main)) {
    const files = only(byName, (name) => name !== main);
    return {
      said: `Opened ${main}.`,
      id: linkId({ file: main, source: `${byName[main]}`, files }),
    };
  }
  if (!found.size)
    throw new Error("none of these files is a lesson, a program or a table of facts");
  return restore(found, texts, shelves);
}

function addFacts(program: Program, added: Files): Opened {
  const names = Object.keys(added);
  saveFacts(program, { ...factsOf(program), ...added });
  return { said: `Opened ${names.join(", ")} as facts for ${program.file}.`, facts: names[0] };
}

/** The one that imports all the others. */
function mainProgram(files: Files): string | undefined {
  const programs = Object.keys(files).filter((name) => !isData(name));
  return programs.find((name) => {
    const needed = imported(`${files[name]}`, files);
    return programs.every((other) => other === name || other in needed);
  });
}

/** The path of each lesson and example that is among the files, in the order of the shelves. */
function shelvedAmong(texts: Files, shelves: Shelf[]): Map<Program, string> {
  const paths = Object.keys(texts);
  const names = paths.map(nameIn);
  // Courses may have file names in common: the shelf that the files fit best has first pick.
  const fit = (shelf: Shelf) =>
    names.filter((name) => shelf.entries.some(({ file }) => file === uncopied(name))).length +
    (paths.some((path) => uncopied(folderIn(path)) === shelf.name) ? 0.5 : 0);
  const programs = shelves.toSorted((a, b) => fit(b) - fit(a)).flatMap(({ entries }) => entries);
  const named = (name: string) => programs.find(({ file }) => file === name);
  const meant = (name: string) => {
    const isSpareCopy = names.includes(uncopied(name));
    return named(name) ?? (isSpareCopy ? undefined : named(uncopied(name)));
  };
  const found = new Map<Program, string>();
  for (const program of programs) {
    const [path, another] = paths.filter((each) => meant(nameIn(each)) === program);
    if (another) throw new Error(`there is more than one ${program.file}`);
    if (path) found.set(program, path);
  }
  return found;
}

/** Data goes to the program that its folder names, or else to the one that is shown first. */
function restore(found: Map<Program, string>, texts: Files, shelves: Shelf[]): Opened {
  const opened = [...found.keys()];
  const theirs = (program: Program) => `${texts[`${found.get(program)}`]}`;
  const isUnbegun = (program: Program) => isUntouched(program, textOf(program));
  const differing = opened.filter((program) => theirs(program) !== textOf(program));
  const lost = differing.filter((old) => textOf(old) !== old.starter);
  if (lost.length && !confirm(`Replace your work on ${lost.map(({ file }) => file).join(", ")}?`)) {
    return { said: "Nothing was opened, and your work is as it was." };
  }
  const changed = differing.filter((each) => !(isUnbegun(each) && isUntouched(each, theirs(each))));
  const first = (changed[0] ?? opened[0]) as Program;
  for (const program of opened) {
    saveText(program, theirs(program));
    save(program.id, { onDisk: workOn(program.id).text, isUnchecked: true });
  }
  const isKnown = (path: string) =>
    [...found.values()].includes(path) || shelves.some((shelf) => nameIn(path) in shelf.otherFiles);
  const skipped: string[] = [];
  for (const [path, text] of Object.entries(texts)) {
    const owner = opened.find(({ file }) => folderIn(path) === file + FACTS) ?? first;
    if (isData(path)) addFacts(owner, { [nameIn(path)]: text });
    else if (!isKnown(path)) skipped.push(nameIn(path));
  }
  const rest = skipped.length
    ? ` Left out, as copies or not of this site: ${skipped.join(", ")}.`
    : "";
  const said = `Opened ${counted(found.size, "file")}, ${changed.length} with changes.${rest}`;
  return { said, id: first.id };
}

const nameIn = (path: string) => path.split("/").at(-1) ?? "";
const folderIn = (path: string) => path.split("/").at(-2) ?? "";
const stemOf = (name: string) => name.replace(/\.\w+$/, "");
/** Without what browsers and file managers add to a copy's name: " (1)", "-2", " - Copy". */
const uncopied = (name: string) => name.replace(/( ?\(\d+\)|[ -]\d+|( -)? copy)+(?=\.\w+$|$)/i, "");
