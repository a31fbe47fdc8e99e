// An expression is split at its loosest joints. A `plain` part is split alike, but gets no roles.

import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import { firstOf, type Fragment, type Reader, type Rule } from "./fragment.ts";
import {
  findComprehension,
  findLambda,
  findOperators,
  hasSteps,
  type Operator,
} from "./operators.ts";
import {
  chain,
  type NodeRole,
  type Part,
  part,
  phrase,
  type Split,
  splitBefore,
  token,
} from "./parts.ts";

function roleOf({ reading }: Fragment): NodeRole | undefined {
  return reading === "plain" ? undefined : "expression";
}

const asClauses: Reader = (code) => code.as("clauses").withRole(roleOf(code) ?? null);
const asOperand: Reader = (code) => code.as(roleOf(code) ? "operand" : "flat");

const led: Rule = (code) => {
  if (code.atoms.length === 1 || hasSteps(code)) return asOperand(code);
  return code.file.isClauseWord(code.first) ? asClauses(code) : undefined;
};

/** In `always @(a) begin … end` the block is no operand of what comes before it. */
const aroundBlocks: Rule = ({ file, tokens, atoms, first, last, reading }) => {
  if (
    !file.blocks.size ||
    atoms.some((at) =>
      file.blocks.has(at) && file.skip(at) < last && tokens.texts[file.skip(at)] === ","
    )
  ) return undefined;
  const blocks = atoms.slice(1).filter((at) =>
    file.blocks.has(at) && tokens.kinds[at - 1] !== Kind.symbol
  );
  const runs = splitBefore([first, ...blocks.flatMap((at) => [at, file.skip(at)])], last);
  return runs && { shape: "clauses", parts: runs.map((run) => part(run.first, run.last, reading)) };
};

/** `(a, b) => c`, `async a => b`, `|a| -> T {…}`, `lambda a: b`. */
const lambda: Rule = (code) => {
  const { profile, words, atoms, lastAtom } = code;
  const index = findLambda(code, 0);
  if (index < 0 || index >= atoms.length - 1) return undefined;
  const hasArrow = words.lambdaArrows.has(code.text(index));
  const hasResult = !hasArrow && code.text(index + 1) === "->" && index + 3 < atoms.length;
  const start = hasResult ? lastAtom : atoms[index + 1];
  const isBlock = start === lastAtom && code.opens(start, "{") && !profile.bodyMark;
  const parts = [
    code.upTo(start - Number(hasArrow), "signature", "binding"),
    isBlock ? code.body(start) : code.from(start, "expression"),
  ];
  return { shape: hasArrow ? "chain" : "phrase", parts, role: roleOf(code), isScope: true };
};

const atOperators: Rule = (code) => {
  const { file, texts, language, words, atoms, head } = code;
  const all = findOperators(code);
  if (!all.length) return undefined;
  const level = all.reduce((least, { level }) => Math.min(least, level), Infinity);
  const { first, text } = all[all.length - 1];
  if (file.isClauseWord(first) && !language.precedence.has(text)) {
    // `a = b if c` is a statement with a condition, but `a = b if c else d` assigns a value.
    const isModifier = !language.continuations.has(text) &&
      !atoms.some((at) => words.alternatives.has(texts[at]));
    if (isModifier || level === COLON_LEVEL) return asClauses(code);
  }
  // Where `not` is a word, it is looser than a comparison. A slice such as `:n` has one operand.
  const isNegated = head === "not" && level > (language.precedence.get("and") ?? Infinity);
  if (isNegated || all[0].first === code.first) return prefixed(code, roleOf(code));
  const joints = jointsOf(all.filter((operator) => operator.level === level));
  return chain(
    [...joints, undefined].map((next, index) => operandBetween(code, joints[index - 1], next)),
    roleOf(code),
  );
};

function prefixed(code: Fragment, role?: NodeRole): Split {
  return phrase([
    code.atom(code.first),
    code.from(code.at(1), code.reading === "plain" ? "plain" : "expression"),
  ], role);
}

/** Assignments and conditionals nest to the right. Other operators of one level make a flat list. */
function jointsOf(operators: Operator[]): Operator[] {
  const [first] = operators;
  if (first.level === ASSIGNMENT_LEVEL) return [first];
  if (first.text !== "?") return operators;
  let depth = 0;
  const colon = operators.find(({ text }) => (depth += text === "?" ? 1 : -1) === 0);
  return colon ? [first, colon] : [first];
}

