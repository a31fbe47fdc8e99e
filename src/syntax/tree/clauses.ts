// Runs of keywords with their conditions, expressions and bodies: `if a {…} else {…}`.

import { Kind } from "../scan/scanner.ts";
import { declaredNames } from "./declared_names.ts";
import type { KeywordBlock } from "./keyword_blocks.ts";
import { findComprehension, isClauseWord } from "./operators.ts";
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
} from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** A longer `else if` chain stays flat, so that runs of its branches can be deleted at once. */
const LONGEST_NESTED = 160;
/** What stands between the names of a loop and their values. */
const LOOP_MARKS = ["in", "of", ":", "<-"];

export const readClauses: Reader = (context, part, atoms) => {
  const { file, file: { tokens: { texts }, language } } = context;
  const block = atoms.length === 1 && file.blocks.get(part.first);
  if (block) return splitKeywordBlock(context, block);
  const parts: Part[] = [];
  const loop = findComprehension(file, atoms);
  let index = isClauseWord(file, atoms[0]) ? 0 : loop > 0 ? loop : clauseEnd(file, atoms, 0, "");
  parts.push(
    ...partOf(part.first, atoms[index] ?? part.last, loop > 0 ? "argument" : "expression"),
  );
  if (index === atoms.length) return { ...part, reading: "operand" };
  const isInfix = index > 0;
  let owner = "";
  while (index < atoms.length) {
    const at = atoms[index++];
    const keyword = texts[at];
    // The `in` of a loop goes on with its header.
    if (!language.words.loops.has(owner) || !LOOP_MARKS.includes(keyword)) owner = keyword;
    const clause: Clause = {
      file,
      atoms,
      last: part.last,
      keyword,
      owner,
      isInfix,
      binds: part.binds,
    };
    const [own, end] = takesStatement(clause, index)
      ? statementClause(clause, index)
      : plainClause(clause, index);
    // A later branch is optional, from its keyword on.
    const isBranch = own.length > 0 &&
      (loop > 0
        ? keyword === "if"
        : language.profile.ignoresCase
        ? parts.length > 0
        : language.continuations.has(keyword) && !isInfix);
    if (isBranch) own.push({ ...own.pop()!, lead: at });
    parts.push(atomPart(file, at, "plain operand"), ...own);
    index = end;
  }
  if (parts.length === 1) return { ...part, reading: "plain operand", role: null };
  const head = texts[part.first];
  // What a `guard` binds is for the statements after it.
  const isScope = loop > 0 ||
    (language.hasBlockScopes && language.words.compounds.has(head) && !head.startsWith("guard"));
  return { shape: "clauses", parts, isScope };
};

interface Clause {
  readonly file: ScannedFile;
  readonly atoms: readonly number[];
  readonly last: number;
  readonly keyword: string;
  /** The keyword, or the loop that it belongs to. */
  readonly owner: string;
  /** The clauses follow an operand, so they have no bodies: `a if b else c`. */
  readonly isInfix: boolean;
  readonly binds: Part["binds"];
}

/** Where conditions have parentheses, a body may be any statement: `if (a) b`, `else c`. */
function takesStatement({ file, atoms, keyword, isInfix }: Clause, index: number): boolean {
  const { tokens, language } = file;
  if (isInfix || !language.conditions.size || language.profile.spacedLists) return false;
  if (!language.conditions.has(keyword)) return /^(else|do)$/.test(keyword);
  const open = atoms[
    index +
    Number(
      language.keywords.has(tokens.text(atoms[index])) &&
        !language.definers.has(tokens.text(atoms[index])),
    )
  ];
  return tokens.text(open) === "(" && tokens.opens(open);
}

function statementClause({ file, atoms, last, keyword }: Clause, index: number): [Part[], number] {
  const { tokens: { texts }, language: { conditions, words } } = file;
  const parts: Part[] = [];
  if (conditions.has(keyword)) {
    if (texts[atoms[index]] !== "(") {
      parts.push(atomPart(file, atoms[index], "plain", { lead: atoms[index++] }));
    }
    const isHandler = words.handlers.has(keyword);
    const reading = isHandler ? "declarator" : words.loops.has(keyword) ? "loop" : "condition";
    parts.push(listPart(file, atoms[index++], reading, isHandler ? "binding" : undefined));
  }
  const next = atoms[index];
  const isBlock = texts[next] === "{" && file.tokens.opens(next);
  if (isBlock && (index + 1 === atoms.length || isClauseWord(file, atoms[index + 1]))) {
    return [[...parts, bodyPart(file, next)], index + 1];
  }
  if (keyword === "else" && texts[next] === "if" && atoms.length > LONGEST_NESTED) {
    return [parts, index];
  }
  // The body runs up to the `else` of this `if`, or the `while` of this `do`.
  let end = keyword === "do" ? atoms.findLastIndex((at) => texts[at] === "while") : -1;
  for (let at = index, depth = 0; keyword === "if" && end < 0 && at < atoms.length; at++) {
    if (texts[atoms[at]] === "if") depth++;
    else if (words.alternatives.has(texts[atoms[at]]) && depth-- === 0) end = at;
  }
  if (end < index) end = atoms.length;
  const body = partOf(next ?? last, atoms[end] ?? last, "statement", {
    shape: "statement",
    role: "body",
  });
  return [[...parts, ...body], end];
}

