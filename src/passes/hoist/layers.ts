import { keepOnly } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { listKey } from "../../edit/places.ts";
import { stretches } from "../../edit/proposals.ts";
import { isValue } from "../../edit/roles.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEWEST_LAYERS = 3;
/** Nesting this deep is regular enough to peel by its brackets, whatever they hold. */
const FEWEST_BRACKETS = 12;

/** Takes many layers of nesting off at once: `f(g(h(bug)))` → `bug`. */
export const hoistLayers: Edit = {
  *propose(document) {
    const seen = new Set<Node>();
    for (const top of document.nodes) {
      if (seen.has(top) || top.shape === "token") continue;
      const path = heavyPath(document, top);
      for (const node of path) if (document.weight(node) > document.floor) seen.add(node);
      const isInner = (node: Node): boolean =>
        node.shape === "statement" && node.children[0]?.shape !== "commas" &&
        document.names.definedBy(node)?.[0].role !== "function";
      yield* layers(document, "statements", path.filter(isInner));
      const brackets = path.filter((node) => node.shape === "group" && node.head !== "{");
      if (brackets.length > FEWEST_BRACKETS) yield* layers(document, "brackets", brackets);
      const values = path.filter(isValue);
      // A value seldom makes sense outside the statement that it was written in.
      const isData = !top.file.language.profile.definers;
      for (const run of Map.groupBy(values, (node) => isData || node.statement).values()) {
        yield* layers(document, "values", run);
      }
    }
  },
};

/** From a node down to a token, always into the heaviest child. */
function heavyPath(document: Document, top: Node): Node[] {
  const path = [top];
  for (let node = top; node.children.length; path.push(node)) {
    node = node.children.reduce((best, child) =>
      document.weight(child) > document.weight(best) ? child : best
    );
  }
  return path;
}

function* layers(
  document: Document,
  variant: string,
  nested: readonly Node[],
): Generator<Proposal> {
  // The search knows a unit by where it starts, so no two layers may start together.
  const path = nested.filter((node, index) => node.first !== nested[index - 1]?.first);
  const [top] = path;
  if (!top || path.length <= FEWEST_LAYERS) return;
  const unitOf = (outer: Node, inner: Node) =>
    unit(
      { file: outer.file, start: outer.start, end: inner.start },
      document.weight(outer) - document.weight(inner),
    );
  yield stretches({ kind: "layers", variant }, listKey(top), path, unitOf, keepOnly);
}
