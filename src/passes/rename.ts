import { replace } from "../edit/changes.ts";
import { batch, type Change, type Edit, unit } from "../edit/pass.ts";
import { sizeOf, textOf } from "../edit/places.ts";
import { together } from "../edit/proposals.ts";
import { isLink } from "../edit/roles.ts";
import type { Language } from "../syntax/language.ts";
import { isReserved } from "../syntax/learn/spellings.ts";
import type { Occurrence } from "../syntax/names/names.ts";
import { Tokens } from "../syntax/scan/tokens.ts";
import { wordsInTokens } from "./tokens/windows.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

interface Renaming {
  readonly first: Occurrence;
  readonly all: readonly Occurrence[];
  readonly short: string;
  readonly isDefined: boolean;
}

/** Gives every name one letter, in the case that it had: `count` → `c`, `Heap` → `H`. */
export const rename: Edit = {
  stage: "fine",
  isCosmetic: true,
  invents: true,
  *propose({ names }) {
    const bySpelling = Map.groupBy(names.occurrences, (use) => omittedSigil(use) + use.name.text);
    const taken = new Set(bySpelling.keys());
    const renamings: Renaming[] = [];
    for (const [text, all] of bySpelling) {
      const [first] = all;
      if (!first) continue;
      const { keywords, words } = first.file.language;
      const isDefined = all.some(({ defines }) => defines);
      if (!isDefined && namesDirective(first)) continue;
      const mayBeName = isDefined || isGuess(text, first.file.language) ||
        all.every(({ file, token }) => isLink(file, token - 1));
      if (keywords.has(text) && (!mayBeName || words.entryPoints.has(text))) continue;
      // Where every name has a mark, a bare word is the language's own.
      if (first.file.language.profile.flow && !words.nameMarks.has(text.charAt(0))) continue;
      const short = shortName(text, first.file.language, taken);
      if (!short) continue;
      taken.add(short);
      renamings.push({ first, all, short, isDefined });
    }
    for (const [isDefined, own] of Map.groupBy(renamings, ({ isDefined }) => isDefined)) {
      yield batch(
        isDefined ? "defined" : "other",
        [],
        own,
        ({ first, all, short }) => unit(first, all.length * (sizeOf(first) - short.length)),
        ({ all, short }) => all.map((use) => respelt(use, short)),
      );
    }
  },
};

/**
 * Shortens the names that could not be one letter, since their form matters:
 * `test_adds_up` → `test_`, `__memchr` → `__m`. A word in a comment or a string keeps its initials.
 */
export const trimNames: Edit = {
  stage: "last",
  invents: true,
  *propose({ names, files }) {
    for (const word of files.flatMap(wordsInTokens)) {
      const text = textOf(word).replace(/([A-Za-z])[a-z]+/g, "$1");
      if (text.length === sizeOf(word)) continue;
      yield together({ kind: "trim", variant: "text" }, [word], [
        { ...replace(word, text), exact: true },
      ]);
    }
    const taken = Map.groupBy(names.occurrences, ({ name }) => name.text);
    for (const [text, all] of taken) {
      if (all[0]?.file.language.keywords.has(text)) continue;
      const variant = all.some(({ defines }) => defines) ? "defined" : "other";
      const free = trimmed(text).filter((short) => !taken.has(short));
      for (const [rank, short] of free.entries()) {
        const changes = all.map((use) => ({ ...replace(use, short), exact: true }));
        yield together({ kind: "trim", variant, rank }, all.slice(0, 1), changes);
      }
    }
  },
};

/** The initials of a name's parts, its first half and its second. A word has no form but its case. */
function trimmed(name: string): string[] {
  if (/^[A-Z]{3,}$/.test(name)) return [name.slice(0, 2)];
  const parts = name.match(/[A-Z]?[a-z\x80-\xff]+|[A-Z]+|\d+|[^]/g) ?? [];
  const half = parts.length >> 1;
  const initials = parts.map((part) => part.replace(/^(\w).*/, "$1"));
  const choices = [
    initials,
    parts.slice(0, parts.length - half),
    parts.slice(0, half),
    parts.slice(half),
  ];
  return [...new Set(choices.map((choice) => choice.join("")))]
    .filter((short) => half && short.length < name.length && /^\D./.test(short));
}

/** A keyword that a profile only guessed, and that is not spelt like one, may be a name. */
function isGuess(keyword: string, { profile, blockWords, definers }: Language): boolean {
  return !!profile.isApproximate && !isReserved(keyword) && !blockWords.has(keyword) &&
    !definers.has(keyword);
}

function namesDirective({ file, token }: Occurrence): boolean {
  return file.isDirective(token) || file.tokens.text(token - 1) === file.language.profile.directive;
}

/** What a label lacks where it is set, and has where it is used: the `%` of `a:` and `%a`. */
function omittedSigil({ file: { language, tokens }, token }: Occurrence): string {
  const isLabel = tokens.startsLine[token] && tokens.text(token + 1) === ":";
  return isLabel ? language.profile.labelSigil ?? "" : "";
}

function respelt(use: Occurrence, short: string): Change {
  const { file, start, end } = use;
  return { file, start, end, text: short.slice(omittedSigil(use).length), exact: true };
}

/** The name's own initial if that is free, since it is easier to read. */
function shortName(text: string, language: Language, taken: Set<string>): string | undefined {
  let marks = "";
  while (language.words.nameMarks.has(text.charAt(marks.length))) marks += text[marks.length];
  // In some languages a letter before a bracket starts a literal, as in `m{a}` and `s{a}{b}`.
  const startsLiteral = (name: string) => new Tokens(`${name}{a}{b}`, language).text(1) !== "{";
  const initial = /[a-z]/i.exec(text)?.[0] ?? "a";
  for (const second of ["", ...LETTERS]) {
    for (const first of [initial, ...LETTERS]) {
      const name = marks + (initial < "a" ? (first + second).toUpperCase() : first + second);
      if (name.length >= text.length) return undefined;
      if (
        !taken.has(name) && !language.keywords.has(name) && !startsLiteral(name.slice(marks.length))
      ) {
        return name;
      }
    }
  }
}
