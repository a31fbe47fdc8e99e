import { listAfter } from "../../edit/calls.ts";
import { cutItems, cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate } from "../../edit/eliminate.ts";
import { initializerOf } from "../../edit/meanings.ts";
import type { Change, Edit, Proposal } from "../../edit/pass.ts";
import { groupAt, type Site, sizeOf, spanOf, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { bindingOf, childrenOf, putLines } from "../../edit/substitution.ts";
import { nameKey, sitesOf, spellings, useSpan } from "../../edit/uses.ts";
import { bodyOf, type Definition } from "../../syntax/names/definitions.ts";
import type { DefinedName } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isMember } from "../../syntax/terms/bindings.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Takes one wrapper off a value, both where it is put on and wherever it is taken off: an array, a
 * pointer, a payload, or a record. `int a[2]; a[1];` → `int a; a;`, `f({a: 1}) … x.a` → `f(1) … x`.
 */
export const stripWrappers: Edit = {
  *propose(document) {
    for (const name of document.definedNames) {
      yield* levels(document, name);
      yield* loneField(document, name);
      yield* separateFields(document, name);
    }
    for (const [first, ...others] of spellings(document.names).values()) {
      const mayBeVariant = first?.name.definitions.every(({ role }) => role === "member");
      if (!first || !others.length || !mayBeVariant) continue;
      const cuts = [first, ...others].flatMap(payload);
      if (cuts.length > others.length) yield together("payload", [first], cuts);
    }
    for (const [field, records] of Map.groupBy(document.nodes.filter(hasOneItem), fieldOf)) {
      const cuts = field && records[0] ? cutAccesses(records[0].file, field) : [];
      if (cuts.length) {
        yield together("field", records.slice(0, 1), [...cuts, ...records.flatMap(unwrapped)]);
      }
    }
  },
};

/** Takes a subscript or a `*` from every mention of a name that is defined with one, or as `[a]`. */
function* levels(document: Document, name: DefinedName): Generator<Proposal> {
  const [definition] = name.definitions;
  if (definition.role === "function") return;
  const own = { file: definition.node.file, token: definition.token };
  const literal = literalOf(definition);
  const [element, second] = literal?.items ?? [];
  const unlisted = literal && element && !second ? keepOnly(literal, element) : [];
  for (const [kind, strip] of Object.entries({ subscript, pointer })) {
    const more = strip === subscript ? unlisted : [];
    const cuts = strip(own).length || more.length ? sitesOf(name).flatMap(strip) : [];
    if (cuts.length > Number(!more.length)) {
      yield together(kind, nameKey(document, name), [...cuts, ...more]);
    }
  }
}

function subscript({ file, token }: Site): Change[] {
  const group = groupAt(file, token + 1, "[");
  return group ? [cutTokens(file, group.first, group.last)] : [];
}

/** A `*` that multiplies belongs to its chain, and has no node of its own. */
function pointer({ file, token }: Site): Change[] {
  const isPointer = file.tokens.text(token - 1) === "*" && file.nodeAt(token - 1).shape !== "chain";
  return isPointer ? [cutTokens(file, token - 1, token)] : [];
}

/** The words that follow one on its line: the `of int` of `A of int`, and the `n` of `A n`. */
function payload({ file, token }: Site): Change[] {
  const next = token + 1;
  const run = file.nodeAt(token).closest(({ last }) => last > next);
  const isPayload = file.tokens.kinds[next] === Kind.word && !file.tokens.startsLine[next];
  return run && isPayload ? [cutTokens(file, next, run.last)] : [];
}

/** The brackets that are all of a variable's value. */
function literalOf(definition: Definition): Node | undefined {
  const value = definition.role === "variable" && initializerOf(definition);
  return value && value.file.tokens.partner(value.first) === value.last - 1
    ? value.file.nodeAt(value.first)
    : undefined;
}

function hasOneItem({ shape, head, items }: Node): boolean {
  return shape === "group" && head === "{" && items.length === 1;
}

