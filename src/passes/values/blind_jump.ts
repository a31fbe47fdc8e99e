import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { blockOf } from "../../edit/meanings.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { type Trace, traceOf } from "../../edit/trace.ts";
import { callsOf, routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import { statementAround, valueIn } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { canStart, mainOf } from "./entry.ts";
import { Excerpt, type Manner } from "./excerpt.ts";
import { guessesFor } from "./guesses.ts";
import { jumpTo } from "./jump.ts";
import { failingFile } from "./probe.ts";
import type { Scene } from "./scenes.ts";
import { staged } from "./staging.ts";

const COMFORTABLE_BYTES = 4096;
/** In a smaller program there is no chain left to skip. */
const SMALLEST_BYTES = 120;
/** How many guesses the likeliest statements get. */
const GUESSES = [10, 8, 5, 3, 2, 2];

/**
 * Where nothing says where the failure is, runs the likeliest statements alone on guessed values:
 * `def f(a): return 1/a … f(g(h()))` → `1/0`. It also moves an uncalled body into the entry point.
 */
export const blindJump: Pass = {
  name: "blind-jump",
  description: "run a likely statement alone, with guessed values",
  stage: "fine",
  invents: true,
  *propose(document) {
    const file = failingFile(document);
    const chance = file ? 0.1 * priority(document, file.size, COMFORTABLE_BYTES) : 0;
    const trace = file && traceOf(document, file);
    if (!trace) return;
    const offer = (
      scene: Scene,
      kind: string,
      label: string,
      manner: Manner,
      odds: number,
    ): Proposal => {
      const change = () => staged(document, trace, scene, new Excerpt(trace, manner), false);
      return { ...jumpTo(scene, kind, chance * odds, change), label };
    };
    for (const scene of uncalledBodies(document, trace)) {
      yield offer(scene, "body", "", { guess: () => "0" }, 3);
    }
    if (file.size < SMALLEST_BYTES || !canStart(document, file)) return;
    for (const [rank, statement] of likeliest(document, trace).slice(0, GUESSES.length).entries()) {
      const value = valueIn(statement);
      const { first, last } = value ?? statement;
      const scene: Scene = { file, first, last, extent: value ? "value" : "statement" };
      const manners = [...guessesFor(document, trace, scene, GUESSES[rank] ?? 1), {}];
      for (const [index, manner] of manners.entries()) {
        yield offer(scene, "statement", `${index}`, manner, 0.8 ** (rank + index));
      }
    }
  },
};

/** A compiler sees a function whether or not it is called, and the entry point needs no header. */
function uncalledBodies(document: Document, { terms: { file, runtime } }: Trace): Scene[] {
  const main = mainOf(document);
  return [...runtime.entry ? routinesOf(file).values() : []].flatMap((routine) => {
    const block = routine !== main && !callsOf(routine).length && blockOf(routine.definition);
    return block ? [{ file, first: block.first, last: block.last, extent: "routine" }] : [];
  });
}

/** Statements that hand a variable to the language or its library, which is where programs fail. */
function likeliest({ clues }: Document, { terms }: Trace): Node[] {
  const { file, file: { tokens } } = terms;
  const own = new Set([...routinesOf(file).values()].map(({ name }) => name));
  const risks = new Map<Node, number>();
  for (const chain of terms.chains) {
    const [{ first, root }] = chain;
    const { last, reach, isPlace } = chain.at(-1) ?? chain[0];
    const callee = tokens.text(tokens.partner(last - 1) - 1);
    const isOperand = [first - 1, last].some((at) => /^(\/|\/\/|%|<<)$/.test(tokens.text(at)));
    const risk = reach === "call"
      ? own.has(callee) ? 0 : 3
      : reach === "subscript"
      ? isPlace ? 1 : 2
      : isOperand
      ? 2
      : 0;
    const statement = statementAround(file.nodeAt(root));
    const isNamed = clues.names.some((name) => name.includes(routineAt(file, root)?.name ?? "\n"));
    const isOpen = terms.within(statement).some(([term]) => term.reach === "path");
    if (risk && isOpen) {
      risks.set(statement, Math.max(risks.get(statement) ?? 0, risk + (isNamed ? 3 : 0)));
    }
  }
  return [...risks].sort(([, a], [, b]) => b - a).map(([statement]) => statement);
}
