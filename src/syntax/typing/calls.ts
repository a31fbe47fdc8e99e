// The types of calls, members and record literals.

import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";
import { contentOf, type Context, expect, signatureAt } from "./context.ts";
import type { Signature } from "./declarations.ts";
import { type Bindings, infer, NEVER, NUMBER, substituted, type Type, unbound } from "./type.ts";

/** An argument or a field. */
interface Given {
  readonly label?: string;
  readonly value?: Node;
}

export function typeOfCall(
  callee: Node,
  list: Node,
  context: Context,
  expected?: Type,
): Type | undefined {
  const { declarations, facts, variables } = context;
  const given = list.items.map(argumentOf);
  const [receiver, link, member] = callee.children;
  const name = callee.file.tokens.text(callee.last - 1);
  const isMethod = callee.children.length === 3 && link.head !== "::" && member.shape === "token";
  if (isMethod) {
    const type = context.typeOf(receiver, context);
    const method = type && declarations.method(name, type.name);
    if (type && method?.definition.role === "function") {
      const result = apply(method, given, context, expected, { type });
      return link.head === "." ? result : type;
    }
    if (type && lacksMethod(type, name, context)) facts.fault("member", `.${name}`);
    // A literal has few methods, and text seldom has those of the file's own types.
    const isOdd = type === NUMBER || (type?.sort === "library" && isOwnMethod(name, context));
    if (isOdd) facts.form("call", `receiver of ${name}`, type.name);
    else facts.sound(`receiver of ${name}`);
  } else if (callee.shape === "token" ? !variables[name] : link?.head === "::") {
    const path = callee.shape === "token" ? [callee] : callee.children;
    const signature = signatureAt(path, context, expected);
    if (signature) return apply(signature, given, context, expected);
    if (callee.shape === "token") {
      facts.form("name", `variable ${name}`, "");
      if (declarations.signatures.get(name)?.every(isMethodOfType)) facts.fault("name", name);
    }
  } else {
    const type = context.typeOf(callee, context);
    if (type?.name === "->") {
      if (given.length !== type.parts.length - 1) facts.fault("arity", name);
      given.forEach(({ value }, at) => context.typeOf(value, context, type.parts.slice(0, -1)[at]));
      return type.parts.at(-1);
    }
    if (type?.sort === "number" || type?.name === "()") facts.fault("type", `${type.name} ->`);
  }
  if (!variables[name] && !declarations.signatures.has(name)) {
    const count = given.filter(({ label }) => !label).length;
    facts.form("arity", isMethod ? `.${name}` : callee.text, count);
  }
  for (const { value } of given) context.typeOf(value, context);
}

function isMethodOfType({ owner, definition }: Signature): boolean {
  return !!owner && definition.role === "function";
}

function isOwnMethod(name: string, { declarations }: Context): boolean {
  return !!declarations.signatures.get(name)?.every((each) =>
    isMethodOfType(each) && declarations.typeNamed(each.owner)?.node.file === declarations.file
  );
}

/** The methods of a type in this file are all in sight, but for those of traits. */
function lacksMethod(type: Type, name: string, { declarations }: Context): boolean {
  const own =
    declarations.signatures.get(name)?.filter(({ definition }) =>
      definition.node.file === declarations.file
    ) ?? [];
  const mayApply = own.map(({ owner, slots }) => owner ?? slots[0]?.type?.name)
    .some((owner) => owner === type.name || !declarations.typeNamed(owner));
  if (type === NEVER || mayApply) return !mayApply;
  return declarations.typeNamed(type.name)?.node.file === declarations.file ||
    type.name === "()" || (own.length > 0 && (type.sort === "number" || type.name === "->"));
}

function argumentOf(item: Node): Given {
  const { operator, children, head, first, last, file: { tokens, language: { words } } } = item;
  if (!words.labelMarks.size) return { value: item };
  // What `a? = b` passes is the option itself.
  if (operator === "=") {
    return { label: head, value: children[0].last === first + 1 ? children[1] : undefined };
  }
  return last === first + 2 && words.labelMarks.has(tokens.text(first + 1))
    ? { label: head }
    : { value: item };
}

