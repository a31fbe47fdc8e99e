// Types and patterns: the parts of code that look like expressions but have no value.

import { Kind } from "../scan/scanner.ts";
import { isClauseWord } from "./operators.ts";
import {
  atomPart,
  findInfix,
  listPart,
  type Part,
  partOf,
  type Reader,
  splitAt,
  splitAtCommas,
  TOKEN,
  withOptional,
} from "./parts.ts";

export const readType: Reader = ({ file }, part, atoms) => {
  const { tokens, tokens: { texts }, language, language: { profile } } = file;
  const { first, last } = part;
  const whole: Part = { first, last, reading: "type" };
  // Python's annotations are expressions.
  if (profile.bodyMark) return { first, last, reading: "expression", role: "type" };
  if (last === first + 1) {
    return tokens.kinds[first] === Kind.symbol ? TOKEN : { ...TOKEN, role: "type" };
  }
  const groupOf = (at: number): Part => {
    const isEnum = [1, 2].some((back) => language.definers.get(texts[at - back]) === "enum");
    if (texts[at] === "{") return listPart(file, at, isEnum ? "variant" : "member");
    const holdsValue = texts[at] === "["
      ? profile.declarators ||
        profile.typesFollow && !tokens.isName(at - 1) && texts[at - 1] !== "map"
      : /decltype|typeof|sizeof|noexcept/.test(texts[at - 1] ?? "");
    if (holdsValue) return listPart(file, at, "argument");
    const isFunction = texts[at] === "(" &&
      (language.definers.get(texts[at - 1]) === "function" && profile.typesFollow ||
        texts[tokens.skip(at)] === "=>" || profile.typesFollow && texts[at - 1] === ")");
    return isFunction ? listPart(file, at, "declarator", "binding") : listPart(file, at, "type");
  };
  if (atoms.length === 1) {
    return tokens.opens(first)
      ? { ...groupOf(first), role: "type" }
      : { ...whole, reading: "plain" };
  }
  const list = splitAtCommas(file, whole, atoms);
  if (list) return list;
  const isConditional = findInfix(file, atoms, "?") !== undefined;
  const label = isConditional
    ? undefined
    : findInfix(file, atoms, ":") ?? findInfix(file, atoms, "=");
  if (label !== undefined) return withOptional(whole, label, "plain", "type");
  const arrow = findInfix(file, atoms, "=>") ?? findInfix(file, atoms, "->");
  const unions = atoms.slice(1, -1).filter((at) =>
    /^[|+]$/.test(texts[at]) || texts[at] === "&" && profile.hasFileScope
  );
  // C++ has values among the arguments of a template.
  if (
    profile.declarators &&
    atoms.some((at, index) =>
      index < atoms.length - 1 && /^(\|\||[-+/!<>]|[=!<>]=|&&|\?)$/.test(texts[at]) &&
      !tokens.opens(at) && texts[at + 1] !== "..."
    ) && language.words.generics.size
  ) {
    return { first, last, reading: "expression" };
  }
  const joints = arrow === undefined ? unions : [arrow];
  if (joints.length) {
    return {
      shape: "chain",
      parts: splitAt(whole, joints),
      role: "type",
      isScope: arrow !== undefined,
    };
  }
  const parts = atoms.map((at) =>
    tokens.opens(at) ? groupOf(at) : atomPart(file, at, "plain operand")
  );
  return {
    shape: "phrase",
    parts,
    role: "type",
    isScope: profile.typesFollow && texts[first] === "func",
  };
};

/** What takes a value apart. `binds` says what its names are. */
export const readPattern: Reader = (context, part, atoms) => {
  const { file, file: { tokens, tokens: { texts }, language, language: { profile, words } } } =
    context;
  const { first, last, binds = "binding" } = part;
  const whole: Part = { first, last, reading: "pattern", binds };
  /** Where there are variants, a capital letter starts one. A name before `(` or `.` is no binder. */
  const isBinder = (at: number): boolean =>
    (atoms.length > 1 ? tokens.isName(at) : tokens.mayBeName(at)) &&
    !language.links.has(texts[at - 1]) && texts[at - 1] !== "::" &&
    (at + 1 === last ||
      !(tokens.opens(at + 1) || language.links.has(texts[at + 1]) || texts[at + 1] === "::" ||
        texts[at + 1] === "!")) &&
    !(words.armArrows.size && binds !== "type-parameter" && binds !== "member" &&
      /^[A-Z@]/.test(texts[at]));
  if (last === first + 1 || file.referenceEnd(first) === last) {
    if (isBinder(last - 1)) context.bind(last - 1, binds);
    return tokens.kinds[last - 1] === Kind.symbol ? TOKEN : { ...TOKEN, role: "pattern" };
  }
  if (atoms.length === 1) {
    return tokens.opens(first)
      ? { ...listPart(file, first, "pattern", binds), role: "pattern" }
      : { ...whole, reading: "plain" };
  }
  const guard = atoms.find((at) => at > first && texts[at] === "if" && isClauseWord(file, at));
  if (guard !== undefined) return withOptional(whole, guard, "pattern", "expression");
  const list = splitAtCommas(file, whole, atoms);
  if (list) return list;
  const [colon, equals] = [findInfix(file, atoms, ":"), findInfix(file, atoms, "=")];
  // JavaScript's `a = 1` gives a default. Elsewhere, as in `a: b`, the left side names a field.
  const hasDefault = equals !== undefined && !words.armArrows.size && !profile.bodyMark;
  if (hasDefault && !(colon !== undefined && colon < equals)) {
    return withOptional(whole, equals, "pattern", "expression");
  }
  if (colon !== undefined && texts[first - 1] === "(" && profile.minimalTypes) {
    return withOptional(whole, colon, "pattern", "type");
  }
  const key = colon ?? equals;
  if (key !== undefined) {
    return {
      shape: "chain",
      parts: [...partOf(first, key, "plain"), ...partOf(key + 1, last, "pattern", { binds })],
    };
  }
  const joints = atoms.slice(1, -1).filter((at) => /^(\||@|as)$/.test(texts[at]));
  if (joints.length) return { shape: "chain", parts: splitAt(whole, joints), role: "pattern" };
  // The name is the last word of `int $a` and `private a`, but the first of SQL's `a INT`.
  const names = atoms.map((at) => (file.referenceEnd(at) ?? at + 1) - 1);
  const isFirst = (profile.isSketch || profile.ignoresCase) &&
    !atoms.some((at) => words.sigils.has(texts[at]));
  const name = names.some((at) => context.roleOf(at))
    ? undefined
    : isFirst
    ? names.find(isBinder)
    : names.findLast(isBinder);
  if (name !== undefined) context.bind(name, binds);
  const parts = atoms.map((at) =>
    tokens.opens(at) && texts[at] !== "<"
      ? listPart(
        file,
        at,
        texts[at - 1] === "#" || texts[at - 2] === "@" ? "plain" : "pattern",
        binds,
      )
      : atomPart(file, at, "plain operand", {
        lead: language.keywords.has(texts[at]) && name !== undefined ? at : undefined,
      })
  );
  return { shape: "phrase", parts, role: "pattern" };
};
