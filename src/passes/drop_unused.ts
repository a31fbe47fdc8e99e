import { cutItems } from "./changes.ts";
import { type Pass, unit } from "./pass.ts";

const DEEPEST = 3;

/**
 * Deletes what nothing refers to, with all that only it keeps alive:
 * `int a; int f() { return a; } bug();` → `bug();`.
 */
export const dropUnused: Pass = {
  name: "drop-unused",
  description: "delete unused definitions with all that only they use",
  *propose(document) {
    const { dependencies } = document;
    if (!document.names.definitions.length) return;
    const byDepth = Map.groupBy(dependencies.roots, ({ depth }) => Math.min(depth, DEEPEST));
    for (const [depth, roots] of byDepth) {
      yield {
        kind: `${depth}`,
        chance: 0.6,
        key: [],
        units: roots.map(({ node }) => unit(node, document.weight(node))),
        keepsOne: depth === 0,
        change: (from, to) => cutItems(dependencies.withOrphans(roots.slice(from, to))),
      };
    }
  },
};
