// Work as files: downloading a folder, and opening one again.

import { strToU8, unzipSync, zipSync } from "fflate";
import type { Program, Shelf } from "./catalogue";
import { counted, element } from "./dom";
import { linkId, MOST_BYTES } from "./links";
import { save, saveText, textOf, workOn } from "./saved";

/** A program's whole shelf as a zipped folder, or a linked program alone. Returns what to say. */
export function download(program: Program): string {
  const { shelf } = program;
  for (const { id } of shelf?.entries ?? [program]) save(id, { onDisk: workOn(id).text });
  if (!shelf) return `Downloaded ${offer(program.file, strToU8(textOf(program)))}.`;
  const own = shelf.entries.map((entry) => [entry.file, textOf(entry)] as const);
  const files = [...own, ...Object.entries(shelf.otherFiles)];
  const zip = zipSync(
    Object.fromEntries(files.map(([name, text]) => [`${shelf.name}/${name}`, strToU8(text)])),
  );
  const marking = program.lesson ? " Once it is unzipped, `zurg learn check` marks it." : "";
  return `Downloaded ${offer(`${shelf.name}.zip`, zip)}.${marking}`;
}

function offer(name: string, bytes: Uint8Array): string {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  element("a", { href, download: name }).click();
  return name;
}

/** Take in the chosen files. Returns what to say, and the id of a program to show. */
export async function open(chosen: File[], shelves: Shelf[]): Promise<[string, string?]> {
  const texts = await pythonFiles(chosen);
  const paths = [...texts.keys()];
  const names = paths.map(nameIn);
  // Courses may have file names in common: the shelf that the files fit best has first pick.
  const fit = (shelf: Shelf) =>
    names.filter((name) => shelf.entries.some(({ file }) => file === uncopied(name))).length +
    (paths.some((path) => uncopied(path.split("/").at(-2) ?? "") === shelf.name) ? 0.5 : 0);
  const programs = shelves.toSorted((a, b) => fit(b) - fit(a)).flatMap(({ entries }) => entries);
  const named = (name: string) => programs.find(({ file }) => file === name);
  const found = new Map<Program, string>();
  const skipped: string[] = [];
  for (const [path, text] of texts) {
    const name = nameIn(path);
    const isSpareCopy = names.includes(uncopied(name));
    const program = named(name) ?? (isSpareCopy ? undefined : named(uncopied(name)));
    if (program && found.has(program)) throw new Error(`there is more than one ${program.file}`);
    if (program) found.set(program, text);
    else if (texts.size === 1) return [`Opened ${name}.`, linkId(name, text)];
    else if (!shelves.some((shelf) => name in shelf.otherFiles)) skipped.push(name);
  }
  if (!found.size) throw new Error("none of these files is a lesson or an example of this site");
  const opened = programs.filter((program) => found.has(program));
  const changed = opened.filter((program) => found.get(program) !== textOf(program));
  const lost = changed.filter((old) => textOf(old) !== old.starter);
  if (lost.length && !confirm(`Replace your work on ${lost.map(({ file }) => file).join(", ")}?`)) {
    return ["Nothing was opened, and your work is as it was."];
  }
  for (const [program, text] of found) {
    saveText(program, text);
    save(program.id, { onDisk: workOn(program.id).text, isUnchecked: true });
  }
  const rest = skipped.length
    ? ` Left out, as copies or not of this site: ${skipped.join(", ")}.`
    : "";
  const first = changed[0] ?? opened[0];
  return [
    `Opened ${counted(found.size, "file")}, ${changed.length} with changes.${rest}`,
    first?.id,
  ];
}

const nameIn = (path: string) => path.split(/[/\\]/).at(-1) ?? "";
/** Without what browsers and file managers add to a copy's name: " (1)", "-2", " - Copy". */
const uncopied = (name: string) => name.replace(/( ?\(\d+\)|[ -]\d+|( -)? copy)+(?=\.py$|$)/i, "");
const isPython = (path: string) =>
  path.endsWith(".py") && !/(^|[/\\])(\.[^./\\]|__|venv\/)/.test(path);

async function pythonFiles(chosen: File[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const file of chosen) {
    const path = file.webkitRelativePath || file.name;
    if (/\.zip$/i.test(path) && !file.webkitRelativePath) {
      for (const [inner, bytes] of unzipped(path, await file.arrayBuffer())) {
        texts.set(inner, decoded(inner, bytes));
      }
    } else if (isPython(path)) {
      texts.set(path, decoded(path, new Uint8Array(await file.arrayBuffer())));
    }
  }
  return texts;
}

function unzipped(path: string, zip: ArrayBuffer): [string, Uint8Array][] {
  try {
    return Object.entries(unzipSync(new Uint8Array(zip), { filter: ({ name }) => isPython(name) }));
  } catch {
    throw new Error(`${path} is not a zip file, or is damaged`);
  }
}

function decoded(path: string, bytes: Uint8Array): string {
  if (bytes.length > MOST_BYTES) throw new Error(`${path} is larger than the limit of 500 kB`);
  try {
    if (bytes.includes(0)) throw new TypeError();
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`${path} is not UTF-8 text: save it again, as UTF-8`);
  }
}
