import type { Definition } from "../../syntax/names/definitions.ts";
import { isInside } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { keepOnly, replace } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, type Proposal, single } from "../../edit/pass.ts";
import { nameSpan } from "../../edit/uses.ts";

const MOST_NAMES = 30;
const MOST_TARGETS = 2;

/** Puts a name in scope where a constant will not do: `int a; ~!b[0].c;` → `int a; ~!a;`. */
export const reuseName: Pass = {
  name: "reuse-name",
  description: "replace an expression with a name that is in scope",
  stage: "fine",
  *propose(document) {
    const values = document.names.definitions.filter(({ role }) =>
      role === "variable" || role === "parameter" || role === "function"
    );
    if (values.length > MOST_NAMES) return;
    for (const node of document.nodes) {
      if (node.shape === "clauses") yield* unbound(document, node, values);
      if (node.shape === "token" || !isValue(document, node)) continue;
      const operand = withoutPrefixes(node);
      if (operand.first === node.first && node.parent!.shape === "statement") continue;
      const words = new Set(node.file.tokens.texts.slice(node.first, node.last));
      const targets = values.filter((other) => isVisible(other, node) && !words.has(other.name))
        .sort((a, b) => Number(a.role === "function") - Number(b.role === "function"));
      for (const target of targets.slice(0, MOST_TARGETS)) {
        const place = { file: node.file, start: operand.start, end: node.end };
        const gain = place.end - place.start - target.name.length;
        const change = () => [replace(place, target.name)];
        if (gain > 0) yield single("", 0.08, [place, nameSpan(target)], gain, change);
      }
    }
  },
};

/** Frees a body from what its header binds: `for x in f(a) { g(x) }` → `g(a)`. */
function* unbound(
  { names }: Document,
  clauses: Node,
  values: readonly Definition[],
): Generator<Proposal> {
  const body = clauses.nearest(({ shape }) => shape === "statements").at(-1);
  if (!body) return;
  const bound = names.occurrences.filter((use) =>
    isInside(use, body) && !use.name.definitions.length &&
    use.name.uses.every((other) => isInside(other, clauses)) && !isInside(use.name.uses[0], body)
  );
  const targets = values.filter((other) => other.role !== "function" && isVisible(other, clauses));
  for (const target of bound.length ? targets.slice(-MOST_TARGETS) : []) {
    const gain = clauses.text.length - body.text.length;
    yield single("unbound", 0.15, [clauses, nameSpan(target)], gain, () => [
      ...keepOnly(clauses, body),
      ...bound.map((use) => replace(use, target.name)),
    ]);
  }
}

function isVisible({ scope, node: own, token, role }: Definition, node: Node): boolean {
  if (own.file !== node.file) return false;
  return (!scope || scope.contains(node)) && token < node.first &&
    (role === "function" || !own.contains(node));
}

/** Where the operand of any `!`, `-` or `~` starts. */
function withoutPrefixes(node: Node): Node {
  const parts = node.shape === "phrase" ? node.children : [];
  return parts.find(({ head }) => !/^[!~-]$/.test(head)) ?? node;
}
