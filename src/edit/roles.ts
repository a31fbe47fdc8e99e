// Questions about the part that a node plays, as edits ask them.

import { definitionsOf } from "../syntax/names/definitions.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { isForm, isTag } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";

const LONGEST_LABEL = 8;

export function isExpression({ role }: Node): boolean {
  return role === "expression";
}

/** Whether a node is what a call, subscript or member applies to: the `a` of `a(b)` and `a.b`. */
export function isHead({ parent, next, file: { tokens, language } }: Node): boolean {
  if (parent?.shape !== "phrase" || !parent.role || !next) return false;
  // A word after it is an operator that a loose language does not know.
  return !(language.isLoose && tokens.isName(next.first) && tokens.isSpaced(next.first));
}

export function isCallee(node: Node): boolean {
  return isHead(node) && node.next?.head === "(";
}

/** Whether a literal could stand where this node does. */
export function isValue(node: Node): boolean {
  const isTopForm = isForm(node.parent) && !node.statement?.statement;
  return isExpression(node) && !isHead(node) && !isTopForm;
}

/** Whether a node is a value that something uses, and not a statement of its own. */
export function isUsedValue(node: Node): boolean {
  const { parent, file, last } = node;
  if (!isValue(node) || parent?.shape !== "statement" || isForm(parent)) return isValue(node);
  // Where a value can stand for any body, the last expression of a block is its result.
  return !!file.language.profile.anyValue && parent.parent?.parent?.last === last + 1;
}

/** Whether a word both names a field and gives its value, as the `a` of `P { a }` does. */
export function isShorthand({ file, first, last, head, enclosure }: Node): boolean {
  const { tokens, language: { profile } } = file;
  const isAlone = last === first + 1 && /^[{,]$/.test(tokens.text(first - 1)) &&
    /^[},]$/.test(tokens.text(last));
  if (!isAlone || tokens.text(enclosure) !== "{" || !tokens.isName(first)) return false;
  // Where fields have no labels, they go by position.
  if (profile.declarators || profile.typesFollow) return false;
  const braces = file.nodeAt(enclosure);
  if (profile.elements) return isExpression(braces) && braces.parent?.shape !== "statement";
  return braces.role !== "body" &&
    definitionsOf(file).some(({ name, role }) => name === head && role === "member");
}

/** The longest expression that starts at a token. */
export function expressionAt(file: ParsedFile, token: number): Node | undefined {
  let longest: Node | undefined;
  let node = token < file.tokens.count ? file.nodeAt(token) : undefined;
  for (; node?.first === token; node = node.parent) if (isExpression(node)) longest = node;
  return longest;
}

/** The nearest lists of statements inside a node, and bodies that are one bare statement. */
export function bodiesIn(node: Node): Node[] {
  return node.nearest(({ shape, role, parent }) =>
    shape === "statements" ? !isTag(parent) : shape === "statement" && role === "body"
  );
}

/** Whether a statement or item is an arm of a match: `A => b`, and no function literal. */
export function isArm(item: Node | undefined): boolean {
  const content = item?.shape === "statement" ? item.children[0] : item;
  return content?.operator === "=>" && !isExpression(content);
}

/** The same, or a branch that a label leads: `case 1:`, and the shell's `a) b;;`. */
export function isBranch(item: Node | undefined): boolean {
  if (!item || isArm(item)) return !!item;
  const { file: { tokens, language }, first, last, head } = item;
  const isLabel = language.words.labels.has(head) && language.keywords.has(head);
  return isLabel ||
    (language.terminators.has(";;") &&
      tokens.atoms(first, Math.min(last, first + LONGEST_LABEL)).some((at) =>
        tokens.text(at) === ")"
      ));
}

/** Whether an attribute lets the compiler leave a statement out: `#[cfg(test)] mod a {…}`. */
export function isConditional({ file: { tokens, language }, shape, first }: Node): boolean {
  for (let at = first; shape === "statement" && tokens.text(at) === "#"; at = tokens.skip(at + 1)) {
    const isAttribute = tokens.text(at + 1) === "[";
    if (isAttribute && language.words.conditionalStarts.has(tokens.text(at + 2))) return true;
  }
  return false;
}

/** Whether a token joins a member to its owner, or a name to its qualifier. */
export function isLink({ tokens, language }: ParsedFile, token: number): boolean {
  const text = tokens.text(token);
  return language.links.has(text) || language.words.qualifiers.has(text);
}
