import { cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { initializerOf } from "../../edit/meanings.ts";
import type { Change, Pass, Proposal } from "../../edit/pass.ts";
import { groupAt, type Site, spanOf, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { fill } from "../../syntax/runtime.ts";
import { endsOperand, isMember } from "../../syntax/terms/bindings.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Takes values out of the objects and lists that only carry them: `f({a: 1}) … x.a` → `f(1) … x`,
 * `o = {a: 1, b: 2} … o.b` → `a = 1; b = 2 … b`, `l = [v] … l[i]` → `l = v … l`.
 */
export const unwrapValue: Pass = {
  name: "unwrap-value",
  description: "replace an object with its fields, or a list of one with its element",
  stage: "fine",
  *propose(document) {
    for (const file of document.files.filter(({ language }) => language.profile.runtime)) {
      const groups = document.nodes.filter((node) => node.file === file && node.shape === "group");
      yield* loneFields(file, groups);
      yield* groups.flatMap(namelessType);
    }
    yield* variables(document);
  },
};

/** Every literal that has just one field loses its braces, and every use of that field goes. */
function* loneFields(file: ParsedFile, groups: readonly Node[]): Generator<Proposal> {
  const literals = groups.flatMap((group) => {
    const [item, second] = group.head === "{" ? group.items : [];
    const pair = item && !second ? pairOf(item) : undefined;
    return pair ? [{ group, ...pair }] : [];
  });
  for (const [key, own] of Map.groupBy(literals, ({ key }) => key)) {
    const accesses = accessesTo(file, key);
    const unwrapped = own.flatMap(({ group, value }) => keepOnly(group, spanOf(value)));
    if (accesses.length && own[0]) {
      yield together("field", 0.4, [own[0].group], [...unwrapped, ...accesses]);
    }
  }
}

/** Cuts every `.key` and `["key"]`. */
function accessesTo(file: ParsedFile, key: string): Change[] {
  const { tokens } = file;
  return tokens.texts.flatMap((text, token) => {
    if (text === key && isMember(file, token)) return cutTokens(file, token - 1, token + 1);
    const subscript = endsOperand(file, token - 1) ? groupAt(file, token, "[") : undefined;
    return subscript?.text.replace(/[[\]"':]/g, "") === key
      ? cutTokens(file, token, subscript.last)
      : [];
  });
}

/** `struct { T f; } s; s.f` → `T s; s`. */
function namelessType(body: Node): Proposal[] {
  const { file, file: { tokens, language }, items: [field, second] } = body;
  const isType = language.profile.declarators &&
    language.definers.get(body.before ?? "") === "type";
  const name = field && tokens.atoms(field.first, field.last).findLast((at) => tokens.isName(at));
  if (!isType || !field || second || !name) return [];
  const type = textOf(tokenSpan(file, field.first, name));
  const changes = [
    replace(tokenSpan(file, body.first - 1, body.last), type),
    ...accessesTo(file, tokens.text(name)),
  ];
  return [together("nameless", 0.4, [body], changes)];
}

function* variables(document: Document): Generator<Proposal> {
  for (const { name, definition, uses } of usedNames(document)) {
    const { node, node: { file } } = definition;
    const { runtime } = file.language.profile;
    const value = definition.role === "variable" && initializerOf(definition);
    if (!runtime || !value || file.tokens.partner(value.last - 1) < value.first) continue;
    const literal = file.nodeAt(value.last - 1);
    const [item, second] = literal.items;
    const pairs = literal.items.flatMap((each) => pairOf(each) ?? []);
    const step = ({ file, token }: Site): Node | undefined => groupAt(file, token + 1, "[");
    if (item && !second && !pairs.length && literal.first === value.first && uses.some(step)) {
      const cuts = uses.flatMap((use) => step(use) ?? []).map(({ file, first, last }) =>
        cutTokens(file, first, last)
      );
      yield together("element", 0.4, [literal], [...keepOnly(literal, item), ...cuts]);
    }
    const isField = ({ file, token }: Site): boolean =>
      pairs.some(({ key }) => key === file.tokens.text(token + 2));
    if (pairs.length < 2 || literal.head !== "{" || !uses.every(isField)) continue;
    const statements = pairs.map(({ key, value }) =>
      fill(runtime.bind, { name: key, value: textOf(spanOf(value)), type: "int", mutable: "" })
    );
    yield eliminate(document, name, {
      kind: "fields",
      chance: 0.4,
      gain: (uses.length + 1) * (name.text.length + 1),
      definitions: () => [replace(node, statements.join(file.newline + file.indentAt(node.start)))],
      use: ({ file, token }) => cutTokens(file, token, token + 2),
    });
  }
}
