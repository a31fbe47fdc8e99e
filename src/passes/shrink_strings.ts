import { Kind } from "../syntax/scanner.ts";
import { stringContent } from "../syntax/strings.ts";
import { erase, replace } from "./changes.ts";
import { batch, type Pass, type Place, point, type Proposal, single, unit } from "./pass.ts";

/** An escape, a character of several bytes, or a byte. */
const CHARACTER = /\\(?:u\{\w+\}|u\w{4}|x\w\w|[^\x80-\xff])|&\w+;|[^][\x80-\xbf]*/g;
const WORD = /\\\{[^}]*\}|\\[^\x80-\xff]|[\w\x80-\xff]+ ?|[^][\x80-\xbf]*/g;
const SHORT_BYTES = 16;
const MOST_PIECES = 2000;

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
    const textOf = ({ file, start, end }: Place): string => file.text.slice(start, end);
    const isKey = ({ file, end }: Place): boolean =>
      file.tokens.texts[file.tokenAt(end) + 1] === ":";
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
      if (text.end - text.start > Math.max(1, floor)) yield pieces(text, isKey(text) ? 0.03 : 0.2);
    }

    // Two strings may matter only by being alike, so what they share must go from both at once.
    const words = strings.filter(({ start, end }) => !floor && end - start < 200).flatMap((
      string,
    ) =>
      Array.from(textOf(string).matchAll(/[^ \\]+/g), ({ 0: word, index }) => ({
        file: string.file,
        start: string.start + index,
        end: string.start + index + word.length,
      }))
    );
    for (const [word, own] of Map.groupBy(words, textOf)) {
      for (const least of own.length > 1 && !isKey(own[0]) ? ["", "a"] : []) {
        const gain = own.length * (word.length - least.length);
        const change = () => own.map((place) => ({ ...replace(place, least), exact: true }));
        if (gain > 0) yield single(`shared ${least}`, 0.3, [own[0]], gain, change);
      }
    }
  },
};

function pieces({ file, start, end }: Place, chance: number): Proposal {
  const text = file.text.slice(start, end);
  const isShort = text.length <= SHORT_BYTES || !/[^\w\x80-\xff]/.test(text);
  const step = Math.ceil(text.length / MOST_PIECES);
  const cuts: number[] = [];
  for (const { index } of text.matchAll(isShort ? CHARACTER : WORD)) {
    if (!cuts.length || start + index - cuts[cuts.length - 1] >= step) cuts.push(start + index);
  }
  cuts.push(end);
  const between = (from: number, to: number): Place => ({ file, start: cuts[from], end: cuts[to] });
  return {
    kind: `pieces ${chance}`,
    chance,
    key: [point(file, start - 1)],
    units: cuts.slice(1).map((_, index) => unit(between(index, index + 1))),
    change: (from, to) => [erase(between(from, to))],
  };
}
