import { erase, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { batch, type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { pieces } from "../../edit/pieces.ts";
import { type Place, sizeOf, textOf, tokensOfKind } from "../../edit/places.ts";
import { erasure, together } from "../../edit/proposals.ts";
import { importsOf } from "../../syntax/modules/imports.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { stringContent } from "../../syntax/scan/strings.ts";
import { stringParts } from "./string_parts.ts";

/** An escape, a character of several bytes, or a byte. */
const CHARACTER = /\\(?:u\{\w+\}|u\w{4}|x\w\w|[^\x80-\xff])|&\w+;|[^][\x80-\xbf]*/g;
const WORD = /\\\{[^}]*\}|\\[^\x80-\xff]|[\w\x80-\xff]+ ?|[^][\x80-\xbf]*/g;
const FEWEST_WORDS = 3;
/** A text of more words is first cut by words, and trimmed by characters only later. */
const FEW_WORDS = 16;
const MOST_PIECES = 2000;
/** How far into each string to look for what it shares with others. */
const SHARED_BYTES = 200;

/** Empties strings, and shortens those, and the comments, that must stay: `"a bug"` → `"bug"`. */
export const shrinkStrings: Edit = {
  invents: true,
  *propose(document) {
    const { files, floor } = document;
    const strings = tokensOfKind(files, Kind.string, Kind.line)
      .map(({ file, token }) => ({ file, ...stringContent(file, token) }))
      .filter((string) => sizeOf(string) > 0);
    // Any part of a path leads nowhere, so a path is only emptied, and only if it leads outside.
    const inner = innerPaths(files);
    const { paths = [], texts = [] } = Object.groupBy(
      strings.filter(({ file, start }) => !inner.get(file)?.has(file.tokenAt(start))),
      (string) => isImported(string) ? "paths" : "texts",
    );
    yield batch(
      "empty",
      [],
      texts.filter((text) => !isKey(text) && !isCharacter(text)),
      (text) => unit(text),
      erase,
    );
    // A compiler follows every path.
    const unread = paths.filter(({ file }) => !file.language.profile.runtime?.entry);
    yield batch("paths", [], unread, (path) => unit(path), erase);
    for (const text of [...texts, ...files.flatMap(commentTexts)]) {
      if (sizeOf(text) > Math.max(1, floor)) yield* shortened(document, text);
    }
    if (!floor) yield* shared(strings);
  },
};

/** Whether a text is that of a character literal in a compiled language, which cannot be empty. */
function isCharacter({ file, start }: Place): boolean {
  return file.text[start - 1] === "'" && !!file.language.profile.runtime?.entry;
}

/** The tokens of each file that name other files of the input. */
function innerPaths(files: readonly ParsedFile[]): Map<ParsedFile, Set<number>> {
  if (files.length < 2) return new Map();
  const modules = new Modules(files);
  return new Map(modules.sources.map((file) => [
    file,
    new Set(importsOf(file).filter((one) => modules.targets(one).length).map(({ token }) => token)),
  ]));
}

/** Whether a string is the path in an import, or in a list of imports. */
function isImported({ file, start }: Place): boolean {
  const { tokens, language: { words, profile } } = file;
  const own = file.statementAt(file.tokenAt(start));
  const { first } = tokens.text(own.enclosure) === "(" && own.statement || own;
  // In `require("a").parse("b")`, only the first string is a path.
  if (tokens.text(first + 1) === "(" && file.tokenAt(start) > tokens.partner(first + 1)) {
    return false;
  }
  return words.importers.has(tokens.text(first + Number(tokens.text(first) === profile.directive)));
}

/** Without the marks around them. A byte-order mark is scanned as a comment, and has no text. */
function commentTexts(file: ParsedFile): Place[] {
  return file.tokens.comments.flatMap(({ start, end }) => {
    const text = file.text.slice(start, end);
    const [opening = ""] = /^([!-~])(\1|[*|-])?/.exec(text) ?? [];
    const [closing = ""] = /[*|-]+[^\w\s]$/.exec(text.slice(opening.length).slice(-3)) ?? [];
    return opening ? { file, start: start + opening.length, end: end - closing.length } : [];
  });
}

function isKey({ file, end }: Place): boolean {
  return file.tokens.text(file.tokenAt(end) + 1) === ":";
}

function* shortened(document: Document, text: Place): Generator<Proposal> {
  const kindOr = (kind: string): string => isKey(text) ? "key" : kind;
  yield* stringParts(text);
  const words = cutsIn(text, WORD);
  if (words.length > FEWEST_WORDS + 1) {
    yield pieces(kindOr("words"), text.file, text.start - 1, words);
  }
  if (!priority(document, words.length, FEW_WORDS)) return;
  // A string that is needed whole costs a few calls this way, and not two for each character.
  const cuts = cutsIn(text, CHARACTER);
  const count = cuts.length - 1;
  for (const width of new Set([count >> 1, count >> 3, 1])) {
    const [headEnd, tailStart] = [cuts[width], cuts[count - width]];
    if (!width || width === count || !headEnd || !tailStart) continue;
    for (const edge of [{ ...text, start: tailStart }, { ...text, end: headEnd }]) {
      yield erasure({ kind: kindOr("end"), variant: width > 1 ? "wide" : "" }, edge);
    }
  }
}

/** The offsets at which these pieces of a text start, and its end. */
function cutsIn(text: Place, piece: RegExp): number[] {
  const step = Math.ceil(sizeOf(text) / MOST_PIECES);
  const cuts: number[] = [];
  for (const { index } of textOf(text).matchAll(piece)) {
    if (text.start + index - (cuts.at(-1) ?? -Infinity) >= step) cuts.push(text.start + index);
  }
  return [...cuts, text.end];
}

/**
 * Two strings may matter only by being alike, so what they share must go from both at once: a word,
 * or a module's name at the start of each import path.
 */
function* shared(strings: readonly Place[]): Generator<Proposal> {
  const whole = new Set(strings.map(textOf));
  const parts = strings.flatMap((string) => {
    const text = textOf(string);
    const partsAt = (pattern: RegExp, span: (match: RegExpExecArray) => [number, number]) =>
      [...text.matchAll(pattern)].filter(({ index }) => index < SHARED_BYTES).map(span)
        .map(([from, to]) => ({ ...string, start: string.start + from, end: string.start + to }));
    const words = partsAt(/[^ \\]+/g, ({ 0: word, index }) => [index, index + word.length]);
    const prefixes = partsAt(/[/.:]/g, ({ index }) => [0, index]);
    return [...words, ...prefixes.filter((prefix) => whole.has(textOf(prefix)))];
  });
  // Strings that differed must still do so.
  const letter = [..."abcdefgh"].find((one) => !whole.has(one)) ?? "a";
  for (const [word, own] of Map.groupBy(parts, textOf)) {
    const [first, second] = own;
    if (!first || !second) continue;
    for (const least of isKey(first) ? [letter] : ["", letter]) {
      if (least.length >= word.length) continue;
      const changes = own.map((place) => ({ ...replace(place, least), exact: true }));
      const variant = isKey(first) ? "key" : least && "a";
      yield together({ kind: "shared", variant }, [first], changes);
    }
  }
}
