import { keepOnly, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { encloses, spanOf, textOf, type TokenRun } from "../../edit/places.ts";
import { placed } from "../../edit/stand_ins.ts";
import { type Trace, traceOf } from "../../edit/trace.ts";
import { Stance } from "../../syntax/terms/bindings.ts";
import { conditionOf, originOf } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** How many loops and matches go in one step. */
const DEEPEST = 3;
const MOST_BODIES = 4;

/**
 * Removes a loop or a match that only binds names for its body, and gives the names values:
 * `for x in [a, b] { f(x) }` → `f(b)`, `match e { Some(n) => if n > 0 {…} }` → `if panic() {…}`.
 */
export const unbind: Pass = {
  name: "unbind",
  description: "replace a loop or match with its body, with values for the names that it bound",
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const statement of document.nodes) {
      const isClause = statement.shape === "statement" &&
        statement.children[0]?.operator !== "=>" &&
        (document.names.definedBy(statement)?.[0].role ?? "variable") === "variable";
      const trace = isClause && traceOf(document, statement.file);
      if (!trace) continue;
      for (const body of bodiesOf(document, statement)) {
        const uses = orphansOf(trace, statement, body);
        if (!uses.length) continue;
        const gain = document.weight(statement) - document.weight(body);
        for (const [kind, values] of Object.entries(waysFor(trace, statement, body, uses))) {
          if (!values.length) continue;
          yield single(
            kind,
            0.3,
            [statement, body],
            gain,
            () => [...keepOnly(statement, body), ...values],
          );
        }
      }
    }
  },
};

/** The heaviest blocks and arms within a few levels. */
function bodiesOf(document: Document, statement: Node): Node[] {
  const isArm = ({ before, parent }: Node): boolean => before === "=>" && parent?.operator === "=>";
  const isBody = (node: Node): boolean =>
    isArm(node)
      ? node.head !== "{"
      : node.shape === "statements" && !node.nearest(isArm)[0]?.statement?.parent?.contains(node);
  const bodies: Node[] = [];
  for (let level = [statement], depth = 0; depth < DEEPEST; depth++) {
    level = level.flatMap((node) => node.nearest(isBody));
    bodies.push(...level);
  }
  return bodies.sort((a, b) => document.weight(b) - document.weight(a)).slice(0, MOST_BODIES);
}

/** The uses in a body of the names that the rest of its statement declares. */
function orphansOf({ terms }: Trace, statement: Node, body: Node): Term[] {
  const bound = new Set<string>();
  for (let at = statement.first; at < body.first; at++) {
    if (terms.stances[at] === Stance.declared && terms.isBound(at)) {
      bound.add(body.file.tokens.text(at));
    }
  }
  return terms.within(body).map(([term]) => term).filter(({ root, last }) =>
    last === root + 1 && bound.has(body.file.tokens.text(root))
  );
}

function waysFor(
  trace: Trace,
  statement: Node,
  body: Node,
  uses: Term[],
): Record<string, Change[]> {
  const { values = [], anyValue } = statement.file.language.profile;
  const each = (
    value: (use: Term) => string | undefined,
    at = (use: Term): TokenRun => use,
  ): Change[] =>
    uses.every(value)
      ? uses.map((use) => replace(spanOf(at(use)), placed(at(use), value(use) ?? "")))
      : [];
  const isOneName = new Set(uses.map(({ text }) => text)).size === 1;
  const [first, last] = isOneName ? turnsOf(statement, body) : [];
  const testing = (use: Term): TokenRun => {
    const clauses = use.file.nodeAt(use.first).closest((node) => holds(conditionOf(node), use));
    const condition = clauses && conditionOf(clauses);
    return condition && body.contains(condition) ? condition : use;
  };
  return {
    seen: each((use) => trace.at(use)?.literal),
    first: each(() => first),
    last: each(() => last),
    least: each(() => values[0]),
    any: each(() => anyValue, testing),
  };
}

function holds(outer: Place | undefined, inner: Place): boolean {
  return !!outer && encloses(outer, inner);
}

/** What the name stands for in the first and the last turn, as far as the text tells. */
function turnsOf(statement: Node, body: Node): (string | undefined)[] {
  const { file } = statement;
  const origin = originOf({ file, first: statement.first, last: body.first });
  if (!origin) return [];
  const text = textOf(spanOf(origin));
  if (!origin.isLoop) return [text];
  const isLiteral = file.tokens.skip(origin.first) === origin.last &&
    file.tokens.opens(origin.first);
  const { items } = file.nodeAt(origin.first);
  return isLiteral ? [items[0]?.text, items.at(-1)?.text] : [`${text}[0]`];
}
