import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";
import { typeOfCall, typeOfField, typeOfRecord } from "./calls.ts";
import { contentOf, type Context, expect, inner, signatureAt } from "./context.ts";
import { leastOf } from "./least.ts";
import { typeOfMacro } from "./macros.ts";
import { bind } from "./patterns.ts";
import { typeOfBlock, typeOfClauses } from "./statements.ts";
import {
  functionOf,
  listOf,
  merged,
  NEVER,
  NUMBER,
  substituted,
  TEXT,
  tupleOf,
  type Type,
  unbound,
  UNIT,
} from "./type.ts";

/** Checks an expression, also against the type that is expected of it, and gives its type. */
export function typeOf(
  node: Node | undefined,
  context: Context,
  expected?: Type,
): Type | undefined {
  if (!node) return undefined;
  const type = ownType(contentOf(node), context, expected);
  expect(context, type, expected);
  const known = expected ?? type;
  if (known) context.facts.standIns.set(node, () => leastOf(known, context.declarations));
  return type;
}

function ownType(node: Node, context: Context, expected?: Type): Type | undefined {
  const { shape, head, first, last, file: { language: { profile: { anyValue } } } } = node;
  if (last - first <= 4 && (node.text === anyValue || node.text === "...")) return NEVER;
  if (shape === "clauses" || (shape === "token" && node.file.language.clauses.has(head))) {
    return typeOfClauses(node, context, expected);
  }
  if (shape === "token") return typeOfPath([node], context, expected);
  if (shape === "chain") return typeOfChain(node, context, expected);
  if (shape === "phrase") return typeOfPhrase(node, context, expected);
  return shape === "group" ? typeOfGroup(node, context, expected) : visit(node, context);
}

/** Checks the expressions in a construct of no known form. */
function visit(node: Node, context: Context): undefined {
  for (const part of node.nearest(({ role }) => role === "expression" || role === "body")) {
    typeOf(part, context);
  }
}

function typeOfPath(path: readonly Node[], context: Context, expected?: Type): Type | undefined {
  const [{ head, first, file: { tokens, language } }, link] = path;
  const kind = tokens.kinds[first];
  if (kind === Kind.number) return NUMBER;
  if (kind === Kind.string || kind === Kind.line) {
    return head.endsWith("'") && kind === Kind.string ? NUMBER : TEXT;
  }
  if (/^(true|false)$/.test(head)) return context.declarations.truth;
  const variable = link ? undefined : context.variables[head];
  if (variable) {
    context.facts.sound(`variable ${head}`);
    return variable.type;
  }
  if (!link && language.words.receivers.has(head)) return context.facts.fault("name", head);
  const signature = signatureAt(path, context, expected);
  if (!signature && !link) context.facts.form("name", `variable ${head}`, "");
  if (!signature) return undefined;
  if (signature.slots.some(({ isLabelled }) => isLabelled)) {
    if (signature.definition.role === "member") context.facts.fault("arity", head);
    return undefined;
  }
  const { definition: { role }, slots, result, generics } = signature;
  const isValue = role !== "function" && !slots.length;
  return substituted(
    isValue ? result : functionOf(slots.map(({ type }) => type), result),
    unbound(generics),
  );
}

function typeOfGroup(node: Node, context: Context, expected?: Type): Type | undefined {
  const { head, role, items, children: [content], file: { language } } = node;
  if (head === "{") {
    // Where a record needs no name, `{ a }` is one.
    const [only] = items.map(contentOf);
    const isLone = items.length === 1 && only.shape === "token" &&
      node.file.tokens.isName(only.first);
    const hasFields = only?.operator === ":" && only.children[0].shape === "token" &&
      only.children[1].shape !== "clauses";
    const isRecord = context.declarations.rules.isExplicit &&
      (hasFields || role === "expression" && (content?.shape !== "statements" || isLone));
    return isRecord
      ? typeOfRecord([], node, context, expected)
      : typeOfBlock(node, context, expected);
  }
  if (head === "[") {
    if (content?.shape === "statements" || content?.shape === "clauses") return listOf(undefined);
    let known = expected?.sort === "library" && expected.parts.length === 1
      ? expected.parts[0]
      : undefined;
    for (const item of items.filter(({ head }) => head !== "..")) {
      const type = typeOf(item, context, known);
      known = type === NEVER ? known : merged(known, type);
    }
    return listOf(known);
  }
  if (head !== "(") return visit(node, context);
  if (content?.operator === ":" && !content.role && language.profile.ofType) {
    const type = context.declarations.read(content.children[1], context);
    typeOf(content.children[0], context, type);
    return type;
  }
  if (content && content.shape !== "commas") return typeOf(content, context, expected);
  const parts = expected?.name === "()" ? expected.parts : [];
  return items.length ? tupleOf(items.map((item, at) => typeOf(item, context, parts[at]))) : UNIT;
}

