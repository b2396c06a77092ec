// The texts of the programs and the data among the files that a user chose, zipped or not.

import { unzipSync } from "fflate";
import { isClauses, isData } from "./files";
import type { Files } from "./protocol";

const MOST_BYTES = 500_000;

/** By their paths. */
export async function textsOf(
  chosen: File[],
  wantsData: (path: string) => boolean,
): Promise<Files> {
  const isWanted = (path: string) =>
    (path.endsWith(".py") || isClauses(path) || (isData(path) && wantsData(path))) &&
    !isHidden(path);
  const texts: Files = {};
  for (const file of chosen) {
    const path = file.webkitRelativePath || file.name;
    if (/\.zip$/i.test(path) && !file.webkitRelativePath) {
      for (const [inner, bytes] of unzipped(path, await file.arrayBuffer(), isWanted)) {
        texts[inner.replaceAll("\\", "/")] = decoded(inner, bytes);
      }
    } else if (isWanted(path)) {
      texts[path] = decoded(path, new Uint8Array(await file.arrayBuffer()));
    }
  }
  return texts;
}

const isHidden = (path: string) => /(^|[/\\])(\.[^./\\]|__|venv\/)/.test(path);

function unzipped(path: string, zip: ArrayBuffer, isWanted: (path: string) => boolean) {
  try {
    return Object.entries(unzipSync(new Uint8Array(zip), { filter: ({ name }) => isWanted(name) }));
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
