import type { FileSet } from "../src/source/file_set.ts";
import { encode } from "../src/source/utf8.ts";

/** `needed` different items, chosen evenly at random but the same for each seed. */
export function scatter<T>(items: readonly T[], needed: number, seed: number): T[] {
  const chosen = new Set<T>();
  let state = seed * 7919;
  while (chosen.size < needed) {
    state = state * 48271 % 0x7fffffff;
    chosen.add(items[state % items.length]);
  }
  return [...chosen];
}

/** Different lines of one length, so that nothing tells the needed ones from the rest. */
export function numberedLines(count: number): string[] {
  return Array.from({ length: count }, (_, at) => `line${String(at).padStart(6, "0")}`);
}

export function textFile(path: string, lines: readonly string[]): FileSet {
  return [{ path, bytes: encode(`${lines.join("\n")}\n`) }];
}

/** A folder `project` of one-line files, fifty to a subfolder. */
export function manyFiles(count: number): FileSet {
  const folderOf = (at: number) => String(Math.floor(at / 50)).padStart(3, "0");
  return numberedLines(count)
    .flatMap((line, at) => textFile(`project/${folderOf(at)}/${line}.txt`, [line]));
}
