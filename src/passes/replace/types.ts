import { asStatement, bytesSaved, cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf, initializerOf } from "../../edit/meanings.ts";
import { type Change, type Edit, type Proposal, single } from "../../edit/pass.ts";
import { spanOf, type TokenRun, tokenRun } from "../../edit/places.ts";
import { isExpression } from "../../edit/roles.ts";
import { isForm, isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Replaces a type with the least there is: `const struct S *p` → `int p`. */
export const leastTypes: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const { minimalTypes: [least, nothing] = [], values: [zero] = [] } =
        node.file.language.profile;
      const type = least && typeAt(document, node);
      if (!type) continue;
      // What was written for the old type may have to change with it.
      const propose = (kind: string, text: string, ...more: Change[]): Proposal[] => {
        const gain = document.weight(type) - text.length + bytesSaved(more);
        const place = spanOf(type);
        return gain > 0 ? [single(kind, [place], gain, () => [replace(place, text), ...more])] : [];
      };
      yield* propose("type", least);
      const owner = node.closest((around) =>
        !!around.isItem || around.role === "type" && around !== node
      );
      const [definition] = document.names.definedBy(owner) ?? [];
      const value = definition?.role === "variable" && initializerOf(definition);
      if (zero && value && value.last - value.first > 1) {
        yield* propose("type and value", least, replace(spanOf(value), zero));
      }
      if (!nothing || definition?.role !== "function" || node.text === nothing) continue;
      yield* propose("no result", nothing);
      const end = blockOf(definition)?.children.at(-1);
      if (end?.index) yield* propose("no result or return", nothing, ...cutItems([end]));
      // What was the result becomes a statement.
      const result = end?.children.find(({ last }) => last === end.last);
      if (end && result && isExpression(result)) {
        yield* propose("unused result", nothing, ...asStatement(result));
      }
    }
  },
};

/** A type, or the rest of a declaring form or tag: `(declare-const a T)`. */
function typeAt({ names }: Document, node: Node): TokenRun | undefined {
  if (node.role === "type") {
    // With the `*` and `&` that follow it.
    let end = node;
    while (end.next?.isOptional && /^[*&]+$/.test(end.next.text)) end = end.next;
    return { file: node.file, first: node.first, last: end.last };
  }
  const [definition] = (isForm(node) || isMarkup(node)) && names.definedBy(node) || [];
  const isTyped = definition?.role === "variable" || definition?.role === "type";
  return isTyped ? tokenRun(node.file, definition.token + 1, node.last - 1) : undefined;
}
