// What a statement does when it runs, as far as its words tell.

import { ASSIGNMENT_LEVEL } from "../language.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "../tree/node.ts";

/** Tokens `first` up to `last` of a file. */
export interface Code {
  readonly file: ParsedFile;
  readonly first: number;
  readonly last: number;
}

const TESTS = /^(if|elif|elsif|unless|while|match|switch|case|guard)$/;
const MODIFIERS = /^(if|unless|while|until)$/;

function code(file: ParsedFile, first: number, last: number): Code | undefined {
  return first < last ? { file, first, last } : undefined;
}

/** The statement that holds a node. What lies in a loop's header or a subscript's braces is none. */
export function statementAround(node: Node): Node {
  const isInner = ({ parent, enclosure, file: { tokens, language } }: Node): boolean =>
    parent?.parent?.shape === "group" &&
    (/^[(<`]$/.test(tokens.text(enclosure)) ||
      language.words.sigils.has(tokens.text(enclosure - 1)));
  return node.closest((around) =>
    around.shape === "statement" && around.isItem && !isInner(around)
  ) ?? node;
}

/** What a statement returns, assigns or tests, or else the expression that it is. */
export function valueIn(statement: Node): Code | undefined {
  const { file, first, head, children: [content] } = statement;
  const { tokens, language } = file;
  if (!content) return undefined;
  if (content.shape === "clauses" && TESTS.test(head)) return conditionOf(content);
  const atoms = file.atoms(first, content.last);
  const modifier = language.profile.runtime?.hasBareCalls &&
    atoms.find((at) => at > first && MODIFIERS.test(tokens.text(at)) && !file.blocks.has(at));
  const last = modifier || content.last;
  const lead = atoms.find((at) => /^(:?=|=>|return)$/.test(tokens.text(at)) && at < last);
  if (lead !== undefined) return code(file, lead + 1, last);
  const updates = atoms.some((at) => language.precedence.get(tokens.text(at)) === ASSIGNMENT_LEVEL);
  const isClause = content.shape === "clauses" || tokens.text(first) === "delete";
  return updates || isClause ? undefined : code(file, first, last);
}

/** The condition or scrutinee of a conditional, without its parentheses. */
function conditionOf(clauses: Node): Node | undefined {
  const [header] = clauses.children;
  const parts = header?.shape === "clauses" ? header.children : clauses.children;
  const condition = TESTS.test(clauses.head) ? parts[1] : undefined;
  return condition?.shape === "group" ? condition.children[0] : condition;
}

/** Whether another statement can go before this one: it lies in a block, and is no arm or label. */
export function standsInBlock(
  { file: { tokens }, parent, first, last, enclosure, children }: Node,
): boolean {
  const around = parent?.role ? parent : parent?.parent;
  const isInBlock = parent?.shape === "statements" &&
    (!around || around.role === "body" || (around.head === "{" && around.role === "expression"));
  const isArm = children[0]?.operator === "=>" || /^[,:]$/.test(tokens.text(last - 1)) ||
    /^(case|default)$/.test(tokens.text(first));
  return isInBlock && !isArm && (tokens.startsLine[first] || first === enclosure + 1);
}

/** The `return`s that leave this code, and not just a function literal inside it. */
export function returnsIn({ file, first, last }: Code): number[] {
  const { tokens, language } = file;
  const isFunction = (at: number): boolean => language.definers.get(tokens.text(at)) === "function";
  const isLiteral = (node: Node): boolean => {
    const lead = node.before === ")" ? tokens.partner(node.first - 1) - 1 : node.first - 1;
    return isFunction(node.first) ||
      (node.head === "{" && (isFunction(lead) || /^(=>|->|\||\])$/.test(tokens.text(lead))));
  };
  const returns: number[] = [];
  for (let at = first; at < last; at++) {
    if (!language.words.returns.has(tokens.text(at))) continue;
    if ((file.nodeAt(at).closest(isLiteral)?.first ?? -1) < first) returns.push(at);
  }
  return returns;
}

/** Whether an expression follows a keyword such as `return`. */
export function hasOperand({ tokens, language }: ParsedFile, keyword: number): boolean {
  const next = tokens.text(keyword + 1);
  return !tokens.startsLine[keyword + 1] && !/^[;},]?$/.test(next) &&
    !language.blockWords.has(next);
}

/** Whether a statement at the top of a file is an import, a directive or a mode such as `"use strict"`. */
export function isSetting({ file: { language }, head, text }: Node, defines: boolean): boolean {
  if (language.words.importers.has(head) || /^["']use |^package\b/.test(text)) return true;
  if (text.startsWith("#!")) return !defines;
  return !!language.profile.runtime?.entry && !defines && !text.includes("{");
}

/** The body of a test that has no name in the program: `test "adds" {…}`. */
export function testBodyAround(node: Node): Node | undefined {
  const top = node.closest(({ parent }) => !parent?.parent);
  const body = top?.head === "test" ? node.file.nodeAt(top.last - 1) : undefined;
  return body?.contains(node) ? body : undefined;
}
