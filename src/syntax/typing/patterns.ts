import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";
import { type Context, expect, signatureAt } from "./context.ts";
import type { Case } from "./coverage.ts";
import type { Signature } from "./declarations.ts";
import { infer, NUMBER, substituted, TEXT, tupleOf, type Type, unbound } from "./type.ts";

/** Checks a pattern against the type of its value, and declares its names. Gives what it matches. */
export function bind(node: Node, type: Type | undefined, context: Context, isFixed = false): Case {
  const { shape, children, head, operator, file: { tokens, language } } = node;
  const { mutable = "mut", wildcard } = language.profile;
  if (shape === "chain") {
    const [first, ...others] = children.map((child) => bind(child, type, context));
    return operator === "|" && tokens.text(children[children.length - 1].first - 1) === "|"
      ? { choices: [first, ...others] }
      : first ?? others[0];
  }
  if (shape === "group" && head === "(") {
    if (children[0] && children[0].shape !== "commas") return bind(children[0], type, context);
    if (node.items.some(isRest)) return bindUnknown(node, context);
    expect(context, type, tupleOf(node.items.map(() => undefined)));
    const parts = node.items.map((item, at) => bind(item, type?.parts[at], context, isFixed));
    return { name: "()", parts, among: 1 };
  }
  const parts = (shape === "phrase" ? children : [node]).filter(({ head }) =>
    !/^(&|ref)$/.test(head) && head !== mutable && !language.words.labelMarks.has(head)
  );
  const [first, second] = parts;
  if (!first || first.head === wildcard) return undefined;
  if (
    !second &&
    (first.role === "binder" ||
      /^(?!true$|false$)[a-z]/.test(first.head) && tokens.kinds[first.first] === Kind.word)
  ) {
    context.variables[first.head] = { type, isFixed: isFixed && head !== mutable };
    return undefined;
  }
  const kind = tokens.kinds[first.first];
  if (!second && (kind === Kind.number || kind === Kind.string)) {
    expect(context, kind === Kind.number || first.head.endsWith("'") ? NUMBER : TEXT, type);
    return { name: first.head, parts: [], among: Infinity };
  }
  if (/^(true|false)$/.test(first.head)) {
    expect(context, context.declarations.truth, type);
    return { name: first.head, parts: [], among: 2 };
  }
  const list = /^[({]$/.test(parts[parts.length - 1].head) ? parts.pop() : undefined;
  const signature = parts.length
    ? signatureAt(parts, context, type)
    : context.declarations.find(type?.name ?? "", undefined);
  if (
    list && !parts.length && type && !signature && type.sort !== "library" && type.sort !== "opaque"
  ) {
    context.facts.fault("type", `{} ${type.name}`);
  }
  return signature && signature.definition.role !== "function"
    ? destructure(signature, list, type, context)
    : bindUnknown(node, context);
}

function destructure(
  { definition: { name, parent, role }, generics, slots, result }: Signature,
  list: Node | undefined,
  type: Type | undefined,
  context: Context,
): Case {
  const { facts, declarations } = context;
  const bindings = unbound(generics);
  expect(context, type, substituted(result, bindings));
  infer(result, type, bindings);
  const items = list?.items.filter((item) => !isRest(item)) ?? [];
  const isOpen = items.length < (list?.items.length ?? 0) ||
    (list?.head === "(" && list.text === "(_)");
  if (!isOpen && items.length !== slots.length) facts.fault("arity", name);
  const parts: Case[] = slots.map(() => undefined);
  for (const [index, item] of items.entries()) {
    const isPair = item.operator === ":" || item.operator === "=";
    const pattern = isPair ? item.children[1] : item;
    const label = isPair
      ? item.head
      : item.nearest(({ role }) => role === "binder")[0]?.head ?? item.head;
    const isNamed = list?.head === "{" || isPair || item.text.endsWith("~");
    const at = isNamed
      ? slots.findIndex((slot) => slot.name === label)
      : isOpen
      ? slots.length
      : index;
    if (at < 0) facts.fault("member", `${name}.${label}`);
    const matched = bind(pattern, substituted(slots[at]?.type, bindings), context);
    if (slots[at]) parts[at] = matched;
  }
  const among = role === "member" && parent ? declarations.childrenOf(parent, "member").length : 1;
  return { name, parts, among };
}

function isRest({ text }: Node): boolean {
  return text === "..";
}

/** Declares the names in a pattern of which nothing is known. It may match anything. */
export function bindUnknown(node: Node, { variables }: Context): undefined {
  for (
    const { head } of node.role === "binder"
      ? [node]
      : node.nearest(({ role }) => role === "binder")
  ) {
    variables[head] = { type: undefined };
  }
}
