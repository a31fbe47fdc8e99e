// Types and patterns: the parts of code that look like expressions but have no value.

import { Kind } from "../scan/scanner.ts";
import type { Fragment, Reader, Rule } from "./fragment.ts";
import { afterModifiers } from "./modifiers.ts";
import { chain, type Part, phrase, token } from "./parts.ts";

/** The operators that show a template's argument to be a value. */
const ARITHMETIC = /^(\|\||&&|[-+/!<>?]|[=!<>]=)$/;

export const readType: Reader = (code) => {
  const { tokens, texts, profile, words, atoms, first, last, head } = code;
  const inner = atoms.slice(0, -1).filter((at) => !tokens.opens(at) && texts[at + 1] !== "...");
  // Python's annotations are expressions.
  if (profile.bodyMark) return code.as("expression").withRole("type");
  if (last === first + 1) {
    return token(
      tokens.kinds[first] === Kind.symbol || words.typePrefixes.has(head) ? undefined : "type",
    );
  }
  // Where templates take values, no type starts with a parenthesis: `A<(B && ...)>`.
  if (words.generics.size && head === "(") return code.as("expression");
  if (atoms.length === 1) {
    return tokens.opens(first) ? listInType(code, first).withRole("type") : code.as("plain");
  }
  const list = code.commas();
  if (list) return list;
  if (words.generics.size && inner.some((at) => ARITHMETIC.test(texts[at]))) {
    return code.as("expression");
  }
  const conditional = readConditionalType(code);
  if (conditional) return conditional;
  const label = code.infix("?") === undefined ? code.infix(":") ?? code.infix("=") : undefined;
  if (label !== undefined) return code.withOptional(label, "plain", "type");
  const arrow = code.infix("=>") ?? code.infix("->");
  if (arrow !== undefined) return { ...chain(code.between([arrow]), "type"), isScope: true };
  // Only TypeScript's `&` joins two types.
  const joints = inner.filter((at) =>
    at > first && (profile.elements ? /^[|&]$/ : /^[|+]$/).test(texts[at])
  );
  if (joints.length) return chain(code.between(joints), "type");
  // The `public` of a base class.
  const start = profile.declarators ? afterModifiers(code) : first;
  const parts = atoms.map((at) =>
    tokens.opens(at)
      ? listInType(code, at)
      : at < start && !tokens.opens(at + 1)
      ? code.atom(at).optional()
      : code.atom(at)
  );
  return { ...phrase(parts, "type"), isScope: profile.typesFollow && head === "func" };
};

/** `A extends B ? C : D`, which nests to the right. */
const readConditionalType: Rule = (code) => {
  const { texts, language, atoms } = code;
  const test = atoms.find((at) => language.heritage.has(texts[at]));
  const marks = atoms.filter((at) => at > (test ?? Infinity) && /^[?:]$/.test(texts[at]));
  let depth = 0;
  const colon = marks.find((at) => (depth += texts[at] === "?" ? 1 : -1) === 0);
  if (test === undefined || colon === undefined || texts[marks[0]] !== "?") return undefined;
  // In `() => A extends B ? C : D` the conditional is only the result.
  if (atoms.some((at) => at < test && /^(=>|[:=])$/.test(texts[at]))) return undefined;
  return { shape: "clauses", parts: code.between([test, marks[0], colon]), role: "type" };
};

/** Members, a size, the parameters of a function type, or more types. */
function listInType(code: Fragment, open: number): Part {
  const { tokens, texts, language, profile } = code;
  const before = tokens.text(open - 1);
  if (texts[open] === "{") {
    const isEnum = [before, texts[open - 2]].some((word) => language.definers.get(word) === "enum");
    return code.list(open, isEnum ? "variant" : "member");
  }
  const isSize = texts[open] === "[" &&
    (profile.declarators || (profile.typesFollow && !tokens.isName(open - 1) && before !== "map"));
  if (isSize || /decltype|typeof|sizeof|noexcept/.test(before)) return code.list(open, "argument");
  const holdsParameters = texts[open] === "(" &&
    (profile.typesFollow ? before === "func" || before === ")" : texts[tokens.skip(open)] === "=>");
  return holdsParameters ? code.list(open, "declarator", "binding") : code.list(open, "type");
}

