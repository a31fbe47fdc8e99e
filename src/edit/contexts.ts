import { ASSIGNMENT_LEVEL } from "../syntax/language.ts";
import { holdsMembers, valueOf } from "../syntax/names/definitions.ts";
import { Kind } from "../syntax/scan/scanner.ts";
import { isForm } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { Document } from "./document.ts";

/** Whether a node lies directly in the body of a type, among its members. */
export function isInType({ names }: Document, node: Node): boolean {
  const statement = node.shape === "statement" ? node : node.statement;
  const owner = names.definedBy(statement?.statement)?.[0];
  return holdsMembers(owner) && (owner?.role !== "extension" || !!names.definedBy(statement));
}

/** Whether a node lies in the part of a definition that holds names and types, not values. */
export function isInHeader(document: Document, node: Node): boolean {
  const { style, clauses } = node.file.language;
  const definition = document.names.definedBy(node.statement)?.[0];
  if (!definition) return !style.runsTypeBodies && isInType(document, node);
  if (definition.role === "macro" || isForm(definition.node)) {
    return node.first <= definition.token + 1;
  }
  if (node.before === "=") return false;
  if (clauses.has(node.before ?? "") && node.first > definition.token) return false;
  return node.first < (valueOf(definition)?.first ?? Infinity);
}

/** Whether any expression could stand where this node does. */
export function isValue(document: Document, node: Node): boolean {
  const { parent, statement, file: { tokens, language }, shape } = node;
  if (!parent || shape === "statements" || shape === "statement" || shape === "commas") {
    return false;
  }
  const isInDirective = statement?.head === language.profile.directive &&
    !document.names.definedBy(statement);
  if (!language.style.hasExpressions || isInDirective) return false;
  if (shape === "token" && !isOperand(node)) return false;
  if (node.operator === "=" && language.definers.has(node.before ?? "")) return false;
  if (parent.shape === "phrase" || isInHeader(document, node)) return false;
  if (isForm(parent)) return parent.index > 0 && !!parent.statement;
  if (parent.shape === "statement") {
    return shape !== "clauses" && !document.names.definedBy(parent) && node.operator !== ":";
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

function isOperand({ file: { tokens, language }, first, head }: Node): boolean {
  const kind = tokens.kinds[first];
  return kind === Kind.word
    ? tokens.isName(first) || language.words.constants.has(head)
    : kind !== Kind.symbol && kind !== Kind.attribute;
}
