import { cutTokens, keepOnly } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate } from "../../edit/eliminate.ts";
import { initializerOf } from "../../edit/meanings.ts";
import type { Change, Edit, Proposal } from "../../edit/pass.ts";
import { groupAt, type Site, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { bindingOf, putLines } from "../../edit/substitution.ts";
import { nameKey, sitesOf, spellings } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import type { DefinedName } from "../../syntax/names/names.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Takes one wrapper off a value, both where it is put on and wherever it is taken off: an array, a
 * pointer, a payload, or an object. `int a[2]; a[1];` → `int a; a;`.
 */
export const stripWrappers: Edit = {
  *propose(document) {
    for (const name of document.definedNames) {
      yield* levels(document, name);
      yield* separateFields(document, name);
    }
    for (const [first, ...others] of spellings(document.names).values()) {
      const mayBeVariant = first?.name.definitions.every(({ role }) => role === "member");
      if (!first || !others.length || !mayBeVariant || first.file.language.profile.flow) continue;
      const cuts = [first, ...others].flatMap(payload);
      if (cuts.length > others.length) yield together("payload", [first], cuts);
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
