import type { Position } from "../../model/hints.ts";
import { OVERFLOW } from "../signature/pinned_stacks.ts";
import { plainName } from "../signature/call_chain.ts";
import { baseName } from "../masking/vocabulary.ts";
import type { Passage } from "./kept_passages.ts";

/** After a path: `:3:7`, `(3,7)`, `", line 3`, ` line 3`, `: line 3` or `: 3:`. */
const LINE_AFTER =
  /^(?::|\(|["']?[,:]? line |: (?=\d+:)|","loc":")([1-9]\d*)(?:(?::|, ?|,? col(?:umn)? )(\d+))?/;
const CALLER = /^\s+at (\S+) \(/;
const PATH_CHARACTER = /[\p{L}\p{N}_.@+<>/\\-]/u;
/** What a base name may be made of, if it has no spaces or brackets. */
const PLAIN_NAME = /[\p{L}\p{N}_.@+-]*[\p{L}\p{N}_]/gu;

/** The places in `paths` that passages name, innermost first, and the functions of their frames. */
export function positionsIn(
  passages: readonly Passage[],
  paths: readonly string[],
): { positions: Position[]; functions: string[] } {
  const placesIn = compilePlaces(paths);
  const positions: Position[] = [];
  const functions: string[] = [];
  for (const { finding, before, lines } of passages) {
    let frames = finding?.stacks.flatMap((stack) => stack.frames) ?? [];
    const overflows = finding !== undefined && OVERFLOW.test(finding.clues[0].text);
    if (overflows) {
      // Where a stack overflows is chance, but the calls that repeat are not.
      frames = frames.filter((_, at) => repeats(frames, at))
        .sort((a, b) => a.file + a.line < b.file + b.line ? -1 : 1);
    }
    const own: Position[] = [];
    for (const frame of frames) {
      const [place] = placesIn(frame.text);
      if (place) own.push(place);
      const name = place && plainName(frame);
      if (name) functions.push(name);
    }
    if (!overflows) own.push(...lines.flatMap(placesIn));
    if (!own.some(({ line }) => line)) own.unshift(...before.flatMap(placesIn).reverse());
    positions.push(...own);
    // In generated or stripped code, the names of the frames are all that there is to go by.
    if (own.length) continue;
    const named = frames.flatMap((frame) => plainName(frame) ?? []);
    functions.push(
      ...frames.length ? named : lines.flatMap((line) => CALLER.exec(line)?.[1] ?? []),
    );
  }
  // A file's name alone also stands in commands and progress lines.
  const exact = positions.filter(({ line }) => line);
  const seen = new Set<string>();
  return {
    positions: (exact.length > 0 ? exact : positions)
      .filter(({ path, line }) => seen.size < seen.add(`${line} ${path}`).size),
    functions,
  };
}

function repeats(frames: readonly { file: string; line: string }[], at: number): boolean {
  const { file, line } = frames[at];
  return frames.some((other, index) => index !== at && other.file === file && other.line === line);
}

/** Compiles a search for the places that a line of output names. */
function compilePlaces(paths: readonly string[]): (text: string) => Position[] {
  const byName = Map.groupBy(paths, baseName);
  const oddNames = [...byName.keys()].filter((name) => name.match(PLAIN_NAME)?.[0] !== name);
  return (printed) => {
    const text = printed.replaceAll("\\", "/").replace(/file:\/\/\S+/g, decodeUrl);
    const mentions = [
      ...Array.from(text.matchAll(PLAIN_NAME), ({ 0: name, index }) => ({ name, index })),
      ...oddNames.map((name) => ({ name, index: text.indexOf(name) })),
    ];
    return mentions.flatMap(({ name, index }) => {
      const end = index + name.length;
      const path = index >= 0 && pathEnding(text.slice(0, end), byName.get(name) ?? []);
      if (!path) return [];
      const [, line, column] = LINE_AFTER.exec(text.slice(end)) ?? [];
      return [{ path, ...line && { line: Number(line) }, ...column && { column: Number(column) } }];
    });
  };
}

function decodeUrl(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/**
 * Which of some paths with one base name a text ends in. A tool may run in a subfolder and print
 * less than the path, but a file of that name outside the copy is another file.
 */
function pathEnding(text: string, paths: readonly string[]): string | undefined {
  if (paths.length === 0) return undefined;
  const startOfWord = (end: number) => {
    while (end > 0 && PATH_CHARACTER.test(text[end - 1])) end--;
    return end;
  };
  const lead = (length: number) =>
    text.slice(startOfWord(text.length - length), text.length - length)
      .replace(/^(?:\/\/)?(?:<workspace>\/)?(?:\.\.?\/)*/, "");
  const whole = paths.find((path) => text.endsWith(path) && lead(path.length) === "");
  if (whole) return whole;
  const name = baseName(paths[0]);
  const tail = `/${lead(name.length)}${name}`;
  const partial = paths.filter((path) => path.endsWith(tail));
  return partial.length === 1 ? partial[0] : undefined;
}
