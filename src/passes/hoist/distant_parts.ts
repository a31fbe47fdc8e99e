import { keepOnly, replace } from "../../edit/changes.ts";
import { functionKeyword } from "../../edit/meanings.ts";
import { type Edit, point, single } from "../../edit/pass.ts";
import { encloses, sizeOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { isExpression, isValue } from "../../edit/roles.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { routinesOf } from "../../syntax/terms/routines.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { hoisted, mayRunAt } from "./descendants.ts";

/** In a larger statement the levels between have yet to shrink. */
const MOST_TOKENS = 80;

/**
 * Skips levels that cannot stand alone. An expression, a type, a method or a comment at any depth
 * takes the place of all that is around it: `a = []T{{0, bug}}` → `a = bug`.
 */
export const hoistDistantParts: Edit = {
  stage: "fine",
  *propose(document) {
    for (const node of document.nodes.filter(isSmall)) {
      const { file, role, shape, parent, statement } = node;
      const isTop = shape === "statement" && !statement;
      // Without a profile, what stands in parentheses may be a pattern or a type that has no role.
      const isUnread = file.language.isLoose && shape === "group" && !role &&
        !!parent?.isSpacedList;
      const isWhole = role === "type"
        ? !parent?.role
        : isUnread || isValue(node) && !parent?.closest(isValue);
      const takesValue = shape === "statement"
        ? mayRunAt(document.names, node) && !node.children.some(isValue)
        : isWhole;
      if (!isTop && !takesValue) continue;
      const inside = descendantsOf(node);
      const fits = (part: Node): boolean =>
        part.last - part.first < node.last - node.first - 1 &&
        (isUnread
          ? part.shape === "group" || part.shape === "token" && file.tokens.isName(part.first)
          : role === "type"
          ? part.role === role
          : isExpression(part) && !isTrivial(part));
      for (const part of takesValue ? inside.filter(fits) : []) {
        const gain = document.weight(node) - document.weight(part);
        const features = { kind: "distant", variant: `${role ?? shape} ${part.shape}` };
        yield single(features, [node, part], gain, () => hoisted(node, part));
      }
      if (!isTop) continue;
      for (const method of inside.filter(isMethod)) {
        const keyword = replace(point(file, method.start), `${functionKeyword(file)} `);
        yield together("method", [node, method], [...keepOnly(node, method), keyword]);
      }
      for (const comment of file.tokens.comments.map((range) => ({ file, ...range }))) {
        if (!encloses(node, comment)) continue;
        const gain = sizeOf(node) - sizeOf(comment);
        yield single("comment", [node, comment], gain, () => keepOnly(node, comment));
      }
    }
  },
};

export function isSmall({ first, last }: Node): boolean {
  return last - first <= MOST_TOKENS;
}

export function descendantsOf({ children }: Node): Node[] {
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** What another edit puts anywhere: a least value, or a name of one letter. */
export function isTrivial({ file: { language, tokens }, first, text }: Node): boolean {
  return !!language.profile.values?.includes(text) ||
    (text.length === 1 && tokens.kinds[first] === Kind.word);
}

/** One that no keyword leads, in a language whose functions have one. */
function isMethod(node: Node): boolean {
  const routine = routinesOf(node.file).get(node);
  return routine?.definition.role === "member" && !!functionKeyword(node.file);
}
