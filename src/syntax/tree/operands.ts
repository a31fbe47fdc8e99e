// An expression without binary operators: prefixes, then a primary such as a name or a literal,
// then steps such as `.a`, `(b)` and `[c]`. A `flat` part is only split into its atoms.

import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import type { Fragment, Reader } from "./fragment.ts";
import { findLiteralBody, hasSteps, isCast, isPrefixWord } from "./operators.ts";
import { type Part, part, phrase, type Run, type Split, splitBefore, token } from "./parts.ts";

const PREFIXES = new Set("- + ! ~ * ** & && ++ -- ... .. ..= <- ^ \\".split(" "));

/** Splits off the first prefix or else the last step, so that each shorter operand is a node. */
export const readOperand: Reader = (code) => {
  const { file, tokens, language, profile, atoms, first, last, head, reading } = code;
  if (atoms.length === 1) return readAtom(code);
  if (reading === "flat") return phrase(atoms.map((at) => code.atom(at)));
  /** These parts, and then each atom after them. */
  const followed = (...parts: Part[]): Split => {
    for (let at = parts.at(-1)?.last ?? first; at < last; at = file.skip(at)) {
      parts.push(stepAt(code, at));
    }
    return phrase(parts, "expression");
  };
  if (profile.spacedLists) return followed();
  const primary = primaryLength(code);
  const isPrefix = PREFIXES.has(head) || isPrefixWord(code, first);
  if (primary === 1 && (isPrefix || isCast(code, first))) {
    return followed(
      (isPrefix ? code.atom(first) : code.list(first, "type")).optional(),
      code.from(atoms[1], "expression"),
    );
  }
  let step = 0;
  for (let index = primary, length; index < atoms.length; index += length) {
    length = stepLength(code, step = index);
    if (!length) return language.isLoose && splitAtBlanks(code) || followed();
  }
  if (step) {
    const isRecord = code.text(step) === "{" && step === primary && !!profile.minimalTypes &&
      head !== "new";
    return followed(code.upTo(atoms[step], isRecord ? "type" : "expression"));
  }
  if (findLiteralBody(code, 0) > 0) return code.as("signature", "binding").withRole("expression");
  if (head !== "new") return followed();
  const hasArguments = primary > 2 && tokens.kinds[last - 1] === Kind.close;
  return followed(
    code.atom(first),
    part(
      first + 1,
      hasArguments ? code.lastAtom : last,
      profile.declarators ? "type" : "expression",
    ),
  );
};

/** Words that no known operator joins still have their own calls and subscripts: `a[1] DOT f(b)`. */
function splitAtBlanks(code: Fragment): Split | undefined {
  const { tokens, atoms, first, last } = code;
  const starts = atoms.filter((at) => at === first || (tokens.isSpaced(at) && !tokens.opens(at)));
  const isPath = ({ first, last }: Run): boolean =>
    first + 1 < last && tokens.isName(first) && tokens.opens(first + 1);
  const runs = splitBefore(starts, last);
  if (!runs?.some(isPath)) return undefined;
  const parts = runs.flatMap((run) =>
    isPath(run)
      ? [part(run.first, run.last, "expression")]
      : code.file.atoms(run.first, run.last).map((at) => stepAt(code, at))
  );
  return phrase(parts, "expression");
}

/** No link, name or list of a phrase is a value by itself. */
function stepAt(code: Fragment, at: number): Part {
  const isList = code.file.skip(at) > at + 1 && !code.file.referenceEnd(at);
  return code.atom(at, isList ? "operand" : "flat").withRole(null);
}

