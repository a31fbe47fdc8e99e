import { holdsMembers, valueOf } from "../syntax/names/definitions.ts";
import { ASSIGNMENT_LEVEL } from "../syntax/language.ts";
import type { Node } from "../syntax/tree/node.ts";
import { Kind } from "../syntax/scan/scanner.ts";
import type { Document } from "./document.ts";

/** Whether a node lies directly in the body of a type, among its members. */
export function isInType({ names }: Document, node: Node): boolean {
  const statement = node.shape === "statement" ? node : node.statement;
  const owner = names.definedBy(statement?.statement)?.[0];
  return holdsMembers(owner) && (owner?.role !== "extension" || !!names.definedBy(statement));
}

/** Whether a node lies in the part of a definition that holds names and types, not values. */
export function isInHeader(document: Document, node: Node): boolean {
  const { statements } = node.file.language.profile;
  const definition = document.names.definedBy(node.statement)?.[0];
  if (!definition) return statements !== "indentation" && isInType(document, node);
  if (definition.role === "macro" || statements === "forms") {
    return node.first <= definition.token + 1;
  }
  if (node.before === "=") return false;
  if (node.file.language.clauses.has(node.before ?? "") && node.first > definition.token) {
    return false;
  }
  return node.first < (valueOf(definition)?.first ?? Infinity);
}

/** Whether any expression could stand where this node does. */
export function isValue(document: Document, node: Node): boolean {
  const { parent, file, shape } = node;
  const { tokens, language } = file;
  if (!parent || shape === "statements" || shape === "statement" || shape === "commas") {
    return false;
  }
  if (
    language.profile.statements === "markup" ||
    node.statement?.head === language.profile.directive &&
      !document.names.definedBy(node.statement)
  ) return false;
  if (shape === "token" && !isOperand(node)) return false;
  if (node.operator === "=" && language.definers.has(node.before ?? "")) return false;
  if (parent.shape === "phrase" || isInHeader(document, node)) return false;
  if (parent.shape === "statement") {
    if (language.profile.statements === "forms") return parent.index > 0 && !!parent.statement;
    return shape !== "clauses" && !document.names.definedBy(parent) && node.operator !== ":";
  }
  if (parent.shape === "clauses") {
    return shape !== "group" || !(node.head === "{" || language.conditions.has(node.before!));
  }
  if (parent.shape === "chain") {
    const isKey = node.index === 0 && node.after === ":";
    const level = language.precedence.get(node.after ?? "") ?? Infinity;
    return !isKey && !(node.next && level <= ASSIGNMENT_LEVEL);
  }
  return node.operator !== ":" && tokens.texts[node.enclosure] !== "<";
}

function isOperand({ file, first, head }: Node): boolean {
  const kind = file.tokens.kinds[first];
  return kind === Kind.word
    ? file.tokens.isName(first) || /^(true|false|null|nil|none|this|self)$/i.test(head)
    : kind !== Kind.symbol && kind !== Kind.attribute;
}
