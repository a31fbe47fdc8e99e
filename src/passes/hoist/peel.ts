import type { Node } from "../../syntax/tree/node.ts";
import { keepOnly } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, point, type Proposal, unit } from "../../edit/pass.ts";

const FEWEST_LAYERS = 3;
/** Nesting this deep is regular enough to peel by its brackets, whatever they hold. */
const FEWEST_BRACKETS = 12;

/** Takes many layers of nesting off at once: `f(g(h(bug)))` → `bug`. */
export const peel: Pass = {
  name: "peel",
  description: "remove many layers of nesting at once",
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
      const values = path.filter((node) => isValue(document, node));
      // A value seldom makes sense outside the statement that it was written in.
      const isData = !top.file.language.profile.definers;
      for (const run of Map.groupBy(values, (node) => isData || node.statement).values()) {
        yield* layers(document, "values", run);
      }
    }
  },
};

function heavyPath(document: Document, top: Node): Node[] {
  const path = [top];
  for (let node = top; node.children.length; path.push(node)) {
    node = node.children.reduce((best, child) =>
      document.weight(child) > document.weight(best) ? child : best
    );
  }
  return path;
}

function* layers(document: Document, kind: string, nested: readonly Node[]): Generator<Proposal> {
  // Each layer needs a start of its own to be known by.
  const path = nested.filter((node, index) => node.first !== nested[index - 1]?.first);
  if (path.length <= FEWEST_LAYERS) return;
  const { file, enclosure } = path[0];
  yield {
    kind,
    chance: 0.25,
    key: [point(file, file.tokens.starts[enclosure] ?? 0)],
    units: path.slice(1).map((inner, index) =>
      unit(
        { file, start: path[index].start, end: inner.start },
        document.weight(path[index]) - document.weight(inner),
      )
    ),
    change: (from, to) => keepOnly(path[from], path[to]),
  };
}
