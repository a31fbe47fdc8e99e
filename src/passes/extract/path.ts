import { cutItems } from "../../edit/changes.ts";
import { coreOf } from "../../edit/clues.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { isInside, type Names } from "../../syntax/names/names.ts";
import { isSetting } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Deeper nesting is hoisted first. */
const DEEPEST = 64;

/**
 * Keeps only the statement on the line that the failure names and those that enclose it, with or
 * without the definitions that they use: `a; f() { b; bug; c; } d;` → `f() { bug; }`.
 */
export const extractPath: Edit = {
  isolates: true,
  *propose(document) {
    const { names, clues: { spots: [spot, caller] } } = document;
    // Under a stack of calls, the line does not fail without its callers.
    const token = spot?.hasLine && !caller ? spot.file.tokenAt(coreOf(spot).start) : Infinity;
    if (!spot || token >= spot.file.tokens.count) return;
    const failing = spot.file.statementAt(token);
    const path: Node[] = [];
    for (let at: Node | undefined = failing; at; at = at.statement) path.push(at);
    if (path.length > DEEPEST) return;
    const others = path.flatMap((at) => at.parent?.children.filter((other) => other !== at) ?? []);
    const used = withDefinitions(names, path);
    const unused = others.filter((other) => !used.has(other) && !isPreamble(names, other));
    const offer = (kind: string, gone: readonly Node[]): Proposal =>
      single(kind, [failing], totalWeight(document, gone), () => cutItems(gone));
    if (others.length > 1) yield offer("path", others);
    if (unused.length > 1 && unused.length < others.length) {
      yield offer("path with definitions", unused);
    }
  },
};

/** The statements of a path, and those beside them that define what they use, directly or not. */
function withDefinitions(names: Names, path: readonly Node[]): Set<Node> {
  const lists = new Set(path.map(({ parent }) => parent));
  const kept = new Set(path);
  for (const user of kept) {
    // Of a statement on the path, only the part around the next one stays.
    const inner = path[path.indexOf(user) - 1]?.parent;
    for (const use of occurrencesIn(names, user)) {
      for (const { node } of inner && isInside(use, inner) ? [] : use.name.definitions) {
        const sibling = node.closest(({ parent }) => lists.has(parent));
        if (sibling) kept.add(sibling);
      }
    }
  }
  return kept;
}

/** An import or a setting that defines no name, so that nothing tells whether it is in use. */
function isPreamble(names: Names, statement: Node): boolean {
  return !statement.statement && !names.definedBy(statement) && isSetting(statement, false);
}
