import { cutItems, cutTokens, keepOnly } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { batch, type Change, type Proposal, unit } from "../../edit/pass.ts";
import { hasRun } from "../../edit/recording.ts";
import { isArm, isConditional } from "../../edit/roles.ts";
import { withoutArms } from "../../edit/stand_ins.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A conditional or a match, its branches that were never taken, and how to do without them. */
interface Idle {
  readonly kind: "arms" | "conditions" | "attributes";
  readonly branches: readonly [Node, ...Node[]];
  changes(): Change[];
}

/**
 * Drops the branches that were never taken, and the items that may never have been compiled:
 * `if a { panic() } else { b }` → `{ b }`, `match a { A => b; B => 0 }` → `match a { A => b; _ => panic() }`.
 */
export function* idleBranches(document: Document, file: ParsedFile): Generator<Proposal> {
  const isIdle = (branch: Node): boolean => !hasRun(document, branch);
  const all = file.nodes
    .flatMap((node): Idle | [] =>
      isConditional(node) && isIdle(node)
        ? { kind: "attributes", branches: [node], changes: () => cutItems([node]) }
        : node.shape === "clauses" && !isIdle(node)
        ? idleArms(node, isIdle) ?? idleCondition(node, isIdle) ?? []
        : []
    )
    .sort((a, b) => a.branches[0].start - b.branches[0].start);
  const idle = new Set(all.flatMap(({ branches }) => branches));
  const outermost = all.filter(({ branches: [own] }) =>
    !own.parent?.closest((around) => idle.has(around))
  );
  const unitOf = ({ branches }: Idle) =>
    unit(branches[0], branches.reduce((sum, branch) => sum + document.weight(branch), 0));
  for (const [variant, own] of Map.groupBy(outermost, ({ kind }) => kind)) {
    yield batch({ kind: "unrun", variant }, [], own, unitOf, ({ changes }) => changes());
  }
}

function idleArms({ children, file }: Node, isIdle: (branch: Node) => boolean): Idle | undefined {
  const items = children.at(-1)?.items ?? [];
  const { wildcard } = file.language.profile;
  const branches = items.filter((arm) => isArm(arm) && arm.head !== wildcard && isIdle(arm));
  const [first, ...others] = branches;
  if (!first || branches.length === items.length) return undefined;
  return {
    kind: "arms",
    branches: [first, ...others],
    changes: () => withoutArms(items, branches),
  };
}

function idleCondition(node: Node, isIdle: (branch: Node) => boolean): Idle | undefined {
  const { file, first, statement, children: [, condition, taken, word, other] } = node;
  const { conditions, alternatives } = file.language.words;
  const isPlain = !word || alternatives.has(word.head);
  if (!conditions.has(node.head) || taken?.role !== "body" || !isPlain) return undefined;
  const idle = (branch: Node, changes: () => Change[]): Idle => (
    { kind: "conditions", branches: [branch], changes }
  );
  if (isIdle(taken)) {
    if (other) return idle(taken, () => [cutTokens(file, first, other.first)]);
    const isAlone = statement?.children[0] === node && statement.isItem;
    return isAlone ? idle(taken, () => cutItems([statement])) : undefined;
  }
  const binds = condition?.nearest(({ role }) => role === "binder").length;
  return other && !binds && isIdle(other) ? idle(other, () => keepOnly(node, taken)) : undefined;
}
