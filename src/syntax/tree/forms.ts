// Questions about the lists whose first item says what the rest is: s-expressions and tags.

import { Kind } from "../scan/scanner.ts";
import type { Node } from "./node.ts";

/** Whether a node is an s-expression: an atom, or a bracket pair whose items are forms again. */
export function isForm(node: Node | undefined): boolean {
  return node?.shape === "statement" && node.file.language.profile.statements === "forms";
}

/** The forms in a form. An atom has none. */
export function partsOf(form: Node | undefined): readonly Node[] {
  const content = isForm(form) ? form?.children[0] : undefined;
  return content?.shape === "group" ? content.items : [];
}

export function isMarkup({ file }: Node): boolean {
  return file.language.profile.statements === "markup";
}

/** Whether a node is one tag, from its `<` to its `>`. */
export function isTag(node: Node | undefined): boolean {
  return node?.shape === "group" && node.head[0] === "<" &&
    (isMarkup(node) || node.children[0]?.shape === "statements");
}

/** Whether the first item of a list is the operator of a form, or the name of a tag. */
export function hasHead(list: Node): boolean {
  return list.parent?.shape === "group" && list.file.tokens.kinds[list.first] === Kind.word &&
    (isMarkup(list) || isTag(list.parent) || isForm(list.children[0]));
}

/** `<p` for an element, `id` for an attribute or its declaration, and nothing for other markup. */
export function markupName({ file: { tokens }, first, head, parent }: Node): string {
  const second = tokens.text(first + 1);
  if (head === "<") return head + second;
  return second === "=" || parent?.parent?.head === "<!" && tokens.isName(first) ? head : "";
}
