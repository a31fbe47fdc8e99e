import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import { contentsOf, modifiersOf } from "./modifiers.ts";
import { opensBody } from "./operators.ts";
import {
  atomPart,
  bodyPart,
  type Context,
  findInfix,
  listPart,
  type Part,
  partOf,
  type Reader,
  type Split,
  splitAtCommas,
  withOptional,
} from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** How far to look for the type that several names share: `a, b int`. */
const LONGEST_NAME_LIST = 64;

/**
 * A function, type or namespace, from its modifiers to its body. `binds` says which; it is
 * `binding` for a function literal, and `member` for a method that no keyword leads.
 */
export const readSignature: Reader = (context, part, atoms) => {
  const { file, file: { tokens, tokens: { texts }, language, language: { profile, words } } } =
    context;
  const { first, last, binds } = part;
  const isLiteral = binds === "binding";
  const isFunction = isLiteral || binds === "function" || binds === "member" ||
    binds === "extension";
  const isArrow = isLiteral && words.lambdaArrows.has(tokens.text(last));
  if (atoms.length === 1) {
    if (!tokens.opens(first)) return { first, last, reading: isArrow ? "pattern" : "plain", binds };
    return texts[first] === "{"
      ? bodyPart(file, first)
      : listPart(file, first, "declarator", "binding");
  }
  if (isArrow && atoms.length === 2 && tokens.kinds[atoms[1]] === Kind.word) {
    context.bind(atoms[1], binds);
  }
  const equals = findInfix(file, atoms, "=");
  if (equals !== undefined) {
    const isAlias = binds === "type" &&
      !atoms.some((at) => texts[at] === "concept" || at < equals && texts[at] === "{");
    return withOptional(part, equals, "signature", isAlias ? "type" : "expression");
  }
  const parts = modifiersOf(file, first, last);
  const rest = atoms.filter((at) => at >= (parts.at(-1)?.last ?? first));
  const name = rest.find((at) => context.roleOf(at) !== undefined) ??
    unboundName(file, rest, binds);
  let index = 0;
  if (profile.declarators && binds === "function" && name !== undefined) {
    parts.push(...specifiers(file, rest[0], name));
    index = rest.indexOf(name);
  }
  const body = isArrow
    ? undefined
    : isFunction
    ? rest.findLast((at) => opensBody(file, at))
    : rest.find((at) => opensBody(file, at));
  /** Takes the atoms from `index` up to the body or the next keyword that leads something. */
  const take = (from: number): [number, number] => {
    const ends = (at: number): boolean =>
      at === body || language.heritage.has(texts[at]) || words.typeEnders.has(texts[at]);
    for (index = from; index < rest.length && !ends(rest[index]);) index++;
    return [rest[from] ?? last, rest[index] ?? last];
  };
  let hasParameters = false;
  while (index < rest.length) {
    const at = rest[index++];
    const text = texts[at];
    const isAfterName = name === undefined || at > name;
    // MoonBit's `impl A for B with f(…) {…}` defines one method.
    if (
      binds === "extension" && texts[at + 1] === "(" && tokens.isName(at) &&
      /^(with|fn)$/.test(texts[at - 1])
    ) context.bind(at, "function");
    if (at === body) {
      const holdsCode = binds === "extension" && hasParameters ||
        isLiteral && texts[first] !== "class";
      const contents = holdsCode ? "statement" : contentsOf(
        file,
        isLiteral || binds === "enum" && !rest.some((own) => language.definers.has(texts[own]))
          ? "type"
          : binds,
      );
      parts.push(bodyPart(file, at, binds === "macro" ? "statement" : contents));
    } else if (tokens.opens(at)) {
      const isFirstList: boolean = !hasParameters &&
        (text === "(" || text === profile.lambdaMarks?.[0]) &&
        !(texts[at - 1] === "operator" && texts[at + 2] === "(");
      hasParameters ||= isFirstList && isAfterName;
      parts.push(groupPart(context, part, at, isFirstList, name));
    } else if (
      isAfterName && language.heritage.has(text) &&
      !(text === ":" && isFunction && !profile.declarators)
    ) {
      const reading = text === ":" && isFunction
        ? "expression"
        : profile.minimalTypes
        ? "type"
        : "expression";
      parts.push(
        atomPart(file, at),
        ...partOf(...take(index), reading, { shape: "commas", lead: at }),
      );
    } else if (
      isAfterName && (text === "->" || text === ":" && hasParameters || words.typeEnders.has(text))
    ) {
      parts.push(atomPart(file, at), ...partOf(...take(index), "type", { lead: at }));
    } else {
      const isTrailing = hasParameters && language.keywords.has(text) ||
        body !== undefined && at > body && !profile.declarators;
      const end = isTrailing && texts[at + 1] === "(" && at + 1 < last
        ? tokens.skip(rest[index++])
        : file.skip(at);
      parts.push({
        first: at,
        last: end,
        reading: "plain operand",
        lead: isTrailing ? at : undefined,
      });
    }
    // Go and Zig put no mark before a result, nor Go before what a type stands for.
    const next = rest[index];
    const isBare = hasParameters
      ? text === "(" && (profile.typesFollow || profile.unusedIsError)
      : binds === "type" && at >= (name ?? Infinity) && profile.typesFollow &&
        !(at === name && texts[next] === "[" && !tokens.isSpaced(next));
    if (isBare && next !== undefined && next !== body && !(texts[next] === "(" && hasParameters)) {
      parts.push(...partOf(...take(index), "type", { lead: hasParameters ? next : undefined }));
    }
  }
  return { shape: "phrase", parts, isScope: isLiteral && body !== undefined };
};

