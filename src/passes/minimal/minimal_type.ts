import { bytesSaved, cutItems, replace } from "../../edit/changes.ts";
import { isInHeader } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf, initializerOf } from "../../edit/meanings.ts";
import { type Pass, type Proposal, single } from "../../edit/pass.ts";
import { spanOf, type TokenRun } from "../../edit/places.ts";
import { replacement } from "../../edit/proposals.ts";
import { type Definition, valueOf } from "../../syntax/names/definitions.ts";
import type { Role } from "../../syntax/profile.ts";
import { isForm, isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const ENDS_TYPE = new Set([",", "=", "{", ";"]);
const TYPED_ROLES: readonly Role[] = ["variable", "member", "function", "parameter", "type"];

/** Replaces a type with the least there is: `const struct S *p` → `int p`. */
export const minimalType: Pass = {
  name: "minimal-type",
  description: "replace a type with int, Unit or the like",
  discards: true,
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const { minimalTypes, declarators } = node.file.language.profile;
      if (!minimalTypes) continue;
      const definition = document.names.definedBy(node)?.[0];
      for (const type of typesIn(document, node, definition)) {
        const returns = declarators
          ? definition?.role === "function"
          : node.file.tokens.text(type.first - 1) === "->";
        // The second least type, such as `void`, is for results only.
        for (const least of minimalTypes.slice(0, returns ? 2 : 1)) {
          if (document.weight(type) <= least.length) continue;
          yield replacement(document, `${least} `, 0.3, type, least);
        }
        if (definition?.role === "variable") yield* withValue(document, type, definition);
        if (returns) yield* withoutResult(document, type);
      }
    }
  },
};

function typesIn(document: Document, node: Node, definition: Definition | undefined): TokenRun[] {
  if (isForm(node) || isMarkup(node)) return afterName(definition);
  const { profile: { declarators, isSketch }, types: known } = node.file.language;
  // A sketch does not know where types stand, but it knows some by name.
  if (isSketch && node.shape === "token" && known.has(node.head)) return [node];
  const aliased = definition?.role === "type" && valueOf(definition);
  if (aliased) return [{ file: node.file, ...aliased }];
  const types = declarators ? specifiers(definition) : annotations(document, node);
  return node.isItem && isTypeArgument(document, node) ? [...types, node] : types;
}

/** In a form or a tag, the rest of a declaration: `(declare-const a T)`, `<!ELEMENT a T>`. */
function afterName(definition: Definition | undefined): TokenRun[] {
  if (definition?.role !== "variable" && definition?.role !== "type") return [];
  const { node: { file, last }, token } = definition;
  return token + 2 < last ? [{ file, first: token + 1, last: last - 1 }] : [];
}

/** An initializer may fit only the type that it was written for: `S a = {1}` → `int a = 0`. */
function* withValue(document: Document, type: TokenRun, variable: Definition): Generator<Proposal> {
  const { minimalTypes: [least] = [], values: [zero] = [] } = type.file.language.profile;
  const value = initializerOf(variable);
  if (!least || !zero || !value || value.last - value.first < 2) return;
  const [place, zeroed] = [spanOf(type), replace(spanOf(value), zero)];
  const gain = document.weight(type) - least.length + bytesSaved([zeroed]);
  if (gain <= 0) return;
  yield single(`${least} with value`, 0.3, [place], gain, () => [replace(place, least), zeroed]);
}

/** A result cannot go without its type: `int f() { g(); return 0; }` → `void f() { g(); }`. */
function* withoutResult(document: Document, type: TokenRun): Generator<Proposal> {
  const { file, file: { language } } = type;
  const nothing = language.profile.minimalTypes?.[1];
  const definition = document.names.definedBy(file.statementAt(type.first))?.[0];
  const end = definition?.role === "function" ? blockOf(definition)?.children.at(-1) : undefined;
  const place = spanOf(type);
  if (!nothing || !end?.index || file.text.slice(place.start, place.end) === nothing) return;
  if (language.profile.declarators && !language.words.returns.has(end.head)) return;
  const gain = document.weight(type) - nothing.length + document.weight(end);
  yield single("no result", 0.25, [place, end], gain, () => [
    replace(place, nothing),
    ...cutItems([end]),
  ]);
}

/** What stands before a declared name, with and without its `*`s. */
function specifiers(definition: Definition | undefined): TokenRun[] {
  if (!definition || !TYPED_ROLES.includes(definition.role)) return [];
  const { node: { file }, token } = definition;
  const { tokens, language: { words } } = file;
  let first = definition.node.first;
  while (words.generics.has(tokens.text(first))) first = tokens.skip(first + 1);
  if (words.aliasers.has(tokens.text(first))) first++;
  else if (definition.role === "type") return [];
  let last = token;
  while (/^[*&]$/.test(tokens.text(last - 1))) last--;
  if (first >= last || tokens.text(last - 1) === "(") return [];
  return [...new Set([last, token])].map((last) => ({ file, first, last }));
}

/** What follows a `:` or `->` that lies directly in this node. */
function annotations(document: Document, node: Node): TokenRun[] {
  const { file, shape } = node;
  const { tokens, language } = file;
  const endsType = (text: string) => ENDS_TYPE.has(text) || language.words.typeEnders.has(text);
  const found: TokenRun[] = [];
  if (shape !== "chain" && shape !== "phrase") return found;
  for (const child of node.children) {
    const follows = child.before === "->" || (child.before === ":" && child.index > 0);
    if (!follows || !isInHeader(document, child)) continue;
    let last = child.first;
    while (last < node.last && !endsType(tokens.text(last))) last = tokens.skip(last);
    if (last > child.first) found.push({ file, first: child.first, last });
  }
  return found;
}

function isTypeArgument(document: Document, item: Node): boolean {
  const { tokens, language } = item.file;
  const bracket = tokens.text(item.enclosure);
  const isParameter = language.words.generics.has(tokens.text(item.enclosure - 1));
  if (isParameter || document.names.definedBy(item)) return false;
  return bracket === "<" ||
    (bracket !== "{" && item.shape !== "statement" &&
      !(bracket === "[" && language.profile.declarators) &&
      item.operator !== ":" && isInHeader(document, item));
}
