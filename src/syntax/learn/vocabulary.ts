// Which words are keywords, and how names are defined.

import type { Profile, Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { learnDefiners } from "./definers.ts";
import { leading, type Line, listOf, share, wordsInKeywordCase } from "./lines.ts";
import * as usual from "./spellings.ts";

const ASSIGNERS = ["=", ":=", "?=", "<-", ":", "::"];

export function learnVocabulary(
  tokens: Tokens,
  lines: readonly Line[],
  { statements, spacedLists, terminators, elements }: Partial<Profile>,
): Partial<Profile> {
  const code = lines.filter(({ isWhole }) => isWhole || statements !== "indentation");
  // The attributes of a tag look like a type and a name.
  const declarators = statements === "semicolon" && !elements && tokens.texts.includes("{") &&
    declaresByType(tokens, code);
  const found = learnDefiners(tokens, code, !!spacedLists || statements === "forms");
  const words = [...new Set(tokens.texts)];
  const roles: (readonly [string, Role])[] =
    (declarators
      ? words.filter((word) => usual.TAG.test(word)).map((word) => [word, "type"] as const)
      : [...found.roles]).map(([word, role]) => [word, word === "enum" ? "enum" : role] as const);
  const declares = code.some((line) =>
    found.roles.get(line.texts[0]) === "variable" && hasTypeMark(tokens, line)
  );
  const assigners = ASSIGNERS.filter((symbol) =>
    !declarators && !(declares && symbol === "::") && assigns(tokens, code, symbol)
  );
  const defined = new Set([
    ...declarators ? [] : found.names,
    ...assigners.flatMap((symbol) => linesWith(tokens, code, symbol)).map(({ texts }) => texts[0]),
  ]);
  const called = new Set(linesWith(tokens, code, "(").map(({ texts }) => texts[0]));
  // If the file also has `bool`, then `Bool` is a user's name and no keyword.
  const hasTwin = (word: string): boolean =>
    /[A-Z]/.test(word) && words.includes(word.toLowerCase());
  const types = words.filter((word) =>
    usual.TYPE.test(word) && !hasTwin(word) && (found.roles.has(word) || !called.has(word))
  ).sort((a, b) => a.length - b.length);
  if (leading(code, "namespace").some(({ texts }) => texts.at(-1) === "{")) {
    roles.push(["namespace", "namespace"]);
  }
  const importer = qualifyingImporter(tokens);
  if (importer) roles.push([importer, "import"]);
  const commands = spacedLists || declarators ? [] : commandsIn(tokens, code);
  return {
    keywords: listOf(keywordsIn(tokens, code).filter((word) => !defined.has(word))),
    clauses: listOf(commands.filter((word) => !defined.has(word) && !found.roles.has(word))),
    definers: byRole(roles),
    assigners: listOf(assigners),
    declarators,
    typesFollow: !declarators && !spacedLists && namesPrecede(tokens, types),
    // Where it is no error, such an import is still not missed.
    unusedIsError: !!importer,
    declares: declares ? "::" : undefined,
    resultsFirst: code.some(({ texts }) => texts[0] === "function" && texts[2] === "="),
    leadingNames: statements === "indentation" &&
      (terminators?.includes(".") || !roles.some(([, role]) => role === "function")),
    words: {
      constructors: listOf(words.filter((word) => usual.CONSTRUCTOR.test(word))),
      aliasers: "typedef",
    },
    types: listOf(types.filter((word) => !defined.has(word))),
    // The least value is 0, so an integer type goes best with it.
    minimalTypes: types.length
      ? [types.find((type) => /^[iu]/i.test(type)) ?? types[0]]
      : undefined,
  };
}

function byRole(roles: readonly (readonly [string, Role])[]): Profile["definers"] {
  const groups = Map.groupBy(roles, ([, role]) => role);
  return Object.fromEntries(
    Array.from(groups, ([role, own]) => [role, listOf(own.map(([word]) => word))]),
  );
}

/** Whether types mostly stand right after a name and end its item, in a language with braces. */
function namesPrecede(tokens: Tokens, types: readonly string[]): boolean {
  const { texts, kinds, startsLine } = tokens;
  const typed = [...texts.keys()].filter((at) => types.includes(texts[at]));
  const follows = (at: number): boolean =>
    !startsLine[at] && kinds[at - 1] === Kind.word && !usual.isReserved(texts[at - 1]) &&
    (startsLine[at + 1] || /^[,)]$/.test(tokens.text(at + 1)));
  const count = typed.filter(follows).length;
  return texts.includes("{") && count > typed.filter((at) => texts[at - 1] === ":").length;
}

