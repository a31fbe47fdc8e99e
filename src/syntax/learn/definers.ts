// Which keywords start definitions: those that new names follow.

import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { type Line, share } from "./lines.ts";
import * as usual from "./spellings.ts";

/** A word near the start of a line, and the name after it. */
interface Introduction {
  readonly word: string;
  readonly name: string;
  /** Whether the name is seen here for the first time, and whether it is seen again. */
  readonly isNew: boolean;
  readonly recurs: boolean;
  readonly leadsLine: boolean;
  readonly hasBody: boolean;
  /** Whether the name stands as that of a loop or a test does: `every a := b do`. */
  readonly isBound: boolean;
}

export interface Definers {
  readonly roles: ReadonlyMap<string, Role>;
  /** The names that they define. */
  readonly names: ReadonlySet<string>;
}

/** How far into a line a definer may stand, after modifiers or a type. */
const DEEPEST_DEFINER = 4;

/** With `looksInside`, the name may be the first word in parentheses, as in `set(a 1)`. */
export function learnDefiners(
  tokens: Tokens,
  lines: readonly Line[],
  looksInside: boolean,
): Definers {
  const mentions = Map.groupBy(tokens.texts.keys(), (at) => tokens.texts[at]);
  const introductions = lines.flatMap((line) =>
    namesAfterWords(tokens, line, looksInside).map(([index, at]): Introduction => {
      const own = mentions.get(tokens.texts[at])!;
      return {
        word: line.texts[index],
        name: tokens.texts[at],
        isNew: own[0] === at,
        recurs: own.length > 1,
        leadsLine: index === 0,
        hasBody: line.hasBody || line.texts.at(-1) === "{",
        isBound: /^(:=|in|else)$/.test(tokens.text(at + 1)),
      };
    })
  );
  const roles = new Map<string, Role>();
  for (const [word, own] of Map.groupBy(introductions, ({ word }) => word)) {
    const role = bySpelling(word, own) ?? byHabit(word, own);
    if (role) roles.set(word, role);
  }
  // The file's own functions and types are no keywords, though new names may follow them.
  for (const { word, name } of introductions) {
    if (roles.has(word) && usual.roleOf(word) && !usual.roleOf(name)) roles.delete(name);
  }
  const names = introductions.filter(({ word }) => roles.has(word)).map(({ name }) => name);
  return { roles, names: new Set(names) };
}

/** The index of each word that could be a definer, and the token that it would define. */
function namesAfterWords(tokens: Tokens, line: Line, looksInside: boolean): [number, number][] {
  const { atoms, texts } = line;
  const isWord = (at: number): boolean => tokens.kinds[at] === Kind.word;
  const found: [number, number][] = [];
  for (let index = 0; index + 1 < atoms.length && !usual.CLOSER.test(texts[0]); index++) {
    // Later in a line, or after a symbol, only a word that is spelt like a definer counts.
    const isInHeader = index < DEEPEST_DEFINER &&
      atoms.slice(0, index).every((at) => isWord(at) || tokens.opens(at));
    const isCandidate = isInHeader
      ? isWord(atoms[index])
      : /^[;{]$/.test(texts[index - 1]) && usual.roleOf(texts[index]);
    if (!isCandidate) continue;
    const next = nameIndex(tokens, line, index, looksInside);
    const name = atoms[next] + Number(texts[next] === "(" && looksInside && index === 0);
    if (isWord(name) && !usual.isReserved(tokens.texts[name])) found.push([index, name]);
  }
  return found;
}

/** Steps over what may stand between a definer and its name. */
function nameIndex(
  tokens: Tokens,
  { atoms, texts }: Line,
  definer: number,
  isSpaced: boolean,
): number {
  if (texts[definer] === "function" && texts[definer + 2] === "=") return definer + 3;
  const declares = definer === 0 ? texts.indexOf("::") : -1;
  let next = (declares > 0 && tokens.isSpaced(atoms[declares]) ? declares : definer) + 1;
  for (;;) {
    const text = texts[next] ?? "";
    const isModifier = usual.MODIFIER.test(text) && tokens.kinds[atoms[next + 1]] === Kind.word;
    if (isModifier || /^([[!$@%?]|[a-z:]:)$/.test(text)) next++;
    else if (isSpaced && /^['-]$/.test(text)) next += 2;
    else return next;
  }
}

function bySpelling(word: string, own: readonly Introduction[]): Role | undefined {
  const role = usual.roleOf(word);
  const bearsOut = ({ hasBody, isNew, leadsLine }: Introduction): boolean =>
    hasBody || (isNew && (role !== "variable" || leadsLine));
  return own.some(bearsOut) ? role : undefined;
}

/** An unknown word is a definer if each line that it starts has a new name that is used later. */
function byHabit(word: string, all: readonly Introduction[]): Role | undefined {
  if ((usual.isReserved(word) && word !== "and") || usual.USER.test(word)) return undefined;
  const own = all.filter(({ leadsLine }) => leadsLine);
  const names = new Set(own.map(({ name }) => name));
  if (names.size < 2 || share(own, ({ recurs }) => recurs) < 0.6) return undefined;
  if (share(own, ({ hasBody }) => hasBody) > 0.6) {
    const isLoop = share(own, ({ isBound }) => isBound) > 0.5;
    return names.size > 0.8 * own.length && !isLoop ? "function" : undefined;
  }
  return share(own, ({ isNew }) => isNew) >= 0.7 ? "variable" : undefined;
}
