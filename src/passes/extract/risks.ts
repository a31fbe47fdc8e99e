// Where a program is likely to fail, if neither a line number nor a probe says so.

import type { Document } from "../../edit/document.ts";
import type { TokenRun } from "../../edit/places.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import { routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import type { Term, Terms } from "../../syntax/terms/terms.ts";
import type { Slice } from "./slices.ts";

/** An operation that hands a variable to the language or its library, which is where programs fail. */
export interface Risk {
  readonly slice: Slice;
  /** A frame of the failure names what it calls, or the routine that it is in. */
  readonly isNamed: boolean;
}

/** An `effect` is a call that is given no variable, or whose result is dropped. */
const RISKS = { call: 3, subscript: 2.5, operator: 2.5, effect: 1.5, target: 1 };
/** What it adds to be named by the innermost frame. */
const BONUSES = { callee: 8, routine: 6 };
const RISKY_OPERATOR = /^(\/|\/\/|%|<<)$/;

/** The likeliest first. */
export function risksIn({ clues: { names } }: Document, terms: Terms): Risk[] {
  const { file } = terms;
  const own = new Set(
    [...routinesOf(file).values(), ...definitionsOf(file)].map(({ name }) => name),
  );
  const frames = names.map((name) => name.replaceAll("__", "_"));
  // The entry point is in every stack, and often in the name of every frame.
  const depthOf = (word = ""): number =>
    file.language.words.entryPoints.has(word)
      ? -1
      : frames.findIndex((frame) => mentions(frame, word));
  const bonus = (word: string | undefined, most: number): number =>
    depthOf(word) < 0 ? 0 : most * 0.7 ** depthOf(word);
  const rated = new Map<string, Risk & { risk: number }>();
  for (const term of terms.all) {
    for (const [run, kind, callee] of operationsAt(terms, term)) {
      const isOpen = terms.within(run).some(([{ reach }]) => reach === "path");
      if (!isOpen || own.has(callee ?? "")) continue;
      const named = bonus(callee, BONUSES.callee) +
        bonus(routineAt(file, run.first)?.name, BONUSES.routine);
      const slice: Slice = { file, first: run.first, last: run.last, extent: "operation" };
      rated.set(`${run.first} ${run.last}`, {
        slice,
        isNamed: named > 0,
        risk: RISKS[kind] + named,
      });
    }
  }
  return [...rated.values()].sort((a, b) => b.risk - a.risk);
}

/** The call or subscript that a term ends in, and the division or shift that it is an operand of. */
function* operationsAt(
  terms: Terms,
  term: Term,
): Generator<[TokenRun, keyof typeof RISKS, string?]> {
  const { file, file: { tokens }, first, last, isPlace, isReceiver } = term;
  const open = tokens.partner(last - 1);
  if (open > term.root && tokens.text(open) === "(") {
    const isEffect = !terms.within({ first: open + 1, last }).length ||
      (file.statementAt(first).children[0]?.text === term.text && !!file.statementAt(first).next);
    yield [term, isEffect ? "effect" : "call", tokens.text(open - 1)];
  } else if (open > term.root) yield [term, isPlace ? "target" : "subscript"];
  const operator = [first - 1, last].find((at) => RISKY_OPERATOR.test(tokens.text(at)));
  const chain = !isReceiver && operator !== undefined &&
    file.nodeAt(first).closest((node) => node.first < operator && operator < node.last);
  if (chain && chain.shape === "chain") yield [chain, "operator"];
}

/** Whether a frame holds a name, as `Chart.blank` and the mangled `5Chart5blankGiE` do. */
function mentions(frame: string, word: string): boolean {
  return /^\w\w+$/.test(word) && new RegExp(`(?<![A-Za-z_])${word}(?!_?[a-z])`).test(frame);
}