/** The name of a constructor or an operator, which uses a name and so defines none. */
function unboundName(
  file: ScannedFile,
  atoms: readonly number[],
  binds?: Role,
): number | undefined {
  const { tokens: { texts }, language } = file;
  if (!language.profile.declarators || binds !== "function") return undefined;
  const list = atoms.findIndex((at) => texts[at] === "(" && !/^(__)?decltype$/.test(texts[at - 1]));
  return atoms.find((at) => texts[at] === "operator") ?? atoms[list - 1];
}

function groupPart(
  context: Context,
  { binds }: Part,
  open: number,
  isFirstList: boolean,
  name: number | undefined,
): Part {
  const { file, file: { tokens: { texts }, language, language: { profile, words } } } = context;
  const [text, before] = [texts[open], texts[open - 1]];
  const parameter = binds === "binding" ? binds : "parameter";
  if (
    text === "<" || (text === "[" && !profile.declarators && !profile.hasFileScope) ||
    text === "[" && profile.bodyMark
  ) {
    const declares = language.definers.has(before) || words.generics.has(before) ||
      name === undefined ||
      (open < name && profile.declarators) ||
      (open === name + 1 && binds !== "extension" && !words.generics.size);
    return {
      ...listPart(
        file,
        open,
        declares ? "declarator" : "type",
        declares ? binds === "binding" ? binds : "type-parameter" : undefined,
      ),
      lead: open,
    };
  }
  if (text === "{") return listPart(file, open, "member");
  if (text !== "(" && !isFirstList) return listPart(file, open, "argument");
  if (binds === "type" || binds === "enum") {
    const holdsValues = profile.bodyMark || (binds === "enum" && profile.declarators) ||
      !isFirstList;
    return {
      ...listPart(
        file,
        open,
        holdsValues ? "argument" : "declarator",
        holdsValues ? undefined : "member",
      ),
      lead: open,
    };
  }
  const isList = isFirstList || profile.typesFollow;
  return listPart(file, open, isList ? "declarator" : "plain", isList ? parameter : undefined);
}

/** What stands before a name in C: a type, then `*` and `&`, then the name's qualifiers. */
function specifiers(file: ScannedFile, first: number, name: number): Part[] {
  const { tokens, tokens: { texts } } = file;
  let path = name - Number(texts[name - 1] === "~");
  while (path - 2 >= first && texts[path - 1] === "::" && tokens.kinds[path - 2] !== Kind.close) {
    path -= 2;
    if (texts[path] === ">" && tokens.partner(path) > first) path = tokens.partner(path) - 1;
  }
  path = Math.max(path, first);
  let end = path;
  while (end > first && /^(\*+|&&?|\.\.\.)$/.test(texts[end - 1])) end--;
  const generics = texts[first] === "<" && tokens.skip(first) < end && tokens.opens(first)
    ? tokens.skip(first)
    : first;
  return [
    ...partOf(first, generics, "declarator", {
      shape: "group",
      binds: "type-parameter",
      lead: first,
    }),
    ...partOf(generics, end, "type"),
    ...file.atoms(end, name).map((at) =>
      atomPart(file, at, "plain operand", { lead: at < path ? at : undefined })
    ),
  ];
}