function plainClause(clause: Clause, index: number): [Part[], number] {
  const { file, atoms, last, keyword, owner, isInfix } = clause;
  const { tokens, tokens: { texts }, language, language: { words, profile } } = file;
  if (profile.ignoresCase && /^(by|into|distinct|all)$/.test(texts[atoms[index]])) {
    const [rest, end] = plainClause(clause, index + 1);
    return [[atomPart(file, atoms[index]), ...rest], end];
  }
  const first = atoms[index] ?? last;
  const isCompound = words.compounds.has(owner);
  const declares = language.definers.get(keyword) === "variable";
  if (!profile.isSketch && !profile.ignoresCase) {
    const rest = (
      reading: Reading,
      more?: Partial<Part>,
    ): [Part[], number] => [partOf(first, last, reading, more), atoms.length];
    if (declares) return rest("declarator", { binds: clause.binds ?? "variable" });
    // Perl's `for my $a (@b) {…}`.
    const list = atoms.slice(index, -1).find((at) => texts[at] === "(");
    if (list && words.loops.has(keyword) && language.conditions.has(keyword) && !isInfix) {
      const names = partOf(first, list, "pattern", { binds: "binding" });
      const body = partOf(file.skip(list), last, "operand", { role: "body" });
      return [[...names, listPart(file, list, "argument"), ...body], atoms.length];
    }
    const isElse = words.alternatives.has(keyword);
    if (isElse && texts[first] === "if" && !isInfix) {
      return atoms.length > LONGEST_NESTED
        ? [[], index]
        : rest("statement", { shape: "statement", role: "body" });
    }
    if (isElse && isInfix && profile.bodyMark) return rest("expression");
    if (!isCompound && !language.continuations.has(keyword)) return rest("expression");
  }
  const end = clauseEnd(file, atoms, index, owner);
  const hasBraces = !profile.bodyMark && !LOOP_MARKS.includes(texts[atoms[end]]) &&
    !profile.ignoresCase &&
    (!isInfix || language.continuations.has(keyword));
  let body = end;
  while (
    hasBraces && body > index && texts[atoms[body - 1]] === "{" && tokens.opens(atoms[body - 1])
  ) {
    if (body < end && !profile.spacedLists || /^[=,]$/.test(texts[atoms[body - 1] - 1])) break;
    body--;
  }
  const headerEnd = atoms[body] ?? last;
  const isLoop = words.loops.has(keyword);
  const header = atoms.slice(index, body).some((at) => texts[at] === ";")
    ? partOf(first, headerEnd, words.loops.has(owner) ? "loop" : "statement", {
      shape: "statements",
    })
    : isLoop && LOOP_MARKS.includes(texts[headerEnd])
    ? partOf(first, headerEnd, "pattern", { binds: "binding" })
    : partOf(
      first,
      headerEnd,
      isLoop ? "loop" : declares ? "plain" : isCompound ? "condition" : "expression",
    );
  return [[...header, ...atoms.slice(body, end).map((at) => bodyPart(file, at))], end];
}

/** The index of the next keyword that starts a clause. One that starts an operand does not. */
function clauseEnd(
  file: ScannedFile,
  atoms: readonly number[],
  from: number,
  owner: string,
): number {
  const { tokens: { texts, partners, kinds }, language, language: { precedence, words } } = file;
  const isLoose = language.profile.isSketch || language.profile.ignoresCase;
  for (let index = from; index < atoms.length; index++) {
    const at = atoms[index];
    if (!isClauseWord(file, at)) continue;
    if (
      precedence.has(texts[at]) && !(words.loops.has(owner) && texts[atoms[from - 1]] === owner)
    ) continue;
    const followsOperator = precedence.has(texts[at - 1]) && partners[at - 1] < 0 &&
      texts[at - 1] !== "*" &&
      !words.postfixes.has(texts[at - 1]);
    const startsOperand = followsOperator ||
      (!isLoose && (index === from || texts[at - 1] === ";") &&
        !language.continuations.has(texts[at]));
    if (!startsOperand) return index;
    // In `let x = if a {…} else {…}` the rest is one operand.
    if (!words.compounds.has(owner) || (isLoose && kinds[at - 1] === Kind.symbol)) break;
  }
  return atoms.length;
}