/** The keyword before a quoted path, or a list of them, whose last part then qualifies names. */
function qualifyingImporter(tokens: Tokens): string | undefined {
  const { texts, kinds, startsLine } = tokens;
  const qualifiers = new Set(texts.filter((_, at) => texts[at + 1] === "."));
  return texts.find((word, at) => {
    if (!startsLine[at] || !usual.USER.test(word) || !tokens.isSpaced(at + 1)) return false;
    return texts.slice(at + 1, tokens.skip(at + 1)).some((path, index) =>
      kinds[at + 1 + index] === Kind.string && qualifiers.has(path.replace(/^.*\/|["']/g, ""))
    );
  });
}

/** The lines that start with a name and then this symbol. */
function linesWith(tokens: Tokens, lines: readonly Line[], symbol: string): Line[] {
  return lines.filter(({ atoms, texts }) => {
    const name = /^([$@%?]|[a-z]:)$/.test(texts[0]) ? 1 : 0;
    return texts[name + 1] === symbol && tokens.kinds[atoms[name]] === Kind.word &&
      !usual.isReserved(texts[name]);
  });
}

/** In `a:b` and `a::b` the colons only qualify. */
function assigns(tokens: Tokens, lines: readonly Line[], symbol: string): boolean {
  const own = linesWith(tokens, lines, symbol);
  return /^:+$/.test(symbol)
    ? share(own, ({ atoms }) => tokens.isSpaced(atoms[1] + 1)) > 0.8
    : own.length > 0;
}

/** Whether a line has the `::` of `real :: a`. */
function hasTypeMark(tokens: Tokens, { atoms, texts }: Line): boolean {
  const mark = texts.indexOf("::");
  return mark > 0 && tokens.isSpaced(atoms[mark]) && !texts.slice(0, mark).includes("=");
}

/** Whether more lines start as `int a;` and `T *f(` do than with a keyword such as `let`. */
function declaresByType({ kinds }: Tokens, lines: readonly Line[]): boolean {
  const headers = lines.flatMap(({ atoms, texts }) => {
    const end = texts.findIndex((text, at) => kinds[atoms[at]] !== Kind.word && text !== "*");
    const words = texts.slice(0, end).filter((text) => !usual.MODIFIER.test(text) && text !== "*");
    return /^[=;,([:]$/.test(texts[end] ?? "") && words.length > 1 ? [words[0]] : [];
  });
  const typed = headers.filter((word) => !usual.isReserved(word) && !usual.roleOf(word));
  const led = headers.filter((word) => /^(function|variable)$/.test(usual.roleOf(word) ?? ""));
  return typed.length > 1 + led.length;
}

/** Constants, modifiers that stand before a word, and words such as `var` that head a section. */
function keywordsIn(tokens: Tokens, lines: readonly Line[]): string[] {
  const modifying = new Set(
    tokens.texts.filter((_, at) =>
      (tokens.kinds[at + 1] === Kind.word && !tokens.startsLine[at + 1]) ||
      // `pub(crate) fn`
      (tokens.startsLine[at] && usual.roleOf(tokens.text(tokens.skip(at + 1))) &&
        !tokens.startsLine[tokens.skip(at + 1)])
    ),
  );
  const outermost = new Set(lines.flatMap(({ texts }) => [texts[0], texts[texts.length - 1]]));
  return wordsInKeywordCase(tokens).filter((word) =>
    usual.CONSTANT.test(word) || (usual.MODIFIER.test(word) && modifying.has(word)) ||
    (usual.SECTION.test(word) && outermost.has(word)) ||
    (word === "case" && leading(lines, word).some(({ texts }) => texts.at(-1) === ":"))
  );
}

/** Words such as `assign` and `print`, which only ever lead a line, with an operand after them. */
function commandsIn(tokens: Tokens, lines: readonly Line[]): string[] {
  const { texts, kinds } = tokens;
  const commands = lines.filter(({ atoms: [first, second] }) =>
    kinds[first] === Kind.word && tokens.isSpaced(second) &&
    ([Kind.word, Kind.number, Kind.string] as number[]).includes(kinds[second])
  );
  const mentions = Map.groupBy(texts, (text) => text);
  return [...Map.groupBy(commands, (line) => line.texts[0])].filter(([word, own]) =>
    own.length === mentions.get(word)?.length && !usual.isReserved(word) &&
    !usual.TYPE.test(word) &&
    (usual.USER.test(word) || new Set(own.map((line) => line.texts[1])).size > 1)
  ).map(([word]) => word);
}