/** Checks the arguments of a call, and gives its result. */
function apply(
  signature: Signature,
  given: readonly Given[],
  context: Context,
  expected: Type | undefined,
  receiver?: { type: Type },
): Type | undefined {
  const { definition: { name }, generics, slots, result } = signature;
  const bindings = unbound(generics);
  const waiting = slots.filter(({ isLabelled }) => !isLabelled);
  if (receiver) {
    if (!waiting.length) context.facts.fault("arity", name);
    infer(waiting.shift()?.type, receiver.type, bindings);
  }
  infer(result, expected, bindings);
  for (const { label, value } of given) {
    const slot = label ? slots.find((slot) => slot.name === label) : waiting.shift();
    if (!slot) context.facts.fault("arity", name);
    pass(value, slot?.type, bindings, context);
  }
  const isLeftOut = slots.some((slot) =>
    slot.isLabelled && !slot.isOptional && !given.some(({ label }) => label === slot.name)
  );
  if (waiting.length || isLeftOut) context.facts.fault("arity", name);
  return substituted(result, bindings);
}

function pass(
  value: Node | undefined,
  declared: Type | undefined,
  bindings: Bindings,
  context: Context,
): void {
  infer(declared, context.typeOf(value, context, substituted(declared, bindings)), bindings);
}

/** The type of `a.b`. */
export function typeOfField(node: Node, context: Context, isAssigned = false): Type | undefined {
  const { declarations, facts } = context;
  const [receiver, , { head: name, first, file }] = node.children;
  const type = context.typeOf(receiver, context);
  if (!type) return undefined;
  const position = file.tokens.kinds[first] === Kind.number ? Number(name) : undefined;
  if (position !== undefined && !Number.isInteger(position)) return undefined;
  if (type.name === "()" && position !== undefined && position < type.parts.length) {
    return type.parts[position];
  }
  const struct = declarations.find(type.name, undefined);
  const slot = position === undefined
    ? struct?.slots.find((slot) => slot.name === name)
    : struct?.slots[position];
  if (!struct || !slot) {
    const mayHaveIt = /^\w/.test(type.name) && /^(library|opaque)$/.test(type.sort);
    return mayHaveIt ? undefined : facts.fault("member", `${type.name}.${name}`);
  }
  const { mutable } = file.language.profile;
  if (isAssigned && mutable && slot.pattern.file.tokens.text(slot.pattern.last - 2) !== mutable) {
    facts.fault("declaration", name);
  }
  const bindings = unbound(struct.generics);
  infer(struct.result, type, bindings);
  return substituted(slot.type, bindings);
}

/** The type of `T { a: 1 }`. Without a path, the struct is the one expected, or with those fields. */
export function typeOfRecord(
  path: readonly Node[],
  list: Node,
  context: Context,
  expected?: Type,
): Type | undefined {
  const { declarations, facts } = context;
  const items = list.items.map(contentOf);
  const fields = items.filter(({ head }) => head !== "..");
  const hasFields = ({ slots, definition }: Signature): boolean =>
    definition.role === "type" && fields.length > 0 &&
    fields.every(({ head }) => slots.some(({ name }) => name === head));
  const isMap = fields.some(({ file, first }) => file.tokens.kinds[first] !== Kind.word);
  const struct = path.length
    ? signatureAt(path, context, expected)
    : isMap
    ? undefined
    : expected
    ? declarations.find(expected.name, undefined)
    : [...declarations.signatures.values()].flat().filter(hasFields)
      .sort((a, b) => a.slots.length - b.slots.length)[0];
  const bindings = unbound(struct?.generics ?? []);
  if (list.file.language.types.has(path.at(-1)?.head ?? "")) facts.fault("type", "{}");
  if (
    !struct && !path.length && !isMap && fields.length && (!expected || expected.sort !== "opaque")
  ) {
    facts.fault("member", `{${fields[0].head}}`);
  }
  for (const item of items) {
    const slot = struct?.slots.find(({ name }) => name === item.head);
    if (struct && !slot && item.head !== "..") {
      facts.fault("member", `${struct.definition.name}.${item.head}`);
    }
    pass(item.operator === ":" ? item.children[1] : item, slot?.type, bindings, context);
  }
  if (struct && items.length === fields.length && fields.length < struct.slots.length) {
    facts.fault("member", struct.definition.name);
  }
  const type = substituted(struct?.result, bindings);
  expect(context, type, expected);
  return type;
}
