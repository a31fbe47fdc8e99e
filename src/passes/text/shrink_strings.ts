import { Kind } from "../../syntax/scan/scanner.ts";
import { stringContent } from "../../syntax/scan/strings.ts";
import { erase, replace } from "../../edit/changes.ts";
import {
  batch,
  type Pass,
  type Place,
  point,
  type Proposal,
  single,
  unit,
} from "../../edit/pass.ts";

/** An escape, a character of several bytes, or a byte. */
const CHARACTER = /\\(?:u\{\w+\}|u\w{4}|x\w\w|[^\x80-\xff])|&\w+;|[^][\x80-\xbf]*/g;
const WORD = /\\\{[^}]*\}|\\[^\x80-\xff]|[\w\x80-\xff]+ ?|[^][\x80-\xbf]*/g;
const FEWEST_WORDS = 3;
const MOST_WORDS_TO_TRIM = 16;
const MOST_PIECES = 2000;
const LONGEST_SHARED = 200;

/** Empties strings, and shortens those, and the comments, that must stay: `"a bug"` → `"bug"`. */
export const shrinkStrings: Pass = {
  name: "shrink-strings",
  description: "empty or shorten strings, and the comments that must stay",
  *propose({ files, floor }) {
    const strings = files.flatMap((file) =>
      file.tokens.kinds.flatMap((kind, token) =>
        kind === Kind.string || kind === Kind.line ? [{ file, ...stringContent(file, token) }] : []
      )
    ).filter(({ start, end }) => start < end);
    yield batch(
      "empty",
      0.35,
      [],
      strings.filter((string) => !isKey(string)),
      (string) => unit(string),
      erase,
    );

    const comments = files.flatMap((file) =>
      file.tokens.comments.map(({ start, end }) => ({ file, start: start + 1, end }))
    ).filter(({ file, start }) => file.text[start] < "\x80");
    for (const text of [...strings, ...comments]) {
      if (text.end - text.start <= Math.max(1, floor)) continue;
      const chance = isKey(text) ? 0.03 : 0.2;
      const words = cutsIn(text, WORD);
      if (words.length > FEWEST_WORDS + 1) yield pieces(text, words, chance);
      if (words.length <= MOST_WORDS_TO_TRIM) yield* ends(text, cutsIn(text, CHARACTER), chance);
    }
    if (!floor) yield* shared(strings.filter(({ start, end }) => end - start < LONGEST_SHARED));
  },
};

function textOf({ file, start, end }: Place): string {
  return file.text.slice(start, end);
}

function isKey({ file, end }: Place): boolean {
  return file.tokens.texts[file.tokenAt(end) + 1] === ":";
}

/**
 * Two strings may matter only by being alike, so what they share must go from both at once: a word,
 * or a module's name at the start of each import path.
 */
function* shared(strings: readonly Place[]): Generator<Proposal> {
  const whole = new Set(strings.map(textOf));
  const parts = strings.flatMap((string) => {
    const { file, start } = string;
    const text = textOf(string);
    const words = Array.from(text.matchAll(/[^ \\]+/g), ({ 0: word, index }) => ({
      file,
      start: start + index,
      end: start + index + word.length,
    }));
    const prefixes = Array.from(text.matchAll(/[/.:]/g), ({ index }) => ({
      file,
      start,
      end: start + index,
    }));
    return [...words, ...prefixes.filter((prefix) => whole.has(textOf(prefix)))];
  });
  for (const [word, own] of Map.groupBy(parts, textOf)) {
    for (const least of own.length > 1 && !isKey(own[0]) ? ["", "a"] : []) {
      const gain = own.length * (word.length - least.length);
      const change = () => own.map((place) => ({ ...replace(place, least), exact: true }));
      if (gain > 0) yield single(`shared ${least}`, 0.3, [own[0]], gain, change);
    }
  }
}

function cutsIn({ file, start, end }: Place, piece: RegExp): number[] {
  const step = Math.ceil((end - start) / MOST_PIECES);
  const cuts: number[] = [];
  for (const { index } of file.text.slice(start, end).matchAll(piece)) {
    if (!cuts.length || start + index - cuts[cuts.length - 1] >= step) cuts.push(start + index);
  }
  return [...cuts, end];
}

/** A string that is needed whole costs a few calls this way, and not two for each character. */
function* ends({ file }: Place, cuts: number[], chance: number): Generator<Proposal> {
  const count = cuts.length - 1;
  for (const width of new Set([count >> 1, count >> 3, 1])) {
    if (!width || width === count) continue;
    for (const [start, end] of [[cuts[count - width], cuts[count]], [cuts[0], cuts[width]]]) {
      const place = { file, start, end };
      yield single(
        `end ${chance} ${width > 1}`,
        chance,
        [place],
        end - start,
        () => [erase(place)],
      );
    }
  }
}

function pieces({ file, start }: Place, cuts: number[], chance: number): Proposal {
  const between = (from: number, to: number): Place => ({ file, start: cuts[from], end: cuts[to] });
  return {
    kind: `pieces ${chance}`,
    chance,
    key: [point(file, start - 1)],
    units: cuts.slice(1).map((_, index) => unit(between(index, index + 1))),
    change: (from, to) => [erase(between(from, to))],
  };
}