const readAtom: Reader = (code) => {
  const { file, tokens, language, profile, marks, first, last, head } = code;
  const role = code.reading === "flat" ? null : "expression";
  if (file.blocks.get(first)?.last === last) return code.as("clauses").withRole(role);
  if (tokens.kinds[first] === Kind.open && /^[<`]$/.test(head)) {
    return code.as("markup").withRole(role);
  }
  if (last === first + 1) return readToken(tokens, first, role !== null);
  if (!tokens.opens(first)) return token(role ?? undefined);
  const marked = marks.lists.get(first);
  if (marked) return marked;
  if (head === "{" && !isLiteral(code)) return code.list(first, "statement").withRole(role);
  // Go's `import (…)` and `var (…)` have one definition a line.
  const binds = (profile.statements === "newline" || profile.unusedIsError) &&
    tokens.startsLine[first + 1] && language.definers.get(tokens.text(first - 1));
  if (binds && head === "(") return code.list(first, "statement", binds);
  return code.list(first, head === "<" ? "type" : role ? "argument" : "plain").withRole(role);
};

export function readToken(tokens: Tokens, at: number, mayBeValue: boolean): Split {
  // A loose language does not say where types stand, but it knows some by name.
  if (tokens.language.isLoose && tokens.language.types.has(tokens.texts[at])) return token("type");
  return token(
    mayBeValue && (tokens.endsOperand(at) || tokens.mayBeName(at)) ? "expression" : undefined,
  );
}

/** Whether braces hold the items of a literal, and not the statements of a block. */
function isLiteral(
  { file, tokens, texts, language, profile, words, first, last }: Fragment,
): boolean {
  if (profile.literalBraces) return true;
  if (language.isLoose || profile.statements === "lines") return false;
  const atoms = file.atoms(first + 1, last - 1);
  if (atoms.some((at) => texts[at] === ";")) return false;
  // Rust's `'a: loop {…}` starts with a label.
  if (texts[atoms[1]] === ":" && !texts[first + 1].startsWith("'")) return true;
  const isCode = (at: number): boolean =>
    at === first + 1
      ? file.isClauseWord(at) || language.definers.has(texts[at])
      : words.armArrows.has(texts[at]) || (tokens.startsLine[at] && texts[at - 1] !== ",");
  return !atoms.some(isCode) && atoms.some((at) => texts[at] === ",");
}

/** How many atoms the primary has: `$a`, `a::b<T>`, `new A(b)`, `[]T`, `"a" "b"`, `fn() {…}`. */
function primaryLength(code: Fragment): number {
  const { tokens, texts, profile, words, atoms, first, head } = code;
  const body = hasSteps(code)
    ? atoms.findLastIndex((at) => texts[at] === "{")
    : findLiteralBody(code, 0);
  if (body > 0) return body + 1;
  const isType = profile.typesFollow && /^(\[|map|struct|chan|interface)$/.test(head);
  if (isType || (head === "new" && isPrefixWord(code, first))) {
    const list = atoms.findIndex((at, index) =>
      index > 1 &&
      (texts[at] === "(" || (texts[at] === "{" && !/^(struct|interface)$/.test(texts[at - 1])))
    );
    return list < 0 ? atoms.length : list + Number(!isType);
  }
  const isString = (at: number): boolean =>
    tokens.kinds[at] === Kind.string || tokens.kinds[at] === Kind.line;
  let length = (words.sigils.has(head) && !code.file.referenceEnd(first)) || head === "::" ? 2 : 1;
  while (length < atoms.length) {
    if (code.text(length) === "::" && length + 1 < atoms.length) length += 2;
    else if (code.text(length) === "<" || (isString(atoms[length]) && isString(first))) length++;
    else break;
  }
  return length;
}

/** How many atoms the step at this index has, or 0 if none starts there. */
function stepLength(code: Fragment, index: number): number {
  const { tokens, language, words, atoms } = code;
  const [at, text, next] = [atoms[index], code.text(index), code.text(index + 1)];
  if (tokens.opens(at)) return text === "<" && next === "(" ? 2 : 1;
  if (words.postfixes.has(text) || text === "..." || (text === ".." && !next)) return 1;
  // A macro's `!` and a tagged template's string belong to the call.
  if (text === "!" && tokens.opens(atoms[index + 1])) return 2;
  if (tokens.kinds[at] === Kind.string && !tokens.isSpaced(at)) return 1;
  if (!next || !(language.links.has(text) || text === "::" || text === "..")) return 0;
  return /^([#~]|template)$/.test(next) && index + 2 < atoms.length ? 3 : 2;
}
