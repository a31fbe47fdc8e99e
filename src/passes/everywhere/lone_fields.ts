import { callAt, listAfter } from "../../edit/calls.ts";
import { cutItems, cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { groupAt, sizeOf, spanOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { isLink, isShorthand } from "../../edit/roles.ts";
import { childrenOf } from "../../edit/substitution.ts";
import {
  cutQualifier,
  nameKey,
  nameSpan,
  occurrencesIn,
  ownTypesIn,
  useSpan,
} from "../../edit/uses.ts";
import { bodyOf, type Definition } from "../../syntax/names/definitions.ts";
import {
  type DefinedName,
  isInside,
  type Names,
  type Occurrence,
} from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { isMember } from "../../syntax/terms/bindings.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import { namesReceiver, type Routine, routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Replaces a record of one field with that field, wherever it is declared, made or read:
 * `struct S { T f; } s; s.f` → `T s; s`, `f({a: 1}) … x.a` → `f(1) … x`.
 */
export const loneFields: Edit = {
  *propose(document) {
    for (const name of document.definedNames) yield* withoutType(document, name);
    const untyped = document.nodes.filter((node) =>
      hasOneItem(node) && !node.file.tokens.isName(node.first - 1)
    );
    for (const [field, records] of Map.groupBy(untyped, fieldOf)) {
      const cuts = field && records[0] ? cutAccesses(records[0].file, field) : [];
      if (cuts.length) {
        yield together("field", records.slice(0, 1), [...cuts, ...records.flatMap(unwrapped)]);
      }
    }
  },
};

function* withoutType(document: Document, name: DefinedName): Generator<Proposal> {
  const { names, files } = document;
  const type = name.definitions.find(({ role }) => role === "type");
  const field = type && loneFieldOf(names, type);
  if (!field) return;
  const own = tokenSpan(type.node.file, type.token - 1, field.list.last);
  const extensions = name.definitions.filter(({ role }) => role === "extension");
  const isLiteral = (node: Node) =>
    node !== field.list && hasOneItem(node) && fieldOf(node) === field.name;
  const forUse = (use: Occurrence): Change[] => {
    const list = listAfter(use, field.list.head);
    const isMade = !!list && (list.head === "(" || isLiteral(list));
    const qualifier = cutQualifier(use);
    return qualifier.length ? qualifier : [replace(useSpan(use, false), isMade ? "" : field.type)];
  };
  yield single("field type", nameKey(document, name), sizeOf(own), () => [
    // In `struct S {…} s;` the statement goes on to define something else.
    ...names.definedBy(type.node)?.length === 1
      ? cutItems([type.node])
      : [replace(own, field.type)],
    ...files.flatMap((file) => cutAccesses(file, field.name)),
    ...files.flatMap(({ nodes }) => nodes.filter(isLiteral)).flatMap(unwrapped),
    ...name.uses.filter((use) => !isInside(use, type.node)).flatMap(forUse),
    ...extensions.flatMap(({ node }) => ownTypesIn(names, node)).flatMap(forUse),
    ...extensions.flatMap((extension) => extending(names, extension, field.type)),
  ]);
}

/** The field of `struct S(T)` goes by its position. */
function loneFieldOf(
  names: Names,
  type: Definition,
): { name: string; type: string; list: Node } | undefined {
  const list = bodyOf(type) ?? groupAt(type.node.file, type.token + 1, "(");
  // A constructor has nothing to do but set that field.
  const isConstructor = ({ head, first, file }: Node): boolean =>
    head === type.name && file.tokens.text(first + 1) === "(";
  const [item, second] = list?.shape === "group"
    ? list.items.filter((each) => !isConstructor(each))
    : [];
  if (!list || !item || second) return undefined;
  if (item.role === "type") return { name: "0", type: item.text, list };
  const [field] = names.definedBy(item) ?? [];
  const inner = field?.role === "member" && typeOf(field);
  return inner ? { name: field.name, type: inner, list } : undefined;
}

/** A trait is now that of the field's type. That type is not ours to extend, so methods become functions. */
function extending(names: Names, extension: Definition, type: string): Change[] {
  const { node, token, node: { file } } = extension;
  const block = blockOf(extension);
  if (token > node.first + 1) return [replace(nameSpan(extension), type)];
  const methods = childrenOf(names, extension).flatMap((own) =>
    routinesOf(file).get(own.node) ?? []
  );
  return [
    ...block ? keepOnly(node, block) : cutItems([node]),
    ...methods.filter(namesReceiver).flatMap((method) => asFunction(names, method, type)),
  ];
}

/** `fn f(&self, b: U) … a.f(b)` → `fn f(s: &T, b: U) … f(&a, b)`. */
function asFunction(
  names: Names,
  { definition, name, parameters: [self], body }: Routine,
  type: string,
): Change[] {
  if (!self) return [];
  const { file } = self;
  const word = file.tokens.text(self.last - 1);
  const [marks, short] = [self.text.slice(0, -word.length), `${word[0]}_`];
  const borrow = marks.includes("&") ? marks : "";
  // Of two calls that start together, the outer one comes later.
  const calls = names.of(definition).uses.toReversed().flatMap((use): Change[] => {
    const { file, token } = use;
    const { receiver, values } = callAt(use);
    if (!receiver || !file.language.links.has(file.tokens.text(token - 1))) return [];
    return [
      replace(
        point(file, spanOf(receiver).start),
        `${name}(${isReference(file, token - 2) ? "" : borrow}`,
      ),
      replace(tokenSpan(file, token - 1, token + 2), values.length ? "," : ""),
    ];
  });
  return [
    replace(self, `${borrow ? "" : marks}${short}:${borrow}${type}`),
    ...calls,
    ...occurrencesIn(names, body).filter((use) => use.name.text === word).map((use) =>
      replace(use, short)
    ),
  ];
}

/** Whether a word is a parameter whose `&` a field access sees through, and other uses do not. */
function isReference(file: ParsedFile, token: number): boolean {
  const { tokens, language } = file;
  if (language.profile.declarators || isLink(file, token - 1)) return false;
  return !!routineAt(file, token)?.parameters.some(({ first, last }) => {
    const texts = tokens.texts.slice(first, last);
    return texts.includes("&") && texts.includes(tokens.text(token));
  });
}

function hasOneItem({ shape, head, items }: Node): boolean {
  return shape === "group" && head === "{" && items.length === 1;
}

/** The name of the one field that a literal sets, or that a type with no name declares. */
function fieldOf({ items: [item], file: { tokens, language }, before }: Node): string | undefined {
  if (!item || isShorthand(item)) return item?.head;
  if (language.definers.get(before ?? "") !== "type") return pairOf(item)?.key;
  return item.nearest(({ role }) => role === "binder")[0]?.text ??
    tokens.text(tokens.atoms(item.first, item.last).findLast((at) => tokens.isName(at)) ?? -1);
}

/** `{a: 1}` → `1`, and `struct { T a; }` → `T`. */
function unwrapped(record: Node): Change[] {
  const { file, first, last, items: [item = record] } = record;
  const value = isShorthand(item) ? item : pairOf(item)?.value;
  if (value) return keepOnly(record, spanOf(value));
  const name = file.tokens.texts.indexOf(fieldOf(record) ?? "", item.first);
  return keepOnly(tokenSpan(file, first - 1, last), tokenSpan(file, item.first, name));
}

/** Cuts every `.field` and `["field"]`. What was reached through a pointer or a reference still is. */
function cutAccesses(file: ParsedFile, field: string): Change[] {
  const { tokens } = file;
  return tokens.texts.flatMap((text, token) => {
    const isIndirect = tokens.text(token - 1) === "->" && file.language.profile.declarators;
    if (text === field && isMember(file, token)) {
      const access = tokenSpan(file, token - 1, token + 1);
      if (!isReference(file, token - 2)) return replace(access, isIndirect ? "[0]" : "");
      return [replace(point(file, tokens.start(token - 2)), "(*"), replace(access, ")")];
    }
    const key = text === "[" && file.tokens.endsOperand(token - 1)
      ? groupAt(file, token, "[")
      : undefined;
    return key?.text.replace(/[[\]"':]/g, "") === field ? cutTokens(file, token, key.last) : [];
  });
}
