import { type Definition, valueOf } from "../../syntax/names/definitions.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { replace, tokenSpan } from "../../edit/changes.ts";
import { isInHeader } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Proposal, single } from "../../edit/pass.ts";

interface TokenRun {
  readonly file: ParsedFile;
  readonly first: number;
  readonly last: number;
}

const ENDS_TYPE = new Set([",", "=", "{", ";", "raise", "where"]);

/** Replaces a type with the least there is: `const struct S *p` → `int p`. */
export const minimalType: Pass = {
  name: "minimal-type",
  description: "replace a type with int, Unit or the like",
  *propose(document) {
    for (const node of document.nodes) {
      const { minimalTypes, declarators, values } = node.file.language.profile;
      if (!minimalTypes) continue;
      const definition = document.names.definedBy(node)?.[0];
      const types = declarators ? specifiers(definition) : annotations(document, node);
      if (node.isItem && isTypeArgument(document, node)) types.push(node);
      for (const type of types) {
        const returns = declarators
          ? definition?.role === "function"
          : type.file.tokens.texts[type.first - 1] === "->";
        for (const least of returns ? minimalTypes.slice(0, 2) : minimalTypes.slice(0, 1)) {
          yield* retype(document, type, least, "", []);
        }
        // An initializer may fit only the type that it was written for.
        const value = definition?.role === "variable" && valueOf(definition);
        if (!value || !values || value.last - value.first < 2) continue;
        const zero = replace(tokenSpan(node.file, value.first, value.last), values[0]);
        yield* retype(document, type, minimalTypes[0], "with value", [zero]);
      }
    }
  },
};

function* retype(
  document: Document,
  type: TokenRun,
  least: string,
  kind: string,
  more: Change[],
): Generator<Proposal> {
  const place = tokenSpan(type.file, type.first, type.last);
  const gain = more.reduce(
    (sum, { start, end }) => sum + end - start - 1,
    document.weight(type) - least.length,
  );
  if (gain > 0) {
    yield single(`${least} ${kind}`, 0.3, [place], gain, () => [replace(place, least), ...more]);
  }
}

/** What stands before the name in C, with and without its `*`s. */
function specifiers(definition: Definition | undefined): TokenRun[] {
  if (!definition || !/variable|member|function|^parameter|type$/.test(definition.role)) return [];
  const { node: { file }, token } = definition;
  const { texts } = file.tokens;
  let first = definition.node.first;
  while (texts[first] === "template") first = file.tokens.skip(first + 1);
  if (texts[first] === "typedef") first++;
  else if (definition.role === "type") return [];
  let last = token;
  while (texts[last - 1] === "*" || texts[last - 1] === "&") last--;
  if (first >= last || texts[last - 1] === "(") return [];
  return last < token
    ? [{ file, first, last }, { file, first, last: token }]
    : [{ file, first, last }];
}

/** What follows a `:` or `->` that lies directly in this node. */
function annotations(document: Document, node: Node): TokenRun[] {
  const { file, shape } = node;
  const { tokens } = file;
  const found: TokenRun[] = [];
  if (shape !== "chain" && shape !== "phrase") return found;
  for (const child of node.children) {
    const follows = child.before === "->" || (child.before === ":" && child.index > 0);
    if (!follows || !isInHeader(document, child)) continue;
    let last = child.first;
    while (last < node.last && !ENDS_TYPE.has(tokens.texts[last])) last = tokens.skip(last);
    if (last > child.first) found.push({ file, first: child.first, last });
  }
  return found;
}

function isTypeArgument(document: Document, item: Node): boolean {
  const { tokens, language } = item.file;
  const bracket = tokens.texts[item.enclosure];
  if (document.names.definedBy(item) || tokens.texts[item.enclosure - 1] === "template") {
    return false;
  }
  return bracket === "<" ||
    (bracket !== "{" && item.shape !== "statement" &&
      !(bracket === "[" && language.profile.declarators) &&
      item.operator !== ":" && isInHeader(document, item));
}