/** What takes a value apart. `binds` says what its names are, if not bindings. */
export const readPattern: Reader = (code) => {
  const { file, tokens, texts, profile, words, marks, atoms, first, last, binds = "binding" } =
    code;
  if (atoms.length === 1) {
    if (tokens.opens(first)) return code.list(first, "pattern", binds).withRole("pattern");
    if (file.blocks.has(first)) return code.as("plain");
    if (tokens.mayBeName(last - 1) && mayBind(code, last - 1)) marks.bind(last - 1, binds);
    return token(tokens.kinds[last - 1] === Kind.symbol ? undefined : "pattern");
  }
  const guard = code.infix("if");
  if (guard !== undefined && file.isClauseWord(guard)) {
    return code.withOptional(guard, "pattern", "expression");
  }
  const list = code.commas();
  if (list) return list;
  const mark = atoms.slice(1, -1).find((at) => texts[at] === ":" || texts[at] === "=");
  if (mark !== undefined) {
    // `(a : T)` gives a type, and JavaScript's `a = 1` a default. Otherwise the left side is a field.
    const isTyped = texts[mark] === ":" && texts[first - 1] === "(" && !!profile.minimalTypes;
    const hasDefault = texts[mark] === "=" && !words.armArrows.size && !profile.bodyMark;
    if (isTyped || hasDefault) {
      return code.withOptional(mark, "pattern", isTyped ? "type" : "expression");
    }
    return chain([code.upTo(mark, "plain"), code.from(mark + 1, "pattern", binds)]);
  }
  const joints = atoms.slice(1, -1).filter((at) => /^(\||@|as|=>)$/.test(texts[at]));
  return joints.length ? chain(code.between(joints), "pattern") : readPatternPhrase(code);
};

/** `A(b)`, `&mut a`, `...a`, `int $a`. At most one of its words is a new name. */
const readPatternPhrase: Reader = (code) => {
  const { file, tokens, texts, language, words, marks, atoms, binds = "binding" } = code;
  const ends = atoms.map((at) => (file.referenceEnd(at) ?? at + 1) - 1);
  const names = ends.filter((at) =>
    (at === code.lastAtom ? tokens.mayBeName(at) : tokens.isName(at)) && mayBind(code, at)
  );
  const name = ends.find((at) => marks.roleOf(at)) ??
    names.find((at) => words.sigils.has(texts[at - 1])) ??
    names.at(texts[code.last] === ":" || (language.isLoose && /^[A-Z]/.test(code.head)) ? -1 : 0);
  if (name !== undefined) marks.bind(name, binds);
  const partAt = (at: number): Part => {
    const isAnnotation = texts[at - 1] === "#" || texts[at - 2] === "@";
    if (tokens.opens(at) && texts[at] !== "<" && !isAnnotation) {
      return code.list(at, "pattern", binds);
    }
    return name !== undefined && language.keywords.has(texts[at])
      ? code.atom(at).optional()
      : code.atom(at);
  };
  return phrase(atoms.map(partAt), "pattern");
};

/** A word in a path, before a bracket or after `@` is a use. Where there are arms, so is a variant. */
function mayBind(
  { tokens, texts, language, profile, words, last, binds }: Fragment,
  at: number,
): boolean {
  const isLink = (text: string): boolean => language.links.has(text) || text === "::";
  const leadsMore = at + 1 < last &&
    (tokens.opens(at + 1) || isLink(texts[at + 1]) || texts[at + 1] === "!");
  const isVariant = words.armArrows.size > 0 && /^[A-Z@]/.test(texts[at]) &&
    binds !== "type-parameter" && binds !== "member";
  return !leadsMore && !isVariant && !isLink(texts[at - 1]) &&
    tokens.text(at - 1) !== profile.annotation;
}
