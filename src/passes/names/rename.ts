import type { Occurrence } from "../../syntax/names/names.ts";
import { batch, type Pass, unit } from "../../edit/pass.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** Gives every name one letter, in the case that it had: `count` → `c`, `Heap` → `H`. */
export const rename: Pass = {
  name: "rename",
  description: "shorten names",
  stage: "fine",
  isCosmetic: true,
  *propose({ names }) {
    const spellings = Map.groupBy(names.occurrences, spellingOf);
    const taken = new Set(spellings.keys());
    const renamings: { own: Occurrence[]; short: string; isDefined: boolean }[] = [];
    for (const [text, own] of spellings) {
      const { keywords } = own[0].file.language;
      const isDefined = own.some(({ defines }) => defines);
      if (keywords.has(text) && (!isDefined || text === "main")) continue;
      const short = shortName(text, (name) => taken.has(name) || keywords.has(name));
      if (!short) continue;
      taken.add(short);
      renamings.push({ own, short, isDefined });
    }
    for (const [isDefined, own] of Map.groupBy(renamings, (renaming) => renaming.isDefined)) {
      yield batch(
        isDefined ? "defined" : "other",
        isDefined ? 0.7 : 0.3,
        [],
        own,
        ({ own, short }) => unit(own[0], own.length * (own[0].end - own[0].start - short.length)),
        ({ own, short }) =>
          own.map((use) => {
            const text = isLabel(use) ? short.slice(1) : short;
            return { file: use.file, start: use.start, end: use.end, text, exact: true };
          }),
      );
    }
  },
};

/** In LLVM IR the label `a:` is used as `%a`. */
function isLabel({ file: { language, tokens }, token }: Occurrence): boolean {
  const { wordCharacters, statements } = language.profile;
  return statements === "lines" && !!wordCharacters?.includes("%") &&
    !!tokens.startsLine[token] && tokens.texts[token + 1] === ":";
}

function spellingOf(use: Occurrence): string {
  return isLabel(use) ? `%${use.name.text}` : use.name.text;
}

/** The name's own initial if that is free, since it is easier to read. */
function shortName(text: string, isTaken: (name: string) => boolean): string | undefined {
  const sigil = /^[%@$'!#]*/.exec(text)![0];
  const initial = /[a-z]/i.exec(text)?.[0] ?? "a";
  const inCase = (name: string): string => sigil + (initial < "a" ? name.toUpperCase() : name);
  const ones = [initial, ...LETTERS];
  for (const second of ["", ...LETTERS]) {
    for (const first of ones) {
      const name = inCase(first + second);
      if (name.length >= text.length) return undefined;
      if (!isTaken(name)) return name;
    }
  }
}