function operandBetween(code: Fragment, before?: Operator, next?: Operator): Part {
  const { language: { assigners }, words, binds } = code;
  const [first, last] = [before?.last ?? code.first, next?.first ?? code.last];
  const assigns = ({ level, text }: Operator): boolean =>
    level === ASSIGNMENT_LEVEL || assigners.has(text);
  if (before && assigns(before)) return part(first, last, "expression");
  if (code.reading === "plain") {
    // A loose language reads its parameters so, also `(a : T)`.
    const isType = before?.text === ":" && code.language.isLoose && code.profile.minimalTypes &&
      code.texts[code.first - 1] === "(";
    return isType ? part(first, last, "type").optional(before.first) : part(first, last, "plain");
  }
  if (next && assigns(next)) {
    const declares = next.level === ASSIGNMENT_LEVEL && assigners.has(next.text);
    return part(
      first,
      last,
      "target",
      declares ? binds ?? (next.text === ":=" ? "variable" : undefined) : undefined,
    );
  }
  if (before && words.patternOperators.has(before.text)) return part(first, last, "pattern");
  return part(first, last, before && words.typeOperators.has(before.text) ? "type" : "expression");
}

/** A command or a call whose items only blanks part: `set a 1`, `f a b`. */
const atBlanks: Rule = (code) => {
  const { tokens, language, profile, marks, atoms, first, last, head, reading } = code;
  const runs = profile.spacedLists &&
    splitBefore(atoms.filter((at) => at === first || tokens.isSpaced(at)), last);
  if (!runs) return undefined;
  // The head of a command is no value. In a definition, only what follows a variable's name is.
  const start = reading === "plain"
    ? atoms.find((at) => marks.roleOf(at) === "variable") ?? last
    : first;
  const parts = runs.map((run) =>
    part(run.first, run.last, run.first > start ? "expression" : "plain")
  );
  // The `a b` of `f(a b)` is a list of arguments, and no call.
  const isArguments = tokens.opens(first - 1) && !tokens.isSpaced(first - 1) &&
    tokens.endsOperand(first - 2);
  return {
    shape: "commas",
    parts,
    role: isArguments || language.arms.has(head) ? undefined : roleOf(code),
  };
};

export const readExpression: Reader = firstOf(
  [led, aroundBlocks, (code) => code.commas(), lambda, atOperators, atBlanks],
  asOperand,
);

/** An item of a call or a literal: `a = 1`, `a: 1`, `...a`, `f() {…}`, `a for a in b`, or a value. */
export const readArgument: Reader = (code) => {
  const { file, tokens, texts, profile, marks, atoms, first, head, lastAtom } = code;
  if (atoms.length === 1) return code.as("expression");
  if (findComprehension(file, atoms) > 0) return code.as("clauses").withRole(null);
  if (head === "...") return prefixed(code);
  if (texts[lastAtom] === ":") {
    return phrase([code.upTo(lastAtom, "expression"), code.atom(lastAtom)]);
  }
  const mark = atoms[1];
  const isKey = texts[mark] === ":" && tokens.kinds[first] !== Kind.symbol && head !== "(" &&
    texts[first - 1] !== "[";
  if (isKey && texts[first - 1] === "(" && tokens.isSpaced(mark) && profile.minimalTypes) {
    return code.withOptional(mark, "expression", "type");
  }
  if (isKey || (texts[mark] === "=" && tokens.kinds[first] === Kind.word && mark < lastAtom)) {
    return chain([code.upTo(mark, "plain"), code.from(mark + 1, "expression")]);
  }
  const name = methodName(code);
  if (name === undefined) return code.as("expression");
  if (tokens.kinds[name] === Kind.word) marks.bind(name, "member", first);
  return code.as("signature", "binding");
};

/** The `f` of JavaScript's `{ f(a) {…} }` and `{ get f(): T {…} }`. */
function methodName(code: Fragment): number | undefined {
  const { texts, language, profile, atoms, lastAtom } = code;
  const list = profile.elements && code.opens(lastAtom, "{")
    ? atoms.findIndex((at) => texts[at] === "(")
    : -1;
  if (list < 1 || !/^[{:]$/.test(code.text(list + 1)) || findLambda(code, 0) >= 0) return undefined;
  const header = atoms.slice(0, list).filter((at) => texts[at] !== "<");
  const isWords = header.every((at) =>
    !language.definers.has(texts[at]) && /^[\w$*["']/.test(texts[at])
  );
  return isWords ? header.at(-1) : undefined;
}

/** What is assigned to. With `binds`, the bare names in it are new: `a, (b, *c)`, `a: T`. */
export const readTarget: Reader = (code) => {
  const { tokens, profile, marks, atoms, first, head, binds } = code;
  const list = code.commas();
  if (list) return list;
  if (binds && atoms.length === 1) {
    if (code.opens(first, "(") || code.opens(first, "[")) {
      return code.list(first, "target", binds).withRole("pattern");
    }
    if (code.last === first + 1 && tokens.mayBeName(first)) {
      marks.bind(first, binds);
      return token();
    }
  }
  if (binds && atoms.length === 2 && head === "*") {
    return phrase([code.atom(first), code.from(first + 1, "target", binds)]);
  }
  const colon = profile.bodyMark && code.infix(":");
  return colon
    ? code.withOptional(colon, "target", "type")
    : code.as("expression").withRole("target");
};
