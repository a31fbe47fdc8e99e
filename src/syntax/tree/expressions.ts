import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import {
  findComprehension,
  findLambda,
  findOperators,
  hasSteps,
  isClauseWord,
  type Operator,
} from "./operators.ts";
import {
  atomPart,
  bodyPart,
  type Context,
  findInfix,
  listPart,
  type Part,
  partOf,
  type Reader,
  type Reading,
  type Split,
  splitAt,
  splitAtCommas,
  splitBefore,
  TOKEN,
  withOptional,
} from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** Splits an expression at its loosest joints. A `plain` part is split alike, but gets no role. */
export const readExpression: Reader = (context, part, atoms) => {
  const { file } = context;
  const isPlain = part.reading === "plain";
  if (atoms.length === 1) return { ...part, reading: isPlain ? "plain operand" : "operand" };
  if (hasSteps(file, atoms)) return { ...part, reading: "operand" };
  if (isClauseWord(file, atoms[0])) {
    return { ...part, reading: "clauses", role: isPlain ? null : "expression" };
  }
  const list = splitAroundBlocks(file, part, atoms) ?? splitAtCommas(file, part, atoms);
  if (list) return list;
  const split = splitLambda(file, part, atoms) ?? splitAtOperators(file, part, atoms);
  if (split) return isPlain ? split : { ...split, role: "expression" };
  return splitAtBlanks(context, part, atoms) ??
    { ...part, reading: isPlain ? "plain operand" : "operand" };
};

/** In `always @(a) begin … end` the block is no operand of what comes before it. */
function splitAroundBlocks(
  file: ScannedFile,
  whole: Part,
  atoms: readonly number[],
): Split | undefined {
  if (!file.blocks.size) return undefined;
  const { kinds } = file.tokens;
  const blocks = atoms.slice(1).filter((at) =>
    file.blocks.has(at) && kinds[at - 1] !== Kind.symbol
  );
  const runs = splitBefore([atoms[0], ...blocks.flatMap((at) => [at, file.skip(at)])], whole.last);
  return runs &&
    { shape: "clauses", parts: runs.map((run) => ({ ...run, reading: whole.reading })) };
}

/** `(a, b) => c`, `async a => b`, `|a| -> T {…}`, `lambda a: b`. */
function splitLambda(file: ScannedFile, whole: Part, atoms: readonly number[]): Split | undefined {
  const { tokens: { texts }, language } = file;
  const index = findLambda(file, atoms, 0);
  if (index < 0 || index === atoms.length - 1) return undefined;
  const isArrow = language.words.lambdaArrows.has(texts[atoms[index]]);
  const hasResult = !isArrow && texts[atoms[index + 1]] === "->" && index + 3 < atoms.length;
  const start = hasResult ? atoms[atoms.length - 1] : atoms[index + 1];
  const header = partOf(whole.first, start - Number(isArrow), "signature", { binds: "binding" });
  const isBlock = texts[start] === "{" && file.skip(start) === whole.last &&
    !language.profile.bodyMark;
  const body = isBlock ? [bodyPart(file, start)] : partOf(start, whole.last, "expression");
  return { shape: isArrow ? "chain" : "phrase", parts: [...header, ...body], isScope: true };
}

function splitAtOperators(
  file: ScannedFile,
  whole: Part,
  atoms: readonly number[],
): Split | Part | undefined {
  const { tokens: { texts }, language } = file;
  const all = findOperators(file, atoms);
  const clause = all.at(-1);
  const hasClause = !!clause && !language.precedence.has(clause.text) &&
    isClauseWord(file, clause.first);
  const level = all.reduce((least, { level }) => Math.min(least, level), Infinity);
  // `a = b if c` is a statement with a condition, but `a = b if c else d` assigns a value.
  const isModifier = hasClause && !language.continuations.has(clause.text) &&
    !atoms.some((at) => language.words.alternatives.has(texts[at]));
  if (isModifier || (hasClause && level === COLON_LEVEL)) return { ...whole, reading: "clauses" };
  // Where `not` is a word, it is looser than a comparison.
  if (texts[whole.first] === "not" && level > (language.precedence.get("and") ?? Infinity)) {
    return all.length ? prefixed(file, whole) : undefined;
  }
  const operators = all.filter((operator) => operator.level === level);
  if (!operators.length) return undefined;
  const joints = operators[0].text === "?"
    ? conditionalOf(operators)
    : level === ASSIGNMENT_LEVEL
    ? operators.slice(0, 1)
    : operators;
  const parts = [...joints, undefined].flatMap((next, index) => {
    const before = joints[index - 1];
    const [reading, binds] = operandReading(file, whole, before, next);
    return partOf(before?.last ?? whole.first, next?.first ?? whole.last, reading, { binds });
  });
  // A slice such as `:n` has only one operand.
  return parts.length > 1
    ? { shape: "chain", parts }
    : parts.length
    ? prefixed(file, whole)
    : undefined;
}

function prefixed(file: ScannedFile, { first, last, reading }: Part): Split {
  return {
    shape: "phrase",
    parts: [atomPart(file, first), ...partOf(file.skip(first), last, reading)],
  };
}

/** The first `?` and its own `:`. */
function conditionalOf(operators: readonly Operator[]): Operator[] {
  let depth = 0;
  const colon = operators.find(({ text }) => (depth += text === "?" ? 1 : -1) === 0);
  return colon ? [operators[0], colon] : [operators[0]];
}

