// A program in an address. It stands after the "#", which browsers send to no server.
//
// "#link/DATA" always shows what was shared. Each visit to it makes a copy, with the id
// "link/DATA.STAMP", so that changes never replace earlier ones. "#my-" and its id shows a copy.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Program } from "./catalogue";
import { COMMANDS, type Prompt } from "./protocol";

export const LINK = "link/";
export const MY = "my-";
export const MOST_BYTES = 500_000;
const FILE_NAME = /^[\p{L}\p{N}_ ().-]{1,60}\.py$/u;

export function linkId(file: string, source: string, course = "", prompt?: Prompt): string {
  const packed = deflateSync(strToU8(JSON.stringify({ file, source, course, ...prompt })));
  const base64 = btoa(strFromU8(packed, true));
  return LINK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A copy's id without its stamp. Copies that were saved in format 1 have none. */
export function originalOf(id: string): string {
  return id.replace(/\.\d+$/, "");
}

export function newCopyOf(id: string): string {
  return `${originalOf(id)}.${Date.now()}`;
}

export function addressOf({ id, shelf }: Program): string {
  return shelf ? `#${id}` : `#${MY}${id}`;
}

/** Undefined if the link is damaged. */
export function linkedProgram(id: string): Program | undefined {
  try {
    const base64 = originalOf(id).slice(LINK.length);
    const packed = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const json = inflateSync(strToU8(packed, true), { out: new Uint8Array(2 * MOST_BYTES) });
    const fields = JSON.parse(strFromU8(json));
    const { source, command, course = "", text = "", limit = "", toys = "" } = fields;
    if ([source, course, text, limit, toys].some((each) => typeof each !== "string")) return;
    const file = FILE_NAME.test(fields.file) ? `${fields.file}` : "shared.py";
    const suggestions = COMMANDS.includes(command) ? [{ command, text, limit, toys }] : [];
    return { id, file, title: file, starter: source.replace(/\r\n?/g, "\n"), suggestions, course };
  } catch {
    return undefined;
  }
}
