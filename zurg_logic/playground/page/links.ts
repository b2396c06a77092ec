// A program in an address. It stands after the "#", which browsers send to no server.
//
// "#link/DATA" always shows what was shared. Each visit to it makes a copy, with the id
// "link/DATA.STAMP", so that changes never replace earlier ones. "#my-" and its id shows a copy.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Program } from "./catalogue";
import { COMMANDS, type Files, type Prompt } from "./protocol";
import { editedIds, FORMAT, upgraded, workOn } from "./saved";

export const LINK = "link/";
export const MY = "my-";
const MOST_IN_A_LINK = 1_000_000; // bytes, unpacked
const FILE_NAME = /^[^/\\\p{Cc}]{1,200}\.\w+$/u;

interface Shared extends Partial<Prompt> {
  file: string;
  source: string;
  files: Files;
  course?: string;
}

export function linkId(shared: Shared): string {
  const json = strToU8(JSON.stringify({ ...shared, format: FORMAT }));
  if (json.length > MOST_IN_A_LINK) {
    throw new Error("the program and its files are larger than the limit of 1 MB");
  }
  const base64 = btoa(strFromU8(deflateSync(json), true));
  return LINK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A copy's id without its stamp. Copies that were saved in format 1 have none. */
export function originalOf(id: string): string {
  return id.replace(/\.\d+$/, "");
}

export function newCopyOf(id: string): string {
  return `${originalOf(id)}.${Date.now()}`;
}

/** Those that were changed, the latest first. */
export function savedCopies(): string[] {
  const copies = editedIds().filter((id) => id.startsWith(LINK));
  return copies.sort((a, b) => changedAt(b) - changedAt(a));
}

/** Zero if it is not known. */
export function changedAt(id: string): number {
  return workOn(id).changedAt ?? Number(id.slice(originalOf(id).length + 1));
}

export function addressOf({ id, shelf }: Program): string {
  return shelf ? `#${id}` : `#${MY}${id}`;
}

/** Undefined if the link is damaged. */
export function linkedProgram(id: string): Program | undefined {
  try {
    const base64 = originalOf(id).slice(LINK.length);
    const packed = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const json = inflateSync(strToU8(packed, true), { out: new Uint8Array(MOST_IN_A_LINK) });
    const fields = JSON.parse(strFromU8(json));
    const { source, command, format, course = "", text = "", limit = "", toys = "" } = fields;
    const brought: Files = { ...fields.files };
    const texts = [source, course, text, limit, toys, ...Object.values(brought)];
    if (texts.some((each) => typeof each !== "string")) return;
    if (!Object.keys(brought).every((name) => FILE_NAME.test(name))) return;
    const file = FILE_NAME.test(fields.file) ? `${fields.file}` : "shared.py";
    const prompt = upgraded({ command, text, limit, toys, format });
    const suggestions = COMMANDS.includes(command) ? [prompt] : [];
    const starter = source.replace(/\r\n?/g, "\n");
    return { id, file, title: file, starter, suggestions, course, brought };
  } catch {
    return undefined;
  }
}