function operandReading(
  { language: { assigners, words } }: ScannedFile,
  whole: Part,
  before: Operator | undefined,
  next: Operator | undefined,
): [Reading, Part["binds"]?] {
  const assigns = (operator: Operator | undefined): boolean =>
    !!operator && (operator.level === ASSIGNMENT_LEVEL || assigners.has(operator.text));
  if (assigns(before)) return ["expression"];
  if (whole.reading === "plain") return ["plain"];
  if (next && assigns(next)) {
    return [
      "target",
      assigners.has(next.text) && next.level === ASSIGNMENT_LEVEL ? whole.binds : undefined,
    ];
  }
  if (before && words.patternOperators.has(before.text)) return ["pattern", "binding"];
  return [before && words.typeOperators.has(before.text) ? "type" : "expression"];
}

function splitAtBlanks(context: Context, whole: Part, atoms: readonly number[]): Split | undefined {
  const { tokens, language } = context.file;
  if (!language.profile.spacedLists) return undefined;
  const runs = splitBefore(
    atoms.filter((at) => at === atoms[0] || tokens.isSpaced(at)),
    whole.last,
  );
  // The head of a command is no value. In a definition, only what follows a variable's name is.
  const start = whole.reading === "plain"
    ? atoms.find((at) => context.roleOf(at) === "variable") ?? whole.last
    : whole.first;
  const parts = runs?.map((run): Part => ({
    ...run,
    reading: run.first > start ? "expression" : "plain",
  }));
  // The `a b` of `f(a b)` is a list of arguments, and no call.
  const isArguments = tokens.opens(whole.first - 1) && !tokens.isSpaced(whole.first - 1) &&
    tokens.endsOperand(whole.first - 2);
  const isCall = !isArguments && whole.reading !== "plain" &&
    !language.arms.has(tokens.texts[whole.first]);
  return parts && { shape: "commas", parts, role: isCall ? "expression" : undefined };
}

/** An item of a call or a literal: `a = 1`, `a: 1`, `f() {…}`, `a for a in b`, or an expression. */
export const readArgument: Reader = (context, part, atoms) => {
  const { file } = context;
  const { tokens, tokens: { texts, kinds }, language } = file;
  const { first, last } = part;
  const expression: Part = { first, last, reading: "expression" };
  if (atoms.length === 1) return expression;
  if (findComprehension(file, atoms) > 0) return { first, last, reading: "clauses", role: null };
  if (texts[first] === "...") return prefixed(file, expression);
  if (texts[atoms[atoms.length - 1]] === ":") {
    return {
      shape: "phrase",
      parts: [...partOf(first, last - 1, "expression"), atomPart(file, last - 1)],
    };
  }
  const isKey = kinds[first] !== Kind.symbol && texts[first] !== "(" && texts[first - 1] !== "[";
  const isLabel = kinds[first] === Kind.word && texts[first + 1] === "=";
  const colon = isKey && texts[atoms[1]] === ":" ? atoms[1] : undefined;
  const mark = isLabel ? first + 1 : colon;
  if (mark !== undefined && mark + 1 < last) {
    const isTyped = texts[first - 1] === "(" && tokens.isSpaced(mark) && texts[mark] === ":" &&
      !!language.profile.minimalTypes;
    if (isTyped) return withOptional(part, mark, "expression", "type");
    const parts = [...partOf(first, mark, "plain"), ...partOf(mark + 1, last, "expression")];
    return { shape: "chain", parts };
  }
  if (!isMethod(file, atoms)) return expression;
  const name = atoms.find((at) => /^[(<]$/.test(texts[at + 1]));
  if (name && kinds[name] === Kind.word) context.bind(name, "member", first);
  return { first, last, reading: "signature", binds: "binding" };
};

/** `f(a) {…}` or `get f(): T {…}`, in a language where no call takes a block. */
function isMethod(file: ScannedFile, atoms: readonly number[]): boolean {
  const { tokens, language } = file;
  const { texts } = tokens;
  if (!language.profile.hasFileScope || texts[atoms[atoms.length - 1]] !== "{") return false;
  const list = atoms.findIndex((at) => texts[at] === "(");
  return list > 0 && /^[{:]$/.test(texts[atoms[list + 1]]) &&
    tokens.kinds[atoms[0]] !== Kind.open &&
    atoms.slice(0, list).every((at) =>
      !language.definers.has(texts[at]) && /^[\w$*<["']/.test(texts[at])
    ) &&
    findLambda(file, atoms, 0) < 0;
}

/** What is assigned to. With `binds`, the bare names in it are new: `a, (b, *c)`, `a: T`. */
export const readTarget: Reader = (context: Context, part, atoms) => {
  const { file, file: { tokens, language } } = context;
  const { first, last, binds } = part;
  const list = splitAtCommas(file, part, atoms);
  if (list) return list;
  if (binds && last === first + 1 && tokens.mayBeName(first)) {
    context.bind(first, binds);
    return TOKEN;
  }
  if (binds && atoms.length === 1 && /^[([]$/.test(tokens.texts[first]) && tokens.opens(first)) {
    return { ...listPart(file, first, "target", binds), role: "pattern" };
  }
  if (binds && atoms.length === 2 && tokens.texts[first] === "*") {
    return {
      shape: "phrase",
      parts: [atomPart(file, first), ...splitAt({ ...part, first: first + 1 }, [])],
    };
  }
  const colon = language.profile.bodyMark && findInfix(file, atoms, ":");
  return colon
    ? withOptional(part, colon, "target", "type")
    : { first, last, reading: "expression", role: "target" };
};
