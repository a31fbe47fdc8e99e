import { keepOnly, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { isBranch, isExpression, isValue } from "../../edit/roles.ts";
import { bindingOf } from "../../edit/substitution.ts";
import { isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { hoisted, mayRunAt } from "./descendants.ts";
import { descendantsOf, isSmall, isTrivial } from "./distant_parts.ts";

const MOST_PARTS = 12;
/** Marks the place of the part in a declaration that is made for it. */
const HOLE = "\0";

/**
 * Makes an outermost statement of an inner one, of an expression or of a type:
 * `class A { B b; }` → `B b;`, `func f() { g(a.B) }` → `var _ = a.B`.
 */
export const hoistToTop: Edit = {
  stage: "fine",
  *propose(document) {
    const { nodes, names, clues } = document;
    // A declaration only helps where it is enough to compile the code.
    const isRun = !!clues.probed?.length;
    for (const top of nodes) {
      if (top.shape !== "statement" || !isOutermost(top) || !isSmall(top)) continue;
      // An element has no other levels than those that `hoistDescendants` takes off.
      if (isMarkup(top)) continue;
      const mayRun = mayRunAt(names, top);
      // Nothing tells whether a loose language runs code outside its functions.
      const mayNotRun = !mayRun ||
        (top.file.language.isLoose && names.definedBy(top)?.[0].role === "function");
      const needsDeclaration = (part: Node): boolean =>
        !isRun && (mayNotRun || part.role === "type") && !isTrivial(part) && !!declarationFor(part);
      const fits = (part: Node): boolean => {
        if (part.last - part.first >= top.last - top.first - 1) return false;
        if (part.shape === "statements") return mayRun && part.children.length > 1;
        if (part.shape === "statement") {
          return !isBranch(part) && (mayRun || !!names.definedBy(part));
        }
        return (mayRun && isValue(part) && part.children.length > 0) || needsDeclaration(part);
      };
      for (const part of document.heaviest(descendantsOf(top).filter(fits), MOST_PARTS)) {
        const gain = document.weight(top) - document.weight(part);
        if (part.shape === "statement") {
          yield single("to the top", [top, part], gain, () => hoisted(top, part));
        }
        if (needsDeclaration(part)) yield* declared(top, part, gain);
        if (mayRun && (part.shape.startsWith("statement") || isValue(part))) {
          yield* withoutOthers(document, top, part);
        }
      }
    }
  },
};

/** In some languages one block is all of the program, and holds its functions too. */
function isOutermost({ statement: outer, file }: Node): boolean {
  return !outer ||
    (file.language.isLoose && !outer.statement && outer.parent?.children.length === 1);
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

function* declared(top: Node, part: Node, gain: number): Generator<Proposal> {
  const { file } = top;
  const [lead, end] = declarationFor(part)?.split(HOLE) ?? [];
  if (lead === undefined || end === undefined) return;
  yield single({ kind: "declared", variant: part.role }, [top, part], gain - lead.length, () => [
    replace({ file, start: top.start, end: part.start }, lead),
    replace({ file, start: part.end, end: top.end }, end),
  ]);
}

/** Where only declarations may stand, a value needs a variable, and a type an alias or a variable. */
function declarationFor(part: Node): string | undefined {
  const { file, file: { language: { definers, style: { terminator }, profile, types } } } = part;
  if (part.role === "type" && !types.has(part.text)) {
    if (profile.declarators) return `${HOLE} a;`;
    return definers.has("type") ? `type A=${HOLE}${terminator}` : undefined;
  }
  if (!isExpression(part)) return undefined;
  const [keyword] = [...definers].find(([, role]) => role === "variable") ?? [];
  return keyword
    ? `${keyword} ${profile.discard ? "_" : "a"}=${HOLE}${terminator}`
    : bindingOf(file, "a", HOLE);
}