/** A variable, parameter or field: `a: T = b`, `T a = b`, `a T`, or several with commas between. */
export const readDeclarator: Reader = (context, part, atoms) => {
  const { file, file: { tokens, tokens: { texts }, language, language: { profile } } } = context;
  const { first, last, binds } = part;
  const equals = findInfix(file, atoms, "=");
  // `a, b = 1, 2` has one `=` for all, and `a = 1, b = 2` one for each.
  const sharesValue = equals !== undefined && language.assigners.size > 0;
  const list = sharesValue ? undefined : splitAtCommas(file, part, atoms);
  if (list) return list;
  const isTypeParameter = binds === "type-parameter" || texts[first - 1] === "<";
  if (equals !== undefined) {
    return withOptional(part, equals, "declarator", isTypeParameter ? "type" : "expression");
  }
  const colon = findInfix(file, atoms, ":");
  if (colon !== undefined) {
    if (profile.declarators) return withOptional(part, colon, "declarator", "expression");
    // Ruby's `a: 1` gives a default.
    const { parts } = withOptional(
      part,
      colon,
      "pattern",
      profile.minimalTypes || profile.bodyMark ? "type" : "expression",
    );
    return { shape: "chain", parts };
  }
  const bound = atoms.find((at) => at > first && language.heritage.has(texts[at]));
  if (bound !== undefined && bound + 1 < last) return withOptional(part, bound, "pattern", "type");
  if (profile.declarators) return splitTypeAndName(context, part, atoms);
  const isTyped = atoms.length > 1 && profile.typesFollow && tokens.kinds[first] === Kind.word &&
    (tokens.mayBeName(first) && texts[first] !== "func" || texts[first] === "_" ||
      context.roleOf(first)) &&
    texts[first + 1] !== "." &&
    (texts[first + 1] !== "[" || tokens.isSpaced(first + 1) || texts[first + 2] === "]");
  if (isTyped) {
    return {
      shape: "phrase",
      parts: [
        ...partOf(first, first + 1, "pattern", { binds }),
        ...partOf(first + 1, last, "type"),
      ],
    };
  }
  const isOnlyType = profile.typesFollow
    ? binds !== "variable" && !sharesLaterType(file, first)
    : binds === "member" && !!profile.minimalTypes && !profile.isSketch && !profile.ignoresCase &&
      !atoms.some((at) => context.roleOf(at)) &&
      !/^[:=]$/.test(tokens.text(last));
  return { first, last, reading: isOnlyType ? "type" : "pattern", binds };
};

/** Whether a word is the `a` of `a, b int`, and not the `A` of `A, B`. */
function sharesLaterType({ tokens, tokens: { texts, kinds } }: ScannedFile, name: number): boolean {
  let at = name;
  while (at < name + LONGEST_NAME_LIST && kinds[at] === Kind.word && texts[at + 1] === ",") at += 2;
  return at > name && (tokens.isName(at) || texts[at] === "_") &&
    !/^[.,)]$/.test(tokens.text(at + 1));
}

/** `static const T *a[2]`, `T (*f)(U)`, `auto &[a, b]`, or only a type. */
function splitTypeAndName(context: Context, part: Part, atoms: readonly number[]): Split | Part {
  const { file, file: { tokens, tokens: { texts }, language } } = context;
  const { first, last, binds = "variable" } = part;
  const modifiers = binds === "type-parameter" ? [] : modifiersOf(file, first, last);
  const start = modifiers.at(-1)?.last ?? first;
  const rest = atoms.filter((at) => at >= start);
  const isPointer = (at: number): boolean =>
    texts[at] === "(" && /^[*&^]$/.test(texts[at + 1]) && tokens.opens(at);
  const isBinding = (at: number): boolean =>
    texts[at] === "[" && /^(auto|&&?)$/.test(texts[at - 1]) && at > start;
  const isNamed = (at: number, index: number): boolean =>
    tokens.isName(at) && texts[at - 1] !== "::" && texts[at - 1] !== "." &&
    !/^(::|[.<])$/.test(texts[at + 1]) &&
    (binds === "type-parameter" || !language.definers.has(texts[at - 1])) &&
    (rest.slice(0, index).some((before) =>
      !language.words.typeQualifiers.has(texts[before]) && texts[before] !== "typename" ||
      binds === "type-parameter"
    ) ||
      rest.length === 1 &&
        (binds === "variable" || binds !== "parameter" && !language.words.generics.size));
  const name = rest.findLast((at) => context.roleOf(at) && !language.definers.has(texts[at - 1])) ??
    rest.find((at) => isPointer(at) || isBinding(at)) ??
    (rest.length > LONGEST_NAME_LIST ? undefined : rest.findLast(isNamed));
  if (name === undefined) return { first, last, reading: "type" };
  if (!tokens.opens(name)) context.bind(name, binds);
  if (atoms.length === 1 && !tokens.opens(name)) return { first, last, reading: "plain" };
  const after = rest.filter((at) => at > name).map((at): Part =>
    !tokens.opens(at)
      ? atomPart(file, at)
      : texts[at] === "(" && isPointer(name)
      ? listPart(file, at, "type")
      : atomPart(file, at, "operand", { role: null, lead: at })
  );
  const own = tokens.opens(name) ? listPart(file, name, "pattern", binds) : atomPart(file, name);
  return {
    shape: "phrase",
    parts: [...modifiers, ...specifiers(file, start, name), own, ...after],
  };
}
