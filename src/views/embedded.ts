import { fromByteString, toByteString } from "../source/byte_string.ts";
import type { SourceFile } from "../source/file_set.ts";
import { encode } from "../source/utf8.ts";
import { baseName, named } from "./names.ts";
import type { Decoding, View } from "./view.ts";

// A text with parts in other languages becomes a file for each part, and one for the text around
// them. There, each part has left a mark: one character of Unicode's private planes, which the
// search cannot cut in two. All texts here are byte strings.

const FIRST_MARK = 0xf0000;
const MARK = /\xf3[\xb0-\xbf][\x80-\xbf]{2}/g;
const MOST_PARTS = 10_000;
/** A larger text is first cut down as it is. */
const MOST_BYTES = 16 * 2 ** 20;
const SAMPLE = { count: 32, bytes: 128, hits: 6 };

export interface Part {
  readonly start: number;
  readonly end: number;
  /** With its dot. Without one, the content chooses the language. */
  readonly extension?: string;
  readonly content: string;
  /** What stands from `start` to `end` for this content. */
  wrap(content: string): string;
}

export interface Embedding {
  readonly name: string;
  readonly description: string;
  /** Whether the file is worth searching. */
  isFor?(file: SourceFile): boolean;
  /**
   * If given, the parts must take up half of the file. It matches most short stretches of a part,
   * which spares a large file a scan.
   */
  readonly texture?: RegExp;
  /** In order, and with no overlap. */
  parts(text: string): Iterable<Part>;
  /** As `spoils` of a `View`. */
  spoils?(cut: string, before: string): boolean;
}

/** The view of a text as its parts and what is around them. */
export function embeddedView(embedding: Embedding): View {
  const { name, description, isFor = () => true, texture } = embedding;
  const partsOf = (file: SourceFile): Part[] => {
    const { bytes } = file;
    if (bytes.length > MOST_BYTES || !isFor(file)) return [];
    if (texture && !mayHaveMuchOf(texture, bytes) || bytes.includes(0)) return [];
    const text = toByteString(bytes);
    const parts = text.search(MARK) < 0 ? [...embedding.parts(text)].slice(0, MOST_PARTS) : [];
    const taken = parts.reduce((sum, { start, end }) => sum + end - start, 0);
    return !texture || 2 * taken >= bytes.length ? parts : [];
  };
  return {
    name,
    spoils: (cut, before) =>
      Boolean(embedding.spoils?.(toByteString(cut.bytes), toByteString(before.bytes))),
    claims: (file) => partsOf(file).length > 0,
    open: (file) => [{ description, ...takenApart(file, partsOf(file)) }],
  };
}

function mayHaveMuchOf(texture: RegExp, bytes: Uint8Array): boolean {
  const step = Math.floor(bytes.length / SAMPLE.count);
  const sample = (at: number) => toByteString(bytes.subarray(at * step, at * step + SAMPLE.bytes));
  const samples = Array.from({ length: SAMPLE.count }, (_, at) => sample(at));
  return step < 4 * SAMPLE.bytes ||
    samples.filter((one) => texture.test(one)).length >= SAMPLE.hits;
}

/** A stretch of a text from an opening to its closing, such as a fenced block. */
export interface Enclosure {
  readonly opening: RegExpExecArray;
  readonly content: string;
  /** There is none if the text ends first. */
  readonly closing: string | undefined;
  readonly end: number;
}

/** `closer` gives the pattern that ends what an opening begins. Both patterns are global. */
export function* enclosures(
  text: string,
  opener: RegExp,
  closer: (opening: RegExpExecArray) => RegExp,
): Generator<Enclosure> {
  const openings = new RegExp(opener);
  for (let opening; (opening = openings.exec(text));) {
    const closings = closer(opening);
    closings.lastIndex = openings.lastIndex;
    const closing = closings.exec(text);
    const content = text.slice(openings.lastIndex, closing?.index);
    const end = openings.lastIndex = closing ? closings.lastIndex : text.length;
    yield { opening, content, closing: closing?.[0], end };
  }
}

/** Tells a cut that leaves something open which was closed. */
export function leavesOpen(find: (text: string) => Iterable<Enclosure>): Embedding["spoils"] {
  const isClosed = (text: string) => [...find(text)].every(({ closing }) => closing !== undefined);
  return (cut, before) => !isClosed(cut) && isClosed(before);
}

export function withoutMarks(bytes: Uint8Array): Uint8Array {
  return fromByteString(toByteString(bytes).replace(MARK, " "));
}

function takenApart(file: SourceFile, parts: readonly Part[]): Omit<Decoding, "description"> {
  const text = toByteString(file.bytes);
  const marks = parts.map((_, at) => toByteString(encode(String.fromCodePoint(FIRST_MARK + at))));
  const around = parts.map(({ start }, at) => text.slice(parts[at - 1]?.end, start) + marks[at]);
  const frame = {
    path: `around-${baseName(file)}`,
    bytes: fromByteString(around.join("") + text.slice(parts.at(-1)?.end)),
  };
  const inner = parts.map(({ extension = "", content }, at) =>
    named(`part${at + 1}${extension}`, fromByteString(content))
  );
  const places = new Map(inner.map(({ path }, at) => [path, at]));
  return {
    files: [frame, ...inner],
    frame: frame.path,
    encode(left) {
      const wrapped = new Map(left.flatMap(({ path, bytes }) => {
        const at = places.get(path);
        return at === undefined ? [] : [[marks[at], parts[at].wrap(toByteString(bytes))]];
      }));
      return fromByteString(
        left[0].path === frame.path
          ? toByteString(left[0].bytes).replace(MARK, (mark) => wrapped.get(mark) ?? "")
          : `${[...wrapped.values()].join("\n")}\n`,
      );
    },
  };
}