/** An expression, or a declaration that is tested: `let Some(a) = b`, `T a = b`. */
export const readCondition: Reader = ({ file }, part, atoms) => {
  const { first, last } = part;
  const { tokens, language } = file;
  const declares = language.profile.declarators && findInfix(file, atoms, "=") !== undefined &&
    declaredNames(file, part, [...atoms])[0]?.role === "variable";
  if (declares) return { first, last, reading: "declarator", binds: "binding" };
  if (language.definers.get(tokens.texts[first]) === "variable" && isClauseWord(file, first)) {
    return { first, last, reading: "clauses", binds: "binding" };
  }
  return { first, last, reading: "line" };
};

/** The header of a loop, or one of its three statements: `const a of b`, `T a : b`, `i = 0`. */
export const readLoop: Reader = ({ file }, part, atoms) => {
  const { tokens: { texts }, language } = file;
  const { first, last } = part;
  const { declarators } = language.profile;
  const mark = LOOP_MARKS.map((word) => findInfix(file, atoms, word)).find((at) =>
    at !== undefined
  );
  if (mark !== undefined && !atoms.some((at) => at < mark && /^(:?=|\?)$/.test(texts[at]))) {
    const names = partOf(first, mark, declarators ? "declarator" : "pattern", { binds: "binding" });
    return { shape: "chain", parts: [...names, ...partOf(mark + 1, last, "expression")] };
  }
  // Where no keyword is needed, `=` declares at the start of a loop: `for i = 0; …`.
  const declares = !language.conditions.size && !language.assigners.has(":=") &&
    !isUpdate(file, first) &&
    findInfix(file, atoms, "=") !== undefined;
  return declares
    ? { first, last, reading: "declarator", binds: "binding" }
    : { first, last, reading: "statement" };
};

/** Whether the statement of a loop's header that starts here is the one that runs between turns. */
function isUpdate({ tokens, language: { words } }: ScannedFile, first: number): boolean {
  let ends = 0;
  for (let at = first - 1; at >= 0 && ends < 2 && !words.loops.has(tokens.texts[at]); at--) {
    if (tokens.texts[at] === ";") ends++;
  }
  return ends === 2;
}

/** Keywords, headers and bodies. A lead such as `then` is no part, like a comma in a list. */
function splitKeywordBlock(context: Context, { branches, closer, last }: KeywordBlock): Split {
  const { tokens, language } = context.file;
  // The number of a line stays with the keyword on it.
  const before = (keyword: number): number =>
    keyword -
    Number(
      tokens.startsLine[keyword - 1] && tokens.kinds[keyword - 1] === Kind.number &&
        !tokens.startsLine[keyword] && tokens.kinds[0] === Kind.number,
    );
  let isScope = false;
  const parts = branches.flatMap(({ keyword, headerEnd, body }, index): Part[] => {
    const word = tokens.texts[keyword];
    const defines = language.definers.has(word) || context.roleOf(keyword + 1) !== undefined;
    const isLiteral = defines && tokens.texts[keyword + 1] === "(" &&
      context.roleOf(keyword + 2) === undefined;
    const isExact = !language.profile.isSketch;
    const hasMarks = tokens.opens(keyword + 1) &&
      tokens.texts[keyword + 1] === language.profile.lambdaMarks?.[0];
    isScope ||= isExact && (isLiteral || hasMarks);
    const header: Partial<Part> =
      isExact && (isLiteral || hasMarks) && tokens.skip(keyword + 1) === headerEnd
        ? { shape: "group", reading: "declarator", binds: "binding" }
        : {
          reading: defines
            ? "plain"
            : language.words.loops.has(word) && isExact
            ? "loop"
            : "expression",
        };
    const end = before(branches[index + 1]?.keyword ?? closer);
    return [
      { first: keyword, last: keyword + 1, reading: "plain operand" },
      ...partOf(keyword + 1, headerEnd, "plain", header),
      ...partOf(body, end, "statement", {
        shape: "statements",
        role: "body",
        lead: index ? keyword : undefined,
      }),
    ];
  });
  return { shape: "clauses", parts: [...parts, ...partOf(closer, last, "plain")], isScope };
}