/** The name of the one field that a literal sets, or that a type with no name declares. */
function fieldOf({ items: [item], file: { tokens, language }, before }: Node): string | undefined {
  if (!item || language.definers.get(before ?? "") !== "type") return item && pairOf(item)?.key;
  return item.nearest(({ role }) => role === "binder")[0]?.text ??
    tokens.text(tokens.atoms(item.first, item.last).findLast((at) => tokens.isName(at)) ?? -1);
}

/** `{a: 1}` → `1`, and `struct { T a; }` → `T`. */
function unwrapped(record: Node): Change[] {
  const { file, first, last, items: [item = record] } = record;
  const value = pairOf(item)?.value;
  if (value) return keepOnly(record, spanOf(value));
  const name = file.tokens.texts.indexOf(fieldOf(record) ?? "", item.first);
  return keepOnly(tokenSpan(file, first - 1, last), tokenSpan(file, item.first, name));
}

/** Cuts every `.field` and `["field"]`. Through a pointer, `p->field` becomes `p[0]`. */
function cutAccesses(file: ParsedFile, field: string): Change[] {
  const { tokens } = file;
  return tokens.texts.flatMap((text, token) => {
    const isIndirect = tokens.text(token - 1) === "->" && file.language.profile.declarators;
    if (text === field && isMember(file, token)) {
      return replace(tokenSpan(file, token - 1, token + 1), isIndirect ? "[0]" : "");
    }
    const key = text === "[" && file.tokens.endsOperand(token - 1)
      ? groupAt(file, token, "[")
      : undefined;
    return key?.text.replace(/[[\]"':]/g, "") === field ? cutTokens(file, token, key.last) : [];
  });
}

/**
 * Replaces a type that has one field with that field's type: `struct S { T f; } s; s.f` → `T s;
 * s`.
 */
function* loneField(document: Document, name: DefinedName): Generator<Proposal> {
  const { names, files } = document;
  const [type] = name.definitions;
  const [field, second] = childrenOf(names, type);
  const inner = type.role === "type" && field?.role === "member" && !second && typeOf(field);
  const body = bodyOf(type);
  if (!inner || body?.shape !== "group") return;
  const own = tokenSpan(body.file, type.token - 1, body.last);
  const isLiteral = (node: Node) =>
    node !== body && hasOneItem(node) && fieldOf(node) === field.name;
  yield eliminate(document, name, {
    kind: "field type",
    gain: sizeOf(own),
    definitions: () => [
      // In `struct S {…} s;` the statement goes on to define something else.
      ...names.definedBy(type.node)?.length === 1 ? cutItems([type.node]) : [replace(own, inner)],
      ...files.flatMap((file) => cutAccesses(file, field.name)),
      ...files.flatMap(({ nodes }) => nodes.filter(isLiteral)).flatMap(unwrapped),
    ],
    use: (use) =>
      replace(useSpan(use, false), listAfter(use, "{")?.items.some(pairOf) ? "" : inner),
  });
}

/** Makes variables of an object's fields: `o = {a: 1, b: 2} … o.b` → `a = 1; b = 2 … b`. */
function* separateFields(document: Document, name: DefinedName): Generator<Proposal> {
  const [{ node }] = name.definitions;
  const pairs = literalOf(name.definitions[0])?.items.flatMap((item) => pairOf(item) ?? []) ?? [];
  const lines = pairs.flatMap(({ key, value }) => bindingOf(node.file, key, textOf(value)) ?? []);
  const isField = ({ file, token }: Site) =>
    pairs.some(({ key }) => key === file.tokens.text(token + 2));
  if (lines.length < 2 || !name.uses.every(isField)) return;
  yield eliminate(document, name, {
    kind: "separate fields",
    gain: (name.uses.length + 1) * (name.text.length + 1),
    definitions: () => [putLines(node, lines.join("\n"))],
    use: ({ file, token }) => cutTokens(file, token, token + 2),
  });
}
