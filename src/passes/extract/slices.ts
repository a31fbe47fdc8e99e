// The pieces of code that a failure is likely to come from, the likeliest first.

import type { Spot } from "../../edit/clues.ts";
import { type TokenRun, tokenRun } from "../../edit/places.ts";
import type { Trace } from "../../edit/trace.ts";
import { COLON_LEVEL } from "../../syntax/language.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { routineAt } from "../../syntax/terms/routines.ts";
import { statementAround, valueIn } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { callersOf, sourceOf } from "./sources.ts";

/**
 * Code to run without the rest of its program. An operation or a value needs a statement around
 * it.
 */
export interface Slice extends TokenRun {
  readonly extent: "operation" | "value" | "statement" | "block" | "routine";
}

const MOST_SUSPECTS = 5;
const MOST_CALLERS = 2;
const RECENT_TERMS = 60;

/** The statements that the failure names or that ran last, and then those that led to them. */
export function suspects(trace: Trace, spots: readonly Spot[]): Node[] {
  const { file } = trace.terms;
  const around = ({ first }: { first: number }): Node => statementAround(file.nodeAt(first));
  const named = spots.filter((spot) => spot.file === file && spot.hasLine).flatMap((spot) => {
    const line = { first: file.tokenAt(spot.start), last: file.tokenAt(spot.end) };
    const first = trace.latestIn(line)?.first ?? file.tokenAt(spot.offset ?? spot.start);
    return first < file.tokens.count ? around({ first }) : [];
  });
  const [latest] = trace.latest;
  // A variable that differs between two runs got its value somewhere else.
  const source = trace.hasDiverged && latest?.reach === "path" && sourceOf(trace, latest.last - 1);
  const recent = [...new Set(trace.latest.slice(0, RECENT_TERMS).map(around))];
  const leading = [...source ? [around(source)] : named.slice(0, 1), ...recent.slice(0, 2)];
  const callers: Node[] = [];
  for (let [inner] = leading; inner && latest && callers.length < MOST_CALLERS;) {
    const [call] = callersOf(trace, inner.first);
    inner = call && around(call);
    if (inner) callers.push(inner);
  }
  const all = [...leading, ...named.slice(1, 1 + MOST_CALLERS), ...callers, ...recent];
  return [...new Set(all)].slice(0, MOST_SUSPECTS);
}

/** Ever larger slices around a statement, from its last operation to its function up to there. */
export function slicesOf(trace: Trace, statement: Node): Slice[] {
  const { file } = statement;
  const slice = (extent: Slice["extent"], run: TokenRun | undefined): Slice[] =>
    run ? [{ file, first: run.first, last: run.last, extent }] : [];
  const body = routineAt(file, statement.first)?.body;
  const blocks: Node[] = [];
  for (let around = statement.statement; around; around = around.statement) {
    if (!body || body.contains(around)) blocks.push(around);
  }
  const outermost = blocks.at(-1) ?? statement;
  const latest = trace.latestIn(statement);
  // Where types are declared, a call that stands alone may have no value to evaluate.
  const part = (run: TokenRun | undefined): TokenRun | undefined =>
    file.language.profile.declarators && run?.first === statement.first &&
      run.last >= statement.last - 1
      ? undefined
      : run;
  return [
    ...slice("operation", latest && !trace.hasDiverged ? arithmeticOn(trace, latest) : undefined),
    ...slice("operation", part(latest && operationOn(trace, latest))),
    ...slice("value", part(valueIn(statement))),
    ...slice("statement", file.language.words.returns.has(statement.head) ? undefined : statement),
    ...blocks.flatMap((block) => slice("block", block)),
    ...slice(
      "routine",
      body && outermost.index
        ? tokenRun(file, outermost.parent?.first ?? 0, outermost.last)
        : undefined,
    ),
  ];
}

/** The term if two runs disagree on it, or else the shortest call or subscript around it. */
function operationOn(trace: Trace, term: Term): Term | undefined {
  if (trace.hasDiverged) return term;
  return trace.terms.within(statementAround(term.file.nodeAt(term.first))).flat()
    .filter((other) => other !== term && other.first <= term.first && term.last <= other.last)
    .sort((a, b) => a.text.length - b.text.length)[0];
}

/** A term with the operator and the operand beside it. A right operand is evaluated last. */
function arithmeticOn({ terms }: Trace, term: Term): TokenRun | undefined {
  const { file, file: { tokens, language }, first, last } = term;
  const isOperator = (at: number): boolean =>
    (language.precedence.get(tokens.text(at)) ?? 0) > COLON_LEVEL;
  const operands = [
    ...terms.within(file.statementAt(first)).flat().filter(({ isReceiver }) => !isReceiver),
    ...[first - 2, last + 1].filter((at) => tokens.kinds[at] === Kind.number)
      .map((at) => ({ first: at, last: at + 1 })),
  ];
  const left = isOperator(first - 1) && operands.find((other) => other.last === first - 1);
  const right = isOperator(last) && operands.find((other) => other.first === last + 1);
  if (term.isReceiver) return undefined;
  return left
    ? tokenRun(file, left.first, last)
    : right
    ? tokenRun(file, first, right.last)
    : undefined;
}
