// The types of blocks, bindings, branches and loops.

import type { Node } from "../tree/node.ts";
import { contentOf, type Context, expect, inner } from "./context.ts";
import { type Case, coversAll } from "./coverage.ts";
import { bind, bindUnknown } from "./patterns.ts";
import { NEVER, type Type, UNIT } from "./type.ts";

export function typeOfBlock(block: Node, outer: Context, expected?: Type): Type | undefined {
  const context = inner(outer);
  const { tokens, language: { definers, style, profile: { anyValue } } } = block.file;
  let type: Type | undefined = UNIT;
  let mayLeave = false;
  for (const statement of block.items) {
    const content = contentOf(statement);
    const isDropped = !!style.terminator && tokens.text(statement.last - 1) === style.terminator;
    const isItem = !content.role && content.shape !== "clauses" &&
      content.children.some(({ head }) => definers.has(head));
    // A function is checked on its own. Its name hides any other.
    if (isItem) {
      bindUnknown(content.children.find(({ role }) => role === "binder") ?? content, context);
    }
    const own = isItem
      ? UNIT
      : context.typeOf(content, context, isDropped ? undefined : statement.next ? UNIT : expected);
    mayLeave ||= own === NEVER || statement.text.endsWith(`${anyValue};`);
    type = !isDropped
      ? own
      : mayLeave
      ? NEVER
      : own || content.shape !== "clauses" && content.children[1]?.head !== "!"
      ? UNIT
      : undefined;
  }
  return type;
}

export function typeOfClauses(node: Node, context: Context, expected?: Type): Type | undefined {
  const { head, children, children: [, subject] } = node;
  const bodies = children.filter(({ role }) => role === "body");
  const { typeOf, facts, declarations: { truth } } = context;
  switch (head) {
    case "let":
    case "const":
      return subject ? typeOfBinding(subject, context, node.parent?.shape !== "statement") : UNIT;
    case "return":
      if (subject) typeOf(subject, context, context.result);
      else expect(context, UNIT, context.result);
      return NEVER;
    case "break":
    case "continue":
      if (!context.isInLoop) facts.fault("declaration", head);
      return NEVER;
    case "raise":
      return NEVER;
    case "guard":
      typeOf(subject, context, truth);
      typeOf(bodies[0], context);
      return UNIT;
    case "if": {
      const branch = inner(context);
      typeOf(subject, branch, truth);
      if (bodies.length > 1) {
        return joined(
          bodies.slice(0, 2),
          expected,
          (body, type) => typeOf(body, body === bodies[0] ? branch : context, type),
        );
      }
      typeOf(bodies[0], branch, UNIT);
      return UNIT;
    }
    case "match":
      return bodies.length === 1 ? typeOfMatch(subject, bodies[0], context, expected) : undefined;
    case "while":
    case "for":
    case "loop":
      return typeOfLoop(node, bodies, context);
  }
}

/** The type of branches, each of which must fit the first that is known. */
function joined(
  branches: readonly Node[],
  expected: Type | undefined,
  typeOf: (branch: Node, expected: Type | undefined) => Type | undefined,
): Type | undefined {
  let known = expected;
  const types = branches.map((branch) => {
    const type = typeOf(branch, known);
    if (type !== NEVER) known ??= type;
    return type;
  });
  return types.every((type) => type === NEVER) ? NEVER : known;
}

/** `a : T = b`. As a condition, it tells whether the pattern matches. */
function typeOfBinding(node: Node, context: Context, isCondition: boolean): Type {
  const { declarations, facts, typeOf } = context;
  const [{ pattern, type: declared, value }] = declarations.slotsOf([node], context);
  const { tokens } = node.file;
  const hasFallback = value?.shape === "clauses" && value.children[0].role === "expression";
  const type = typeOf(
    hasFallback ? value.children[0] : value,
    context,
    hasFallback ? undefined : declared,
  );
  if (!value) {
    const rest = tokens.texts.slice(node.last, node.statement?.parent?.last);
    const name = tokens.text(pattern.last - 1);
    const isAssigned = rest.some((text, at) => text === name && rest[at + 1] === "=");
    const isSpare = node.operator === ":" && !rest.includes(name);
    if (declarations.rules.isExplicit || pattern.shape === "group" || !isAssigned && !isSpare) {
      facts.fault("declaration", name);
    }
  }
  bind(pattern, declared ?? (type === NEVER || hasFallback ? undefined : type), context, !!value);
  return isCondition ? declarations.truth : UNIT;
}

function typeOfMatch(
  subject: Node,
  body: Node,
  context: Context,
  expected?: Type,
): Type | undefined {
  const { typeOf, facts, declarations: { truth } } = context;
  const given = typeOf(subject, context);
  const arms = body.items.map(contentOf);
  if (arms.some(({ operator }) => operator !== "=>")) return facts.fault("match", "arm");
  const cases: Case[] = [];
  const type = joined(arms, expected, ({ children: [header, value, more] }, known) => {
    const arm = inner(context);
    const [pattern, guard] = header.operator === "if" ? header.children : [header];
    const matched = bind(pattern, given === NEVER ? undefined : given, arm);
    if (guard) typeOf(guard, arm, truth);
    else cases.push(matched);
    return more ? undefined : typeOf(value, arm, known);
  });
  if (!coversAll(cases)) facts.fault("match", "");
  return type;
}

/** Declares the `a` of `for a in b`, or of `for a = b; …`. */
function bindLoop(header: Node, range: Type | undefined, context: Context): void {
  bindUnknown(header, context);
  if (header.role === "binder" && range?.sort === "library" && range.parts.length === 1) {
    bind(header, range.parts[0], context);
  }
  const start = header.shape === "statements" ? contentOf(header.children[0]) : header;
  for (
    const { operator, children: [name, value] } of start.shape === "commas"
      ? start.children
      : [start]
  ) {
    if (operator === "=") bind(name, context.typeOf(value, context), context);
  }
}

function typeOfLoop(node: Node, bodies: readonly Node[], outer: Context): Type | undefined {
  const { head, children, children: [, subject] } = node;
  const context = inner(outer, { isInLoop: true });
  const source = children.find(({ before }) => before === "in");
  if (head === "while") outer.typeOf(subject, context, outer.declarations.truth);
  const range = outer.typeOf(source, outer);
  if (range?.sort === "number" || range?.name === "()") {
    outer.facts.fault("type", `${range.name} in`);
  }
  if (head === "for" && subject) bindLoop(subject, range, context);
  const [body] = bodies;
  if (body && contentOf(body.items[0] ?? body).operator !== "=>") outer.typeOf(body, context, UNIT);
  // Any other loop may give the value of a `break`.
  const canBreak = node.file.tokens.texts.slice(node.first, node.last).includes("break");
  return (source || head === "while") && bodies.length === 1 && !canBreak ? UNIT : undefined;
}
