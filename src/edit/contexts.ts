import { ASSIGNMENT_LEVEL } from "../syntax/language.ts";
import { holdsMembers, valueOf } from "../syntax/names/definitions.ts";
import { Kind } from "../syntax/scan/scanner.ts";
import { isForm } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { Document } from "./document.ts";
import { occurrencesIn } from "./uses.ts";

/** Whether a node lies directly in the body of a type, among its members. */
export function isInType({ names }: Document, node: Node): boolean {
  const statement = node.shape === "statement" ? node : node.statement;
  const owner = names.definedBy(statement?.statement)?.[0];
  return holdsMembers(owner) && (owner?.role !== "extension" || !!names.definedBy(statement));
}

/** Whether a node lies in the part of a definition that holds names and types, not values. */
export function isInHeader(document: Document, node: Node): boolean {
  const { style, clauses, profile } = node.file.language;
  const definition = document.names.definedBy(node.statement)?.[0];
  if (!definition) return !style.runsTypeBodies && isInType(document, node);
  const isConstructed = definition.role === "variable" && !!profile.declarators &&
    /^[({]$/.test(node.file.tokens.text(definition.token + 1));
  if (definition.role === "macro" || isConstructed || isForm(definition.node)) {
    return node.first <= definition.token + 1;
  }
  if (node.before === "=") return false;
  if (clauses.has(node.before ?? "") && node.first > definition.token) return false;
  return node.first < (valueOf(definition)?.first ?? Infinity);
}

/** Whether any expression could stand where this node does. */
export function isValue(document: Document, node: Node): boolean {
  const { parent, statement, file: { tokens, language }, shape } = node;
  if (!parent || shape === "statements" || shape === "statement" || node.isCloser) return false;
  if (shape === "commas" && !isApplication(node)) return false;
  if (parent.isSpacedList && isBareWord(document, node)) return false;
  const isInDirective = statement?.head === language.profile.directive &&
    !document.names.definedBy(statement);
  if (!language.style.hasExpressions || isInDirective) return false;
  if (shape === "token" && !isOperand(node)) return false;
  if (node.operator === "=" && language.definers.has(node.before ?? "")) return false;
  if (parent.shape === "phrase" || isInHeader(document, node)) return false;
  if (isForm(parent)) return parent.index > 0 && !!parent.statement;
  if (parent.shape === "statement") {
    // Where arrows lead bodies, a body is an expression, whatever its keywords.
    const isResult = language.arrows.size > 0 && !!statement?.statement && !parent.next &&
      !language.arms.has(node.head) && !node.children.some(({ head }) => language.arrows.has(head));
    return (shape !== "clauses" || isResult) && !document.names.definedBy(parent) &&
      node.operator !== ":";
  }
  if (parent.shape === "clauses") {
    return shape !== "group" || !(node.head === "{" || language.conditions.has(node.before ?? ""));
  }
  if (parent.shape === "chain") {
    const isKey = node.index === 0 && node.after === ":";
    const level = language.precedence.get(node.after ?? "") ?? Infinity;
    return !isKey && !(node.next && level <= ASSIGNMENT_LEVEL);
  }
  return node.operator !== ":" && tokens.text(node.enclosure) !== "<";
}

/** Whether a list is `f a b`, and neither the arguments in `f(a b)` nor the header of an arm. */
function isApplication({ isSpacedList, parent, file, head }: Node): boolean {
  return isSpacedList && !file.language.arms.has(head) &&
    !(parent?.shape === "group" && parent.parent?.shape === "phrase");
}

/** The head of a command, or a word in one that stands for nothing but itself. */
function isBareWord({ names }: Document, node: Node): boolean {
  if (node.index === 0 && node.parent && isApplication(node.parent)) return true;
  return node.last === node.first + 1 && node.file.tokens.kinds[node.first] === Kind.word &&
    !occurrencesIn(names, node).some(({ name }) => name.definitions.length);
}

function isOperand({ file: { tokens, language }, first, last, head }: Node): boolean {
  if (last > first + 1) return true;
  const kind = tokens.kinds[first];
  return kind === Kind.word
    ? tokens.isName(first) || language.words.constants.has(head)
    : kind !== Kind.symbol && kind !== Kind.attribute;
}
