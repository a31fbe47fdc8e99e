import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import { splitIndented } from "./bodies.ts";
import { declaredNames } from "./declared_names.ts";
import { annotationsOf, contentsOf, modifiersOf } from "./modifiers.ts";
import { findLambda, findOperators, hasSteps, isClauseWord, opensBody } from "./operators.ts";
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

/** What a statement holds. It binds the names that it declares, and splits off indented bodies. */
export const readStatement: Reader = (context, part, atoms) => {
  const { file, file: { tokens, language } } = context;
  const { first, last, reading } = part;
  const runs = splitIndented(tokens, atoms, last);
  const header = headerOf(file, part, runs?.find(({ isBody }) => isBody)?.first ?? last);
  const isItem = reading === "variant"
    ? tokens.text(last) !== ";"
    : reading === "member" && language.profile.typesFollow;
  const declared = isItem ? [] : declaredNames(file, part, header);
  let binds: Role | undefined = declared[0]?.role;
  // In a function, `T a(b);` makes an object.
  if (
    binds === "function" && reading === "statement" && language.profile.declarators &&
    tokens.texts[last - 1] === ")"
  ) {
    binds = "variable";
  }
  for (const [index, { token, role }] of declared.entries()) {
    context.bind(token, index ? role : binds ?? role);
  }
  if (declared.length) findParameters(context, declared[0].token, binds, header);
  if (runs) {
    const parts = runs.map(({ first, last, isBody }): Part =>
      isBody
        ? { first, last, reading: contentsOf(file, binds), shape: "statements", role: "body" }
        : {
          first,
          last,
          reading: "line",
          binds: first <= declared[0]?.token && declared[0].token < last ? binds : undefined,
          role: null,
        }
    );
    return { shape: "clauses", parts };
  }
  const isMember = !binds && (reading === "member" || reading === "variant");
  const member = isMember && readMember(context, part, atoms);
  if (member) return member;
  // Some definitions have no name of their own: `impl A for u8 {…}`, `export default class {…}`.
  const keyword = binds || language.profile.isSketch
    ? undefined
    : language.definers.get(tokens.texts[modifiersOf(file, first, last).at(-1)?.last ?? first]);
  if (
    keyword && keyword !== "variable" && keyword !== "import" && tokens.texts[last - 1] === "}" &&
    (!language.profile.declarators || keyword === "namespace")
  ) {
    return {
      first,
      last,
      reading: "signature",
      binds: keyword === "function" ? "binding" : keyword,
    };
  }
  const isHeader = !binds && reading === "outermost" && isUnnamedFunction(file, atoms);
  if (isHeader) return { first, last, reading: "signature", binds: "function" };
  if (part.binds === "variable") return { first, last, reading: "declarator", binds: "variable" };
  return { first, last, reading: "line", binds: binds ?? part.binds };
};

/** The atoms of a statement after its annotations and before any body that has no brackets. */
function headerOf(file: ScannedFile, { first }: Part, limit: number): number[] {
  const atoms: number[] = [];
  for (
    let at = annotationsOf(file, first, limit).at(-1)?.last ?? first;
    at < limit;
    at = file.tokens.skip(at)
  ) {
    atoms.push(at);
    limit = Math.min(limit, file.blocks.get(at)?.branches[0].body ?? limit);
  }
  // Only a `;` tells `T a;` from an expression.
  return file.language.terminators.has(file.tokens.texts[limit]) ? [...atoms, limit] : atoms;
}

