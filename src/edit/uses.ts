import type { Definition } from "../syntax/names/definitions.ts";
import { ASSIGNMENT_LEVEL } from "../syntax/language.ts";
import { isInCode, type Name, type Occurrence } from "../syntax/names/names.ts";
import type { Node } from "../syntax/tree/node.ts";
import { cutItems, cutTokens, tokenSpan } from "./changes.ts";
import type { Document } from "./document.ts";
import { type Change, type Place, point } from "./pass.ts";

const LINKS = new Set([".", "->", "::"]);
const SIGILS = new Set(["$", "@", "%"]);

/** A use with its qualifiers and its sigil or `struct`, and with what follows it if `isWhole`. */
export function useSpan(use: Occurrence, isWhole: boolean): Place {
  if (!isInCode(use)) return use;
  const { file, token } = use;
  const { tokens, language } = file;
  const { texts, partners } = tokens;
  const node = file.nodeAt(token);
  const form = node.parent?.index === 0 ? node.parent.parent?.parent : undefined;
  if (language.profile.statements === "forms") return isWhole && form ? form : use;
  const limit = node.parent?.shape === "phrase" ? node.parent : node;
  let first = token;
  while (first - 2 >= limit.first && LINKS.has(texts[first - 1])) {
    first -= 2;
    while (partners[first] >= 0 && partners[first] < first) {
      first = Math.max(limit.first, partners[first] - 1);
    }
  }
  const prefix = texts[first - 1];
  const isTag = language.profile.declarators && language.definers.has(prefix) &&
    prefix !== "typedef";
  if (first > limit.first && (SIGILS.has(prefix) || isTag || (isWhole && prefix === "&"))) first--;
  let last = token + 1;
  while (isWhole && last < limit.last) {
    if (tokens.opens(last) && texts[last] !== "{") last = tokens.skip(last);
    else if (LINKS.has(texts[last]) && last + 1 < limit.last) last += 2;
    else break;
  }
  return tokenSpan(file, first, last);
}

/** The statement that assigns to this use, if one does. */
export function assignmentTo({ file, token }: Occurrence): Node | undefined {
  const node = file.nodeAt(token);
  const target = node.parent?.shape === "phrase" ? node.parent : node;
  const level = file.language.precedence.get(target.after ?? "");
  const assigns = level === ASSIGNMENT_LEVEL && target.parent?.shape === "chain";
  return assigns && target.parent!.parent?.shape === "statement" ? node.statement : undefined;
}

/** Deletes all the definitions of a name. Of `var a = 1, b = 2` only its own part goes. */
export function cutDefinitions({ names }: Document, name: Name): Change[] {
  const items: Node[] = [];
  const changes: Change[] = [];
  for (const { node, token } of name.definitions) {
    const part = node.file.nodeAt(token).closest((around) => around.isItem)!;
    if (names.definedBy(node)!.length === 1 || part === node) items.push(node);
    else if (part.index === 0 && part.first < token && part.next) {
      changes.push(cutTokens(node.file, token, part.next.first));
    } else items.push(part);
  }
  return [...changes, ...cutItems(items)];
}

export function definitionWeight(document: Document, name: Name): number {
  return name.definitions.reduce(
    (sum, { node }) => sum + document.weight(node) / document.names.definedBy(node)!.length,
    0,
  );
}

/** A key for proposals about a name. It changes with the first and last use, which reopens them. */
export function nameKey({ names }: Document, name: Name): Place[] {
  const uses = names.outsideUses(name);
  const own = nameSpan(name.definitions[0]);
  return uses.length ? [own, point(uses[0].file, uses[0].start), uses[uses.length - 1]] : [own];
}

export function nameSpan({ node, token }: Definition): Place {
  return tokenSpan(node.file, token, token + 1);
}
