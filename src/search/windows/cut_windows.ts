import type { Span } from "../../source/edit.ts";
import { firstIndex } from "../../source/first_index.ts";
import { utf16Newline } from "../../source/utf16.ts";
import { splitsCharacter } from "../../source/utf8.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { type Range, Tokens } from "../../syntax/scan/tokens.ts";
import { outline, outlineInSteps } from "../../syntax/tree/outline.ts";
import { keepRegions } from "../keep_regions.ts";
import type { Revision } from "../revision.ts";
import { BYTES_PER_FILE } from "../size.ts";

/** One level of brackets is as bad a place to cut as this many blanks of indentation. */
const BLANKS_PER_LEVEL = 8;
const FARTHEST_BLANK = 256;
/** A tree takes time and memory by its tokens, so a window of dense text is shorter. */
const MOST_TOKENS = 40_000;
const SAMPLE_BYTES = 4096;

/**
 * Divides files into windows of at most about `room` bytes, in order. A window is some whole files
 * or a stretch of one. None has a keep region, or UTF-16, which makes no sense without its mark.
 */
export function* cutWindows(
  revision: Revision,
  room: number,
  isFrozen = (_: ParsedFile) => false,
): Generator<void, Span[][]> {
  const windows: Span[][] = [];
  let left = 0;
  for (const [index, file] of revision.parsed.entries()) {
    if (revision.isSealed(file) || isFrozen(file) || utf16Newline(file.source.bytes)) continue;
    if (file.size > room && !file.isBinary) yield* outlineInSteps(file);
    for (const { start, end } of freeStretches(file).flatMap((free) => divide(file, free, room))) {
      const weight = end - start + BYTES_PER_FILE;
      if (weight > left || windows.at(-1)?.at(-1)?.file === index) {
        windows.push([]);
        left = room;
      }
      windows[windows.length - 1].push({ file: index, start, end });
      left -= weight;
    }
  }
  return windows;
}

function freeStretches(file: ParsedFile): Range[] {
  const kept = keepRegions(file);
  return [0, ...kept.map(({ end }) => end)]
    .map((start, at) => ({ start, end: kept[at]?.start ?? file.size }))
    .filter(({ start, end }) => start < end);
}

function divide(file: ParsedFile, { start, end }: Range, room: number): Range[] {
  const parts: Range[] = [];
  for (let length; end - start > (length = lengthAt(file, start, room));) {
    const cut = bestCut(file, start + (length >> 1), start + length);
    parts.push({ start, end: cut });
    start = cut;
  }
  return [...parts, { start, end }];
}

function lengthAt(file: ParsedFile, start: number, room: number): number {
  if (file.isBinary || Math.min(room, file.size) <= MOST_TOKENS) return room;
  const { count } = new Tokens(file.text.slice(start, start + SAMPLE_BYTES), file.language);
  return Math.min(room, Math.floor(SAMPLE_BYTES * MOST_TOKENS / count));
}

/** Between lines if it can be, so that each line lies in one window, and then between items. */
function bestCut(file: ParsedFile, from: number, to: number): number {
  if (file.isBinary) return characterEdge(file, to);
  const joints = outline(file);
  const nearby = joints.slice(
    firstIndex(joints.length, (index) => joints[index].at >= from),
    firstIndex(joints.length, (index) => joints[index].at > to),
  ).reverse();
  const betweenLines = nearby.flatMap(({ at, depth }) => {
    const start = lineStartBeside(file, at);
    if (start === undefined || start > to) return [];
    return { at: start, depth: depth + file.indentAt(start).length / BLANKS_PER_LEVEL };
  });
  const shallowest = (cuts: { at: number; depth: number }[]): number | undefined =>
    cuts.sort((a, b) => a.depth - b.depth).at(0)?.at;
  const anyLine = file.text.slice(from, to).lastIndexOf(file.newline.slice(-1)) + 1;
  return shallowest(betweenLines) ?? (anyLine ? from + anyLine : shallowest(nearby)) ??
    characterEdge(file, to);
}

/** The start of a line, if only blanks lie between it and this offset. */
function lineStartBeside({ text }: ParsedFile, at: number): number | undefined {
  const before = /[\r\n]([ \t]*)$/.exec(text.slice(at - FARTHEST_BLANK, at));
  if (before) return at - before[1].length;
  const after = /^[ \t]*(\r\n|\r|\n)/.exec(text.slice(at, at + FARTHEST_BLANK));
  return after ? at + after[0].length : undefined;
}

function characterEdge({ source: { bytes } }: ParsedFile, near: number): number {
  let at = near;
  while (at > near - 3 && splitsCharacter(bytes, at)) at--;
  return at;
}