/** The parameters of a function whose header will not be read as a signature. */
function findParameters(
  context: Context,
  name: number,
  role: Role | undefined,
  header: number[],
): void {
  const { file, file: { tokens, tokens: { texts }, language } } = context;
  const { isSketch, spacedLists, ignoresCase, statements } = language.profile;
  if (!isSketch && !spacedLists && !ignoresCase && !header.some((at) => file.blocks.has(at))) {
    return;
  }
  const after = header.filter((at) => at > name && texts[at] !== ";");
  const list = after.find((at) => /^[({]$/.test(texts[at]) && tokens.opens(at));
  const curly = after.find((at) => texts[at] === "{" && tokens.opens(at));
  const declare = (part: Part): void => void context.declaringLists.set(part.first, part);
  if ((role === "type" || role === "enum") && curly) declare(bodyPart(file, curly, "member"));
  else if (role === "type" && list === name + 1 && statements === "semicolon") {
    declare(listPart(file, list, "declarator", "member"));
  }
  if (role !== "function" && role !== "extension") return;
  const body = after.findLast((at) => texts[at] === "{" && tokens.opens(at));
  if (body) declare(bodyPart(file, body));
  if (!spacedLists) {
    if (list && texts[list] === "(") declare(listPart(file, list, "declarator", "parameter"));
    return;
  }
  // `f(a b)`, `proc f {a b} {…}`, `function(f a b)` and `f a b = …`.
  const isBracketed = tokens.opens(name + 1) &&
    (texts[name + 1] === "{" ? texts[tokens.skip(name + 1)] === "{" : !tokens.isSpaced(name + 1));
  const isInside = tokens.opens(name - 1);
  const open = isBracketed ? name + 1 : name - 1;
  const items = isBracketed || isInside
    ? tokens.atoms(name + 1 + Number(isBracketed), tokens.partner(open))
    : after;
  for (const item of items) {
    const isEnd = language.precedence.has(texts[item]) || language.arrows.has(texts[item]);
    if (isEnd && !isBracketed || texts[item] === "{" && items === after) break;
    // In `(A a)` the first word is a variant.
    const skipsVariant = /^[A-Z]/.test(texts[item + 1]) && tokens.isName(item + 2);
    const token = tokens.opens(item) ? item + 1 + Number(skipsVariant) : item;
    const startsItem = tokens.isSpaced(item) || item === items[0] || /^[,$]$/.test(texts[item - 1]);
    if (tokens.isName(token) && startsItem) context.bind(token, "parameter", item);
  }
}

/** A constructor, an operator, or a macro call with a body: `A::A(int a) {…}`. */
function isUnnamedFunction(file: ScannedFile, atoms: readonly number[]): boolean {
  const { tokens: { texts }, language } = file;
  if (!language.profile.declarators || isClauseWord(file, atoms[0])) return false;
  if (texts[atoms[0]] === language.profile.directive) return false;
  return atoms.some((at) => texts[at] === "operator") ||
    (texts[atoms[atoms.length - 1]] === "{" && findInfix(file, atoms, "=") === undefined);
}

/** A field, a variant or a method that no keyword leads. */
function readMember(
  context: Context,
  part: Part,
  atoms: readonly number[],
): Split | Part | undefined {
  const { file, file: { tokens, tokens: { texts, kinds }, language } } = context;
  const { first, last, reading } = part;
  const { declarators, directive, typesFollow } = language.profile;
  if (texts[first] === directive || texts[last - 1] === ":") return undefined;
  if (declarators && reading === "member") {
    return { first, last, reading: "signature", binds: "function" };
  }
  const list = splitAtCommas(file, part, atoms);
  if (list) return list;
  const start = annotationsOf(file, first, last).at(-1)?.last ?? first;
  // The name is the last of the words that lead: `static async f(…)`, `get f()`, `pub(crate) a`.
  let index = atoms.indexOf(start);
  const leads = (at: number, next: number): boolean =>
    texts[at] === "*" || texts[at] === "#" || (texts[at] === "pub" && next < last) ||
    texts[at - 1] === "pub" && texts[at] === "(" ||
    (kinds[at] === Kind.word && !typesFollow &&
      (kinds[next] === Kind.word || /^[*#]$/.test(texts[next]) ||
        texts[next] === "[" && tokens.isSpaced(next)));
  while (index >= 0 && index < atoms.length - 1 && leads(atoms[index], atoms[index + 1])) index++;
  if (index < 0) return undefined;
  const name = atoms[index];
  const isEmbedded = typesFollow && (texts[name + 1] === "." || kinds[first] !== Kind.word ||
    (name + 1 === last && texts[last] !== ","));
  if (isEmbedded) return { first, last, reading: "type" };
  if (
    kinds[name] === Kind.word && (tokens.isName(name) || /^[(:=?<]$/.test(tokens.text(name + 1)))
  ) {
    context.bind(name, "member");
  }
  const next = texts[atoms[index + 1 + Number(texts[atoms[index + 1]] === "?")]];
  const hasList = /^[(<{]$/.test(next ?? "") || /^[(<]$/.test(texts[name]);
  return {
    first,
    last,
    reading: hasList ? "signature" : "declarator",
    binds: hasList && reading === "variant" ? "enum" : "member",
  };
}

/** A statement without its indented bodies. `binds` says what it declares, if anything. */
export const readLine: Reader = (context, part, atoms) => {
  const { file, file: { tokens, tokens: { texts }, language, language: { profile, words } } } =
    context;
  const { first, last, binds } = part;
  const read = (reading: Part["reading"]): Part => ({ first, last, reading, binds });
  const phrase = (...parts: Part[][]): Split => ({ shape: "phrase", parts: parts.flat() });
  const head = [atomPart(file, first, "plain operand")];
  if (texts[first] === profile.directive && texts[first + 1] !== "[") {
    return readDirective(file, part, atoms);
  }
  if (profile.isSketch || profile.spacedLists) {
    const isLed = isClauseWord(file, first) || file.blocks.has(first);
    return isLed
      ? { ...read("clauses"), binds: undefined }
      : { first, last, reading: binds ? "plain" : "expression" };
  }
  if (
    atoms.length === 1 && texts[first] === "{" && tokens.opens(first) &&
    language.keywords.has("if") && !profile.bodyMark && !profile.wildcard
  ) {
    return bodyPart(file, first);
  }
  const isLabel = atoms.length > 1 && texts[atoms[atoms.length - 1]] === ":" &&
    !language.style.hasIndentedBlocks;
  if (isLabel) {
    return phrase(head, partOf(atoms[1], last - 1, "line", { role: null }), [
      atomPart(file, last - 1),
    ]);
  }
  if (
    profile.bodyMark && texts[last] === profile.bodyMark && tokens.startsLine[first] &&
    tokens.isName(first) && atoms.length > 1
  ) {
    // Python's `match` and `case` are keywords only here.
    const isArm = words.labels.has(texts[first]);
    return phrase(
      head,
      partOf(first + 1, last, isArm ? "pattern" : "expression", {
        binds: isArm ? "binding" : undefined,
      }),
    );
  }
  if (
    binds === "import" || words.importers.has(texts[first]) && language.clauses.has(texts[first])
  ) return read("plain");
  if (atoms.some((at) => file.blocks.has(at)) && binds && binds !== "variable") {
    return {
      first,
      last,
      reading: isClauseWord(file, first) || atoms.length === 1 ? "clauses" : "plain",
    };
  }
  if (binds && binds !== "variable" && !profile.ignoresCase) {
    const isDeclarator = profile.declarators && binds === "type" &&
      atoms.some((at) => words.aliasers.has(texts[at]));
    return read(isDeclarator ? "declarator" : "signature");
  }
  const arm = splitArm(file, part, atoms);
  if (arm) return arm;
  const modifiers = modifiersOf(file, first, last);
  const start = modifiers.at(-1)?.last ?? first;
  if (binds && profile.declarators) return read("declarator");
  const definer = language.definers.get(texts[start]);
  if (definer && texts[start + 1] === "(" && profile.typesFollow && definer !== "function") {
    return phrase(
      head,
      [listPart(file, start + 1, "statement", definer)],
      partOf(file.skip(start + 1), last, "plain"),
    );
  }
  if (
    definer === "variable" && !isClauseWord(file, start) && start + 1 < last && !profile.ignoresCase
  ) {
    return phrase(
      modifiers,
      [atomPart(file, start)],
      partOf(start + 1, last, "declarator", { binds: "variable" }),
    );
  }
  if (start > first && (isClauseWord(file, start) || annotationsOf(file, first, last).length)) {
    return phrase(modifiers, partOf(start, last, "line", { binds }));
  }
  if (texts[first] === profile.annotation && atoms.length > 1) {
    return phrase(head, partOf(first + 1, last, "expression"));
  }
  if (
    isClauseWord(file, first) && !hasSteps(file, atoms) || file.blocks.get(first)?.last === last
  ) {
    return { first, last, reading: "clauses" };
  }
  const body = atoms[atoms.length - 1];
  // `test "a" {…}`, `extern "C" {…}` and `namespace {…}`.
  if (
    atoms.length > 1 && opensBody(file, body) && !tokens.endsOperand(first) &&
    tokens.kinds[first] === Kind.word && !findOperators(file, atoms).length &&
    findLambda(file, atoms, 0) < 0 &&
    definer !== "function"
  ) {
    const list =
      texts[body - 1] === ")" && tokens.partner(body - 1) > first + 1 && !profile.declarators
        ? tokens.partner(body - 1)
        : body;
    const contents = profile.declarators || texts[first] === "extern" ? "outermost" : "statement";
    const parameters = partOf(list, body, "declarator", { shape: "group", binds: "binding" });
    return {
      ...phrase(partOf(first, list, "plain"), parameters, [bodyPart(file, body, contents)]),
      isScope: list < body,
    };
  }
  return splitAssignment(file, part, atoms) ??
    { first, last, reading: "expression", binds: "variable" };
};

/** `#define f(a) b` has parameters and a value. Other directives are only words. */
function readDirective(
  file: ScannedFile,
  { first, last, binds }: Part,
  atoms: readonly number[],
): Split | Part {
  const { tokens } = file;
  if (binds !== "macro" || atoms.length < 4) return { first, last, reading: "plain" };
  const hasList = tokens.texts[atoms[3]] === "(" && !tokens.isSpaced(atoms[3]) &&
    tokens.opens(atoms[3]);
  const parts = [
    ...atoms.slice(0, 3).map((at) => atomPart(file, at)),
    ...hasList ? [listPart(file, atoms[3], "pattern", "parameter")] : [],
    ...partOf(atoms[hasList ? 4 : 3] ?? last, last, "expression"),
  ];
  return { shape: "phrase", parts };
}

/** `pattern => body`. */
function splitArm(
  file: ScannedFile,
  { first, last }: Part,
  atoms: readonly number[],
): Split | undefined {
  const { tokens: { texts }, language: { words } } = file;
  if (!words.armArrows.size || isClauseWord(file, first)) return undefined;
  const arrow = atoms.find((at) => words.armArrows.has(texts[at]) || texts[at] === "=");
  if (!arrow || arrow === first || texts[arrow] === "=" || arrow + 1 === last) return undefined;
  const isBlock = texts[arrow + 1] === "{" && file.skip(arrow + 1) === last;
  const body: Part = {
    first: arrow + 1,
    last,
    reading: isClauseWord(file, arrow + 1) && !words.compounds.has(texts[arrow + 1])
      ? "line"
      : "expression",
  };
  const pattern = partOf(first, arrow, "pattern", { binds: "binding" });
  return {
    shape: "chain",
    parts: [...pattern, isBlock ? { ...body, role: "body", reading: "operand" } : body],
    isScope: true,
  };
}

/** Where an assignment is a statement, it is looser than commas: `a, b = b, a`. */
function splitAssignment(
  file: ScannedFile,
  part: Part,
  atoms: readonly number[],
): Split | undefined {
  const { tokens: { texts }, language: { assigners, profile } } = file;
  if (!assigners.size) return undefined;
  const mark = findInfix(file, atoms, "=") ?? findInfix(file, atoms, ":=");
  if (mark === undefined) {
    const colon = profile.bodyMark && texts[atoms[1]] === ":" && findInfix(file, atoms, ":");
    return colon
      ? withOptional({ ...part, binds: "variable" }, colon, "target", "type")
      : undefined;
  }
  if (atoms.some((at) => at < mark && (file.blocks.has(at) || /^(&&|\|\|?)$/.test(texts[at])))) {
    return undefined;
  }
  if (!atoms.some((at) => /^[,:]$/.test(texts[at]))) return undefined;
  const parts = [
    ...partOf(part.first, mark, "target", {
      binds: assigners.has(texts[mark]) ? "variable" : undefined,
    }),
    ...partOf(mark + 1, part.last, "line"),
  ];
  return { shape: "chain", parts };
}
