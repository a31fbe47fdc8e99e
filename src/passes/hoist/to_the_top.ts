import { keepOnly } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { isBranch, isExpression, isValue } from "../../edit/roles.ts";
import type { Names } from "../../syntax/names/names.ts";
import { isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { hoisted, mayRunAt } from "./descendants.ts";
import { descendantsOf, isSmall } from "./distant_parts.ts";

const MOST_PARTS = 12;

/** Makes an outermost statement of an inner one or of an expression: `class A { B b; }` → `B b;`. */
export const hoistToTop: Edit = {
  stage: "fine",
  *propose(document) {
    const { names } = document;
    for (const top of outermostStatements(document)) {
      const mayRun = mayRunAt(names, top);
      const fits = (part: Node): boolean => {
        if (part.shape === "statements") return mayRun && part.children.length > 1;
        if (part.shape === "statement") {
          return !isBranch(part) && (mayRun || !!names.definedBy(part));
        }
        return mayRun && isValue(part) && part.children.length > 0;
      };
      for (const part of heaviestParts(document, top, fits)) {
        const gain = document.weight(top) - document.weight(part);
        if (part.shape === "statement") {
          yield single("to the top", [top, part], gain, () => hoisted(top, part));
        }
        if (mayRun) yield* withoutOthers(document, top, part);
      }
    }
  },
};

/** The small ones. An element has no other levels than those that `hoistDescendants` takes off. */
export function outermostStatements({ nodes, names }: Document): Node[] {
  return nodes.filter((node) =>
    node.shape === "statement" && isSmall(node) && isOutermost(names, node) && !isMarkup(node)
  );
}

/** A namespace does not count, nor does the one block that in some languages is all of the program. */
function isOutermost(names: Names, { statement: outer, file }: Node): boolean {
  return !outer || names.definedBy(outer)?.[0].role === "namespace" ||
    (file.language.isLoose && !outer.statement && outer.parent?.children.length === 1);
}

/** Of the descendants that fit, and that are not nearly all of the statement. */
export function heaviestParts(
  document: Document,
  top: Node,
  fits: (part: Node) => boolean,
): Node[] {
  const isPart = ({ first, last }: Node): boolean => last - first < top.last - top.first - 1;
  return document.heaviest(
    descendantsOf(top).filter((part) => isPart(part) && fits(part)),
    MOST_PARTS,
  );
}

/**
 * What follows a statement may only have served to call it, and what comes before to define its
 * names, so either may go too: `a = 1; f() { bug(a) } f()` → `a = 1; bug(a)`.
 */
function* withoutOthers(document: Document, top: Node, part: Node): Generator<Proposal> {
  const { file, parent: root } = top;
  if (root?.shape !== "statements" || !isSmall(root)) return;
  const variant = isExpression(part) ? "expression" : part.shape;
  const from = (kind: string, { first, start }: Node): Proposal => {
    const gain = document.weight({ file, first, last: root.last }) - document.weight(part);
    const change = () => keepOnly({ file, start, end: root.end }, part);
    return single({ kind, variant }, [top, part], gain, change);
  };
  if (top.index && top.next) yield from("to the end", top);
  yield from("alone", root);
}
