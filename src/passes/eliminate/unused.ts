import { cutItems } from "../../edit/changes.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { isInGraph } from "../../syntax/flow/read_graphs.ts";
import type { Entity } from "../../syntax/names/dependencies.ts";

const DEEPEST = 3;

/**
 * Deletes what nothing refers to, with all that only it keeps alive:
 * `int a; int f() { return a; } bug();` → `bug();`.
 */
export const dropUnused: Edit = {
  discards: true,
  *propose(document) {
    const { dependencies } = document;
    if (!document.names.definitions.length) return;
    const proposal = (kind: string, variant: string, own: readonly Entity[]): Proposal => ({
      kind,
      variant,
      key: [],
      units: own.map(({ node }) => unit(node, document.weight(node))),
      change: (from, to) => cutItems(dependencies.withOrphans(own.slice(from, to))),
    });
    const outermost = dependencies.roots.filter(({ depth }) => depth === 0).length;
    const unused = dependencies.roots.filter(({ node }) => !isInGraph(node));
    for (const [variant, roots] of Map.groupBy(unused, variantOf)) {
      if (variant === "entry" && document.clues.isRun) continue;
      yield {
        ...proposal(roots[0]?.definitions.length ? "unused" : "unnamed", variant, roots),
        keepsOne: roots[0]?.depth === 0 && roots.length === outermost,
      };
    }
    // Nothing names the implementation of a trait, whether it is in use or not.
    yield proposal("unused", "traits", dependencies.entities.filter(({ trait }) => trait));
  },
};

/** What has no name, such as an operator or a constructor, may be in use without a mention. */
function variantOf({ depth, definitions, node }: Entity): string {
  // Nothing names an entry point either, and it would take the whole program along.
  const [own] = definitions;
  if (!depth && own && node.file.language.words.entryPoints.has(own.name)) return "entry";
  const isDirective = node.head === node.file.language.profile.directive;
  return `${Math.min(depth, DEEPEST)} ${definitions.length ? "named" : isDirective ? "#" : ""}`;
}
