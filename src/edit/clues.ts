import { type Hints, type Position, PROBE_UNHEARD } from "../model/hints.ts";
import { isSpace, toByteString } from "../source/byte_string.ts";
import { encode } from "../source/utf8.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Place } from "./places.ts";

/** A line that the failure names, without its line break; or a whole file, if it names no line. */
export interface Spot extends Place {
  readonly hasLine: boolean;
  /** The offset of the column, if it names one. */
  readonly offset: number | undefined;
}

/** The hints of the accepted failure in the terms of passes: offsets and byte strings. */
export interface Clues {
  /** Innermost frame first. */
  readonly spots: readonly Spot[];
  readonly names: readonly string[];
  readonly values: readonly string[];
  /** What the latest probe printed, perhaps on an earlier revision. There is none before the first. */
  readonly probed: readonly string[] | undefined;
  /** The origins of the statements that a probe has found never to run, if there has been one. */
  readonly unrun: ReadonlySet<number> | undefined;
  /** No probe would be heard, as when the program is only compiled. */
  readonly isUnheard: boolean;
  /** A probe has been heard, so the test runs the program. */
  readonly isRun: boolean;
}

export function cluesIn(files: readonly ParsedFile[], hints: Hints = {}): Clues {
  const byteStrings = (texts: readonly string[] = []): string[] =>
    texts.map((text) => toByteString(encode(text)));
  const isUnheard = hints.probed?.[0] === PROBE_UNHEARD;
  return {
    spots: hints.positions?.flatMap((position) => spotAt(files, position) ?? []) ?? [],
    names: byteStrings(hints.names),
    values: byteStrings(hints.values),
    probed: isUnheard ? [] : hints.probed && byteStrings(hints.probed),
    unrun: hints.unrun && new Set(hints.unrun),
    isUnheard,
    isRun: !!hints.unrun?.length || !isUnheard && !!hints.probed?.length,
  };
}

/** The byte at a spot's column, or else its line without the blanks at its ends. */
export function coreOf({ file, start, end, offset }: Spot): Place {
  if (offset !== undefined) return { file, start: offset, end: Math.min(end, offset + 1) };
  while (start < end && isSpace(file.text.charCodeAt(start))) start++;
  while (start < end && isSpace(file.text.charCodeAt(end - 1))) end--;
  return { file, start, end };
}

function spotAt(files: readonly ParsedFile[], { path, line, column }: Position): Spot | undefined {
  const file = files.find((each) => each.path === path);
  if (!file) return undefined;
  if (!line) return { file, start: 0, end: file.size, hasLine: false, offset: undefined };
  const { text, newline } = file;
  const lineBreak = newline.slice(-1);
  let start = 0;
  for (let left = line - 1; left > 0; left--) {
    start = text.indexOf(lineBreak, start) + 1;
    if (start === 0) return undefined;
  }
  const next = text.indexOf(lineBreak, start);
  const end = next < 0 ? text.length : text[next - 1] === "\r" ? next - 1 : next;
  const offset = column ? Math.min(end, start + column - 1) : undefined;
  return { file, start, end, hasLine: true, offset };
}
