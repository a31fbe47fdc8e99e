import { cutItems, replace, unlessOnlyBlanks } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { orphansOf } from "../../edit/orphans.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { putLines } from "../../edit/substitution.ts";
import { failingFile, type Trace, traceOf } from "../../edit/trace.ts";
import { fill } from "../../syntax/runtime.ts";
import { routineAt } from "../../syntax/terms/routines.ts";
import { standsInBlock, statementAround } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { removable } from "./coverage.ts";
import { callersOf } from "./sources.ts";
import { printing } from "./standalone.ts";

/** How many calls deep the way to the difference is followed. */
const DEEPEST = 32;

/**
 * Prints the first value on which two runs disagree, and deletes what would run after that, with the
 * declarations that only it uses: `a = f(); b = g(a); show(hash(b));` → `a = f(); print(a);`.
 */
export const stopAtDifference: Edit = {
  isolates: true,
  invents: true,
  *propose(document) {
    const file = document.clues.probed?.length ? failingFile(document) : undefined;
    const trace = file && traceOf(document, file);
    if (!trace) return;
    // Where the runs went different ways, it is enough to show that one of them came by.
    for (const [rank, term] of trace.difference.entries()) {
      const statement = term.file.nodeAt(term.first).closest(standsInBlock);
      if (!statement) continue;
      const isFork = trace.fork.length > 0;
      const shown = fill(printing(document, trace), { value: isFork ? "0" : term.text });
      const later = laterThan(document, trace, statement);
      const gain = totalWeight(document, [statement, ...later]);
      for (const [index, how] of waysToShow(term, statement, shown).entries()) {
        const gone = how.start < how.end ? [statement, ...later] : later;
        const change = () =>
          unlessOnlyBlanks([
            how,
            ...cutItems([...later, ...orphansOf(document, gone, shown)]),
          ]);
        yield {
          ...single({ kind: "difference", rank: rank + index }, [statement], gain, change),
          label: `${index}`,
        };
      }
    }
  },
};

/** In place of the statement, or before it, which for a call would mean making it twice. */
function waysToShow(term: Term, statement: Node, shown: string): Change[] {
  const { file, start } = statement;
  const before = replace(point(file, start), shown + file.newline + file.indentAt(start));
  return [putLines(statement, shown), ...term.reach === "call" ? [] : [before]];
}

/** What follows a statement, and each call that led to it, and had not run by then. */
function laterThan(document: Document, trace: Trace, statement: Node): Node[] {
  const { file } = statement;
  const later = new Set<Node>();
  let at: Node | undefined = statement;
  for (let depth = 0; at && depth < DEEPEST; depth++) {
    const body: Node | undefined = routineAt(file, at.first)?.body;
    for (
      let own: Node | undefined = at;
      own && body?.contains(own) !== false;
      own = own.statement
    ) {
      const following = own.parent?.children.slice(own.index + 1) ?? [];
      const lastRun = following.findLastIndex((next) => trace.orderIn(next) >= 0);
      for (const next of following.slice(lastRun + 1)) if (!givesValue(next)) later.add(next);
    }
    const [call] = callersOf(trace, at.first);
    at = call && statementAround(call);
  }
  return removable(document, file, (node) => !!node.closest((around) => later.has(around)));
}

/** The program still goes on to its end, so a block's result cannot become a stub. */
function givesValue({ file, next, first, last }: Node): boolean {
  const { profile, terminators, words } = file.language;
  return !!profile.anyValue && !next && !terminators.has(file.tokens.text(last - 1)) &&
    !words.entryPoints.has(routineAt(file, first)?.name ?? "");
}
