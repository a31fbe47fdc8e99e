// The types of blocks, bindings, branches and loops.

import type { Node } from "../tree/node.ts";
import { contentOf, type Context, expect, inner, type Loop } from "./context.ts";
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
      if (!context.loop) facts.fault("declaration", head);
      else if (subject?.head[0] !== "'" && !subject?.text.includes("~")) {
        checkJump(node, context.loop, context);
      }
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
      return typeOfLoop(node, bodies, context, expected);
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

/** `break a` gives a loop its result, and `continue a, b` gives its variables their next values. */
function checkJump({ head, children: [, subject] }: Node, loop: Loop, context: Context): void {
  const values = subject?.shape === "commas" ? subject.children : subject ? [subject] : [];
  const types = head === "break" ? [loop.result] : loop.state;
  if (values.length && values.length !== types.length) context.facts.fault("arity", head);
  values.forEach((value, at) => context.typeOf(value, context, types[at]));
}

/** Declares the variables of `for a = b, c = d; …`, and gives their types. */
function bindState(part: Node | undefined, context: Context): (Type | undefined)[] {
  const list = part && contentOf(part);
  return (list?.shape === "commas" ? list.children : list ? [list] : []).map((item) => {
    const [name, value] = item.children;
    if (item.operator !== "=") return context.facts.fault("syntax", "for");
    const type = context.typeOf(value, context);
    bind(name, type, context);
    return type;
  });
}

function typeOfLoop(
  node: Node,
  [body, ending]: readonly Node[],
  outer: Context,
  expected?: Type,
): Type | undefined {
  const { head, children, children: [, subject], file: { tokens } } = node;
  const { typeOf, facts, declarations: { truth } } = outer;
  if (!body) return facts.fault("syntax", head);
  const scope = inner(outer);
  const partsOf = (header?: Node) =>
    header?.shape === "statements" ? header.children : header && [header];
  const [source, start] = partsOf(children.find(({ before }) => before === "in")) ?? [];
  const range = typeOf(source, outer);
  if (range?.sort === "number" || range?.name === "()") facts.fault("type", `${range.name} in`);
  if (head === "while") typeOf(subject, scope, truth);
  const isCounted = head === "for" && !source && subject !== body;
  if (head === "for") bindUnknown(subject, scope);
  if (subject.role === "binder" && range?.sort === "library" && range.parts.length === 1) {
    bind(subject, range.parts[0], scope);
  }
  const [first = start, condition] = isCounted ? partsOf(subject) ?? [] : [];
  const isCut = condition && !condition.next && tokens.text(condition.last - 1) !== ";";
  if (isCut || isCounted && !condition && ending && subject.shape === "statements") {
    facts.fault("syntax", head);
  }
  const state = first?.head === ";" ? [] : bindState(first, scope);
  if (condition && condition.head !== ";") typeOf(condition, scope, truth);
  const result = ending
    ? typeOf(ending, inner(scope, { loop: { state, result: expected } }), expected)
    : expected;
  const loop = { state, result: result === NEVER ? expected : result };
  if (contentOf(body.items[0] ?? body).operator !== "=>") {
    typeOf(body, inner(scope, { loop }), UNIT);
  }
  if (ending) return loop.result;
  // Any other loop may give the value of a `break`.
  const canBreak = tokens.texts.slice(node.first, node.last).includes("break");
  return (source || condition || head === "while") && !canBreak ? UNIT : undefined;
}
