// Which words are keywords, and which of those define names.

import type { Profile, Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { type Line, listOf, share, wordsInKeywordCase } from "./lines.ts";
import * as usual from "./spellings.ts";

type Vocabulary = Pick<
  Profile,
  | "keywords"
  | "definers"
  | "assigners"
  | "declarators"
  | "declares"
  | "words"
  | "resultsFirst"
  | "leadingNames"
  | "types"
  | "minimalTypes"
>;

/** A word near the start of a line, and the name after it. */
interface Introduction {
  readonly word: string;
  readonly name: number;
  readonly line: Line;
}

const ASSIGNERS = ["=", ":=", "?=", "<-", ":", "::"];
/** How far into a line a definer may stand, after modifiers or a type. */
const DEEPEST_DEFINER = 4;

export function learnVocabulary(
  tokens: Tokens,
  lines: readonly Line[],
  { statements, spacedLists, terminators }: Partial<Profile>,
): Vocabulary {
  const { texts, kinds } = tokens;
  const mentions = Map.groupBy(
    [...texts.keys()].filter((at) => kinds[at] === Kind.word),
    (at) => texts[at],
  );
  const code = lines.filter(({ isWhole }) => isWhole || statements !== "indentation");
  const declarators = statements === "semicolon" &&
    share(code, (line) => isTyped(tokens, line)) > 0.1;
  const introductions = code.flatMap((line) =>
    introductionsIn(tokens, line, !!spacedLists || statements === "forms")
  );
  const byWord = Map.groupBy(introductions, ({ word }) => word);
  const roles = new Map<string, Role>();
  for (const [word, own] of byWord) {
    const role = roleOf(word, own, tokens, mentions, declarators);
    if (role) roles.set(word, role);
  }
  const defined = new Set(
    introductions.filter(({ word }) => roles.has(word)).map(({ name }) => texts[name]),
  );
  // A function that is passed new names is no keyword.
  for (const { word, name } of introductions) {
    if (roles.get(word) === "function" && texts[name] !== word) roles.delete(texts[name]);
  }
  const followers = (symbol: string): Line[] =>
    code.filter(({ atoms, texts }) => {
      const at = texts[0] === "$" ? 1 : 0;
      return kinds[atoms[at]] === Kind.word && !usual.isReserved(texts[at]) &&
        texts[at + 1] === symbol;
    });
  const declares =
    code.filter(({ atoms, texts }) =>
      roles.get(texts[0]) === "variable" && texts.includes("::") &&
      tokens.isSpaced(atoms[texts.indexOf("::")]) &&
      !texts.slice(0, texts.indexOf("::")).includes("=")
    ).length > 0;
  const assigners = ASSIGNERS.filter((symbol) =>
    followers(symbol).length > 0 && !declarators &&
    (symbol !== ":" ||
      share(followers(symbol), ({ atoms }) => tokens.isSpaced(atoms[1] + 1)) > 0.8) &&
    (symbol !== "::" ||
      !declares && followers(symbol).every(({ atoms }) => tokens.isSpaced(atoms[1])))
  );
  for (const { texts } of assigners.flatMap(followers)) defined.add(texts[0]);
  const sections = new Set(
    code.flatMap(({ texts }) => [texts[0], texts[texts.length - 1]]).filter((word) =>
      usual.SECTION.test(word)
    ),
  );
  const called = new Set(followers("(").map(({ texts }) => texts[0]));
  const types = [...mentions.keys()].filter((word) =>
    usual.TYPE.test(word) && !defined.has(word) && (roles.has(word) || !called.has(word)) &&
    statements !== "forms"
  )
    .sort((a, b) => a.length - b.length);
  return {
    keywords: listOf([
      ...wordsInKeywordCase(tokens).filter((word) =>
        (usual.MODIFIER.test(word) || usual.CONSTANT.test(word) || sections.has(word)) &&
        !defined.has(word)
      ),
    ]),
    definers: Object.fromEntries(
      Array.from(
        Map.groupBy(roles.keys(), (word) => roles.get(word)!),
        ([role, own]) => [role, listOf(own)],
      ),
    ),
    assigners: listOf(assigners),
    words: {
      constructors: listOf([...mentions.keys()].filter((word) => usual.CONSTRUCTOR.test(word))),
    },
    declarators,
    resultsFirst: code.some(({ texts }) => texts[0] === "function" && texts[2] === "="),
    declares: declares ? "::" : undefined,
    leadingNames: statements === "indentation" &&
      (terminators?.includes(".") || !roles.values().some((role) => role === "function")),
    types: listOf(types),
    minimalTypes: types.length ? types.slice(0, 1) : undefined,
  };
}

/** Whether a line starts as `int a;` or `T *f(` does. */
function isTyped({ kinds }: Tokens, { atoms, texts }: Line): boolean {
  const end = texts.findIndex((text, at) => kinds[atoms[at]] !== Kind.word && text !== "*");
  const words = texts.slice(0, end).filter((text) => !usual.MODIFIER.test(text) && text !== "*");
  return /^[=;,([]$/.test(texts[end] ?? "") && words.length > 1 &&
    !usual.isReserved(words[0]) &&
    !Object.values(usual.DEFINERS).some((list) => list.test(words[0]));
}

function introductionsIn(tokens: Tokens, line: Line, looksInside: boolean): Introduction[] {
  const { atoms, texts } = line;
  const isWord = (at: number): boolean => tokens.kinds[at] === Kind.word;
  if (usual.CLOSER.test(texts[0])) return [];
  const found: Introduction[] = [];
  for (let index = 0; index < DEEPEST_DEFINER && index + 1 < atoms.length; index++) {
    if (tokens.opens(atoms[index]) && index > 0) continue;
    if (!isWord(atoms[index]) && !(index === 0 && texts[0] === ":" && tokens.isSpaced(atoms[1]))) {
      break;
    }
    let next = index + 1;
    const declares = texts.indexOf("::");
    if (index === 0 && declares > 0 && tokens.isSpaced(atoms[declares])) next = declares + 1;
    while (
      /^([[!$]|::)$/.test(texts[next] ?? "") ||
      usual.MODIFIER.test(texts[next] ?? "") && isWord(atoms[next + 1])
    ) next++;
    while (/^['-]$/.test(texts[next] ?? "") && looksInside) next += 2;
    if (texts[index] === "function" && texts[index + 2] === "=") next = index + 3;
    const name = texts[next] === "(" && looksInside && index === 0 ? atoms[next] + 1 : atoms[next];
    if (isWord(name) && !usual.isReserved(tokens.texts[name])) {
      found.push({ word: texts[index], name, line });
    }
  }
  return found;
}

function roleOf(
  word: string,
  own: readonly Introduction[],
  tokens: Tokens,
  mentions: ReadonlyMap<string, number[]>,
  declarators: boolean,
): Role | undefined {
  const spelt = Object.entries(usual.DEFINERS).find(([, list]) => list.test(word))?.[0] as
    | Role
    | undefined;
  const leading = own.filter(({ line }) => line.texts[0] === word);
  const isFirst = ({ name }: Introduction): boolean =>
    mentions.get(tokens.texts[name])![0] === name;
  const hasBody = ({ line }: Introduction): boolean => line.hasBody || line.texts.at(-1) === "{";
  if (declarators) return spelt === "type" && own.some(isFirst) ? spelt : undefined;
  if (word === ":") return "variable";
  if (spelt) {
    return own.some(hasBody) ||
        own.some((each) => isFirst(each) && (spelt !== "variable" || each.line.texts[0] === word))
      ? spelt
      : undefined;
  }
  if (usual.isReserved(word) && !/^and$/.test(word) || usual.USER.test(word)) return undefined;
  const names = new Set(leading.map(({ name }) => tokens.texts[name]));
  const recurs = share([...names], (name) => mentions.get(name)!.length > 1);
  if (names.size < 2 || recurs < 0.6) return undefined;
  if (share(leading, hasBody) > 0.6) {
    return names.size > 0.8 * leading.length ? "function" : undefined;
  }
  return share(leading, isFirst) >= 0.7 ? "variable" : undefined;
}