function typeOfChain(node: Node, context: Context, expected?: Type): Type | undefined {
  const { children, children: [left, right], operator = "", file: { language: { words } } } = node;
  const { declarations, declarations: { truth } } = context;
  if (!right) return visit(node, context);
  if (operator === "=>") {
    return typeOfLambda(left.shape === "group" ? left.items : [left], right, context, expected);
  }
  if (node.isAssignment) {
    const type = typeOfTarget(left, context);
    typeOf(right, context, operator === "=" ? type : undefined);
    return UNIT;
  }
  if (words.patternOperators.has(operator)) {
    bind(right, typeOf(left, context), context);
    return truth;
  }
  if (words.typeOperators.has(operator)) {
    typeOf(left, context);
    return declarations.read(children.at(-1), context);
  }
  if (operator === "&&" || operator === "||") {
    for (const operand of children) typeOf(operand, context, truth);
    return truth;
  }
  const isComparison = /^([=!<>]=|[<>])$/.test(operator) && right.first === left.last + 1;
  if (!isComparison && !/^[-+*/%]$/.test(operator)) {
    // The steps of a pipe are calls that lack their first argument.
    return operator === "|>" ? void typeOf(left, context) : visit(node, context);
  }
  const type = typeOf(left, context);
  const isNumber = type?.sort === "number";
  const others = children.slice(1).map((operand) =>
    typeOf(
      operand,
      context,
      isNumber || (isComparison && type?.sort === "exact" && type !== NEVER) ? type : undefined,
    )
  );
  if (!isComparison && type === TEXT && others[0]?.sort === "number") {
    context.facts.fault("type", operator);
  }
  return isComparison ? truth : type === NUMBER ? others[0] : isNumber ? type : undefined;
}

function typeOfTarget(target: Node, context: Context): Type | undefined {
  if (context.variables[target.text]?.isFixed) context.facts.fault("declaration", target.text);
  const isField = target.children.length === 3 && target.children[1].head === ".";
  return isField ? typeOfField(target, context, true) : typeOf(target, context);
}

function typeOfLambda(
  parameters: readonly Node[],
  body: Node,
  outer: Context,
  expected?: Type,
): Type {
  const hints = expected?.name === "->" ? expected.parts : [];
  const result = hints.at(-1);
  const context = inner(outer, { result, loop: undefined });
  const types = outer.declarations.slotsOf(parameters, outer).map(({ pattern, type }, at) => {
    const own = type ?? hints.slice(0, -1)[at];
    bind(pattern, own, context);
    return own;
  });
  const type = typeOf(body, context, result);
  return functionOf(types, type === NEVER ? undefined : type);
}

function typeOfPhrase(node: Node, context: Context, expected?: Type): Type | undefined {
  const { children, children: [first, second], head, file: { tokens, language } } = node;
  const last = children[children.length - 1];
  const [opener] = language.profile.lambdaMarks ?? [];
  const header = first.shape === "phrase" && !first.role ? first.children : children.slice(0, -1);
  const parameters = header.find((part) =>
    language.definers.has(head)
      ? part.head === "("
      : !part.role && !!opener && part.head[0] === opener
  );
  if (parameters) {
    return typeOfLambda(
      parameters.shape === "group" ? parameters.items : [],
      last,
      context,
      expected,
    );
  }
  if (second.head === context.declarations.rules.macros?.mark && tokens.opens(last.first)) {
    return typeOfMacro(last, context, expected);
  }
  if (last.head === "{" && !last.role) {
    const path = first.shape === "phrase" ? first.children : children.slice(0, -1);
    return typeOfRecord(path, last, context, expected);
  }
  if (children.length === 2 && last.shape === "group" && !last.role) {
    if (last.head === "(") return typeOfCall(first, last, context, expected);
    const type = typeOf(first, context);
    if (type?.sort === "number" || type?.name === "()") {
      context.facts.fault("type", `${type.name} []`);
    }
    if (!last.items.length) context.facts.fault("syntax", "[]");
    visit(last, context);
    // A subscript of a list gives its item, unless that is a range.
    const isItem = type?.sort === "library" && type.parts.length === 1 && !/:|\.\./.test(last.text);
    return isItem && context.declarations.rules.isExplicit ? type.parts[0] : undefined;
  }
  if (second.head === "::") return typeOfPath(children, context, expected);
  if (children.length === 3 && second.head === ".") return typeOfField(node, context);
  if (children.length === 2 && last.head === "?" && language.words.postfixes.has("?")) {
    const type = typeOf(first, context);
    const isPlain = (each?: Type) =>
      each === TEXT || first.text === language.profile.anyValue || each?.sort === "number" ||
      each?.name === "()";
    const { file } = context.declarations;
    const isOwn = context.declarations.typeNamed(type?.name)?.node.file === file;
    if (isOwn || isPlain(type) || isPlain(context.result)) context.facts.fault("type", "?");
    return type?.sort === "exact" ? type.parts[0] : undefined;
  }
  if (last.role !== "expression" || first.role) return visit(node, context);
  const type = typeOf(last, context, head === "unsafe" ? expected : undefined);
  const lacksOperand = head === "unsafe"
    ? last.head !== "{"
    : head === "*" && type === NUMBER && last.shape === "token" && !tokens.isName(last.first) &&
      last.before === head;
  if (lacksOperand) context.facts.fault("type", head);
  return /^(&|-|!|unsafe)$/.test(head) ? type : undefined;
}
