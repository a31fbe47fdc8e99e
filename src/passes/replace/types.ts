import { asStatement, bytesSaved, cutItems, cutTokens, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf, initializerOf } from "../../edit/meanings.ts";
import { type Change, type Description, type Edit, single } from "../../edit/pass.ts";
import { type Place, sizeOf, spanOf, textOf, type TokenRun, tokenRun } from "../../edit/places.ts";
import { isExpression } from "../../edit/roles.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isForm, isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Replaces a type with the least there is: `const struct S *p` → `int p`. The value or the result
 * that was written for the old type may change with it: `fn f() -> S { S(1) }` → `fn f() {}`.
 */
export const leastTypes: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const type = typeAt(document, node);
      if (!type) continue;
      const place = spanOf(type);
      const owner = node.closest((around) =>
        !!around.isItem || around.role === "type" && around !== node
      );
      const [definition] = document.names.definedBy(owner) ?? [];
      for (const [what, changes] of waysFor(node, place, definition)) {
        const gain = document.weight(type) - sizeOf(place) + bytesSaved(changes);
        if (gain > 0) yield single(what, [place], gain, () => changes);
      }
    }
  },
};

function* waysFor(
  node: Node,
  place: Place,
  definition: Definition | undefined,
): Generator<[Description, Change[]]> {
  const { file, isOptional, isItem, lead, last } = node;
  const { minimalTypes: [least, nothing] = [], values: [zero] = [] } = file.language.profile;
  const isResult = /^(function|member)$/.test(definition?.role ?? "");
  const end = definition && isResult ? blockOf(definition)?.children.at(-1) : undefined;
  const [result] = end?.nearest(isExpression).slice(-1) ?? [];
  const value = definition?.role === "variable" ? initializerOf(definition) : result;
  if (least) yield ["type", [replace(place, least)]];
  if (least && zero && value && textOf(value) !== zero) {
    yield ["type and value", [replace(place, least), replace(spanOf(value), zero)]];
  }
  if (definition?.role !== "function" && !end) return;
  const unit = nothing && node.text !== nothing ? [replace(place, nothing)] : [];
  if (unit.length) yield ["no result", unit];
  const cut = isOptional && !isItem ? [cutTokens(file, lead, last)] : [];
  if (!end) return;
  for (const [rank, change] of [...cut, ...unit].entries()) {
    yield [{ kind: "no result or return", rank }, [change, ...cutItems([end])]];
    if (result?.parent === end && result.last === end.last) {
      yield [{ kind: "unused result", rank }, [change, ...asStatement(result)]];
    }
  }
}

/** A type, or the rest of a declaring form or tag: `(declare-const a T)`. */
function typeAt({ names }: Document, node: Node): TokenRun | undefined {
  if (node.role === "type") {
    // No class derives from a built-in type.
    const { heritage, profile } = node.file.language;
    if (profile.declarators && node.isItem && heritage.has(node.parent?.before ?? "")) {
      return undefined;
    }
    // With the `*` and `&` that follow it.
    let end = node;
    while (end.next?.isOptional && /^[*&]+$/.test(end.next.text)) end = end.next;
    return { file: node.file, first: node.first, last: end.last };
  }
  const [definition] = (isForm(node) || isMarkup(node)) && names.definedBy(node) || [];
  const isTyped = definition?.role === "variable" || definition?.role === "type";
  return isTyped ? tokenRun(node.file, definition.token + 1, node.last - 1) : undefined;
}
