import { cutItems } from "../../edit/changes.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { isStarted } from "../../edit/trace.ts";
import { isInGraph } from "../../syntax/flow/read_graphs.ts";
import { type Entity, isAnonymous } from "../../syntax/names/dependencies.ts";
import type { Node } from "../../syntax/tree/node.ts";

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
    const unused = dependencies.roots.filter((root) =>
      !isInGraph(root.node) && !isAnonymous(root) && !isStarted(document, root.node)
    );
    for (const [variant, roots] of Map.groupBy(unused, variantOf)) {
      yield {
        ...proposal(roots[0]?.definitions.length ? "unused" : "unnamed", variant, roots),
        keepsOne: roots[0]?.depth === 0 && roots.length === outermost,
      };
    }
    // A method that never ran may seem in use only because another has its name.
    const idle = dependencies.entities.filter((entity) =>
      document.clues.isRun && entity.definitions[0]?.role === "function" && hasOnlyStubs(entity) &&
      !unused.includes(entity)
    );
    if (idle.length) yield proposal("unused", "idle functions", idle);
    // Nothing names the implementation of a trait, whether it is in use or not.
    const implementations = dependencies.entities.filter(({ trait }) => trait);
    for (const [isIdle, own] of Map.groupBy(implementations, hasOnlyStubs)) {
      // What a coverage probe has left of the others has run.
      yield proposal(
        "unused",
        isIdle ? "idle traits" : document.clues.unrun?.size ? "traits that ran" : "traits",
        own,
      );
    }
  },
};

/** Whether no method of an implementation does anything, so that only a compiler can need it. */
function hasOnlyStubs({ definitions, children, node }: Entity): boolean {
  const methods = [...definitions, ...children.flatMap((child) => child.definitions)];
  return methods.filter(({ role }) => role === "function")
    .every((method) => blockOf(method)?.text === node.file.language.profile.anyValue);
}

/** What has no name, such as an operator or a constructor, may be in use without a mention. */
function variantOf({ depth, definitions, node }: Entity): string {
  // Nothing names an entry point either, and it would take the whole program along.
  const [own] = definitions;
  if (!depth && own && node.file.language.words.entryPoints.has(own.name)) return "entry";
  return `${Math.min(depth, DEEPEST)} ${own ? "named" : markOf(node)}`;
}

/** Directives, labels such as `public:`, namespaces and operators each fare in their own way. */
function markOf({ file: { tokens, language }, first, last, head }: Node): string {
  if (head === language.profile.directive) return "#";
  if (!language.profile.declarators) return "";
  const marks = tokens.atoms(first, last).map((at) => tokens.text(at));
  const isTelling = (mark: string): boolean =>
    language.words.overloaders.has(mark) || language.definers.get(mark) === "namespace";
  return marks.at(-1) === ":" ? ":" : marks.find(isTelling) ?? "";
}
