// A variable, parameter or field: `a: T = b`, `T a = b`, `a T`, or several with commas between.

import { Kind } from "../scan/scanner.ts";
import type { Fragment, Reader } from "./fragment.ts";
import { modifiersOf } from "./modifiers.ts";
import { type Part, part, phrase } from "./parts.ts";

/** How far to look for the type that several names share: `a, b int`. */
const LONGEST_NAME_LIST = 64;

export const readDeclarator: Reader = (code) => {
  const { texts, language, profile, marks, atoms, first, last, binds } = code;
  const equals = code.infix("=");
  // `a, b = 1, 2` has one `=` for all, and `a = 1, b = 2` one for each.
  const hasOneEquals = language.assigners.size || language.hasListOperators;
  const list = equals !== undefined && hasOneEquals ? undefined : code.commas();
  if (list) return list;
  if (equals !== undefined) {
    const isOfType = binds === "type-parameter" || texts[first - 1] === "<";
    return code.withOptional(equals, "declarator", isOfType ? "type" : "expression");
  }
  const colon = code.infix(":");
  if (colon !== undefined) {
    // In C a width follows the colon, and in Ruby a default.
    if (profile.declarators && !language.isLoose) {
      return code.withOptional(colon, "declarator", "expression");
    }
    const isTyped = profile.minimalTypes || profile.bodyMark || language.isLoose;
    return code.withOptional(colon, "pattern", isTyped ? "type" : "expression");
  }
  const bound = atoms.slice(1, -1).find((at) => language.heritage.has(texts[at]));
  if (bound !== undefined) return code.withOptional(bound, "pattern", "type");
  if (profile.declarators || profile.flow) return readTypeThenName(code);
  if (profile.typesFollow) return readNameThenType(code);
  // The fields of `A(T, U)` have no names, nor have the parameters in MoonBit's traits.
  const mayLackName = binds === "member" ||
    (binds === "parameter" && !!profile.wildcard && /^[A-Z@]/.test(code.head));
  const isOnlyType = mayLackName && !!profile.minimalTypes && !language.isLoose &&
    !atoms.some((at) => marks.roleOf(at)) && !/^[:=]$/.test(texts[last]);
  return part(first, last, isOnlyType ? "type" : "pattern", binds);
};

/** Go's `a []T`, the `a` of `a, b T`, or only a type. */
const readNameThenType: Reader = (code) => {
  const { tokens, texts, marks, atoms, first, head, binds } = code;
  const isName = (at: number): boolean =>
    (tokens.mayBeName(at) && texts[at] !== "func") || texts[at] === "_";
  if (atoms.length > 1) {
    const isGeneric = texts[first + 1] === "[" && !tokens.isSpaced(first + 1) &&
      texts[first + 2] !== "]";
    const isNamed = (isName(first) || marks.roleOf(first)) && texts[first + 1] !== "." &&
      !isGeneric;
    return isNamed
      ? phrase([code.upTo(first + 1, "pattern", binds), code.from(first + 1, "type")])
      : code.as("type");
  }
  let at = first;
  while (
    at < first + LONGEST_NAME_LIST && tokens.kinds[at] === Kind.word && texts[at + 1] === ","
  ) at += 2;
  const sharesType = at > first && isName(at) && !/^[.,)]$/.test(texts[at + 1]);
  return code.as(binds === "variable" || sharesType || head === "_" ? "pattern" : "type", binds);
};

/** C's `static const T *a[2]`, `T (*f)(U)` and `auto &[a, b]`, or only a type. */
const readTypeThenName: Reader = (code) => {
  const { tokens, texts, marks, atoms, binds = "variable" } = code;
  const modifiers = binds === "type-parameter" ? [] : modifiersOf(code);
  const start = modifiers.at(-1)?.last ?? code.first;
  const name = findName(code, atoms.filter((at) => at >= start));
  if (name === undefined) return code.as("type");
  const isBracketed = tokens.opens(name);
  if (!isBracketed) marks.bind(name, binds);
  if (!isBracketed && atoms.length === 1) return code.as("flat");
  const suffix = (at: number): Part => {
    if (!tokens.opens(at)) return code.atom(at);
    return isBracketed && texts[at] === "("
      ? code.list(at, "type")
      : code.atom(at, "operand").withRole(null).optional();
  };
  return phrase([
    ...modifiers,
    ...specifiers(code, start, name),
    isBracketed ? code.list(name, "pattern", binds) : code.atom(name),
    ...atoms.filter((at) => at > name).map(suffix),
  ]);
};

/** The declared name among the atoms after the modifiers, or the bracket that holds the names. */
function findName(code: Fragment, atoms: readonly number[]): number | undefined {
  const { tokens, texts, language: { definers }, words, marks, binds } = code;
  const isTypeParameter = binds === "type-parameter";
  const holdsNames = (at: number): boolean =>
    (code.opens(at, "(") && /^[*&^]$/.test(texts[at + 1])) ||
    (code.opens(at, "[") && at > atoms[0] && /^(auto|&&?)$/.test(texts[at - 1]));
  // A lone word is a type in C's parameters, but a name in Java's `(a, b) -> c` and `<T>`.
  const needsNoType = atoms.length === 1 &&
    (binds === "variable" || (binds !== "parameter" && !words.generics.size));
  const type = atoms.find((at) =>
    isTypeParameter || !(words.typeQualifiers.has(texts[at]) || texts[at] === "typename")
  );
  const isName = (at: number): boolean =>
    tokens.isName(at) && (needsNoType || at > (type ?? Infinity)) &&
    (isTypeParameter || !definers.has(texts[at - 1])) &&
    !/^(::|\.)$/.test(texts[at - 1]) && !/^(::|[.<])$/.test(texts[at + 1]);
  return atoms.findLast((at) => marks.roleOf(at) && !definers.has(texts[at - 1])) ??
    atoms.find(holdsNames) ?? atoms.findLast(isName);
}

/** What stands before a name in C or Java: type parameters, a type, `*` and `&`, and qualifiers. */
export function specifiers(code: Fragment, first: number, name: number): Part[] {
  const { file, tokens, texts } = code;
  let path = Math.max(first, name - Number(texts[name - 1] === "~"));
  while (path - 2 >= first && texts[path - 1] === "::" && tokens.kinds[path - 2] !== Kind.close) {
    path -= 2;
    if (texts[path] === ">" && tokens.partner(path) > first) path = tokens.partner(path) - 1;
  }
  let end = path;
  while (end > first && /^(\*+|&&?|\.\.\.)$/.test(texts[end - 1])) end--;
  const type = code.opens(first, "<") && tokens.skip(first) < end ? tokens.skip(first) : first;
  return [
    part(first, type, "declarator", "type-parameter").shaped("group").optional(),
    part(type, end, "type"),
    ...file.atoms(end, name).map((at) => at < path ? code.atom(at).optional() : code.atom(at)),
  ];
}
