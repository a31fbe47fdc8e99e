import { firstIndex } from "../source/first_index.ts";
import { ASSIGNMENT_LEVEL } from "../syntax/language.ts";
import type { Definition } from "../syntax/names/definitions.ts";
import {
  type DefinedName,
  isInCode,
  type Name,
  type Names,
  type Occurrence,
} from "../syntax/names/names.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { isForm } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";
import { macroListAt } from "../syntax/typing/macro_rules.ts";
import { cutItems, cutTokens, replace, tokenSpan } from "./changes.ts";
import type { Document } from "./document.ts";
import { neighbours } from "./limits.ts";
import { type Change, point } from "./pass.ts";
import type { Place, Site, TokenRun } from "./places.ts";
import { isLink, isShorthand } from "./roles.ts";

const FEW_NAMES = 30;

const valueNames = new WeakMap<Names, Map<ParsedFile, Definition[]>>();
const byFile = new WeakMap<Names, Map<ParsedFile, Occurrence[]>>();

/** A use with its qualifiers and its sigil or `struct`, and with what follows it if `isWhole`. */
export function useSpan(use: Occurrence, isWhole: boolean): Place {
  if (!isInCode(use)) return withSigil(use);
  const { file, token } = use;
  const { tokens, language: { words, definers, profile } } = file;
  if (profile.flow) return use;
  const node = file.nodeAt(token);
  if (isForm(node.statement)) {
    const call = node.parent?.index === 0 ? node.parent.parent?.parent : undefined;
    return isWhole && call ? call : use;
  }
  const limit = phraseAround(node);
  let first = node.first;
  while (first - 2 >= limit.first && isLink(file, first - 1)) {
    first -= 2;
    while (tokens.partner(first) >= 0 && tokens.partner(first) < first) {
      first = Math.max(limit.first, tokens.partner(first) - 1);
    }
  }
  const prefix = tokens.text(first - 1);
  const isTag = profile.declarators && definers.has(prefix) && !words.aliasers.has(prefix);
  const takesPrefix = words.sigils.has(prefix) || isTag || (isWhole && prefix === "&");
  if (first > limit.first && takesPrefix) first--;
  let last = isWhole && macroListAt(file, token)?.last || node.last;
  while (isWhole && last < limit.last) {
    if (tokens.opens(last) && tokens.text(last) !== "{") last = tokens.skip(last);
    else if (isLink(file, last) && last + 1 < limit.last) last += 2;
    else break;
  }
  return tokenSpan(file, first, last);
}

/**
 * Puts text for a use. A field or a label that the use also named keeps its name:
 * `P { a }` → `P { a: 0 }`, `f(a~)` → `f(a=0)`.
 */
export function replaceUse(use: Occurrence, text: string, isWhole = false): Change {
  const { file, token, name, file: { tokens, language: { words: { labelMarks } } } } = use;
  if (labelMarks.size && isInCode(use) && /^[(,]$/.test(tokens.text(token - 1))) {
    if (tokens.text(token + 1) === "=") return replace(use, name.text);
    if (labelMarks.has(tokens.text(token + 1)) && /^[),]$/.test(tokens.text(token + 2))) {
      return replace(tokenSpan(file, token, token + 2), `${name.text}=${text}`);
    }
  }
  const label = isShorthand(use.file.nodeAt(use.token)) ? `${use.name.text}:` : "";
  return replace(useSpan(use, isWhole), label + text);
}

/** Where every word is text, a value takes the place of the whole `${a}` in a string. */
function withSigil({ file, start, end }: Place): Place {
  const around = file.language.profile.spacedLists ? file.text.slice(start - 2, start) : "";
  if (/^\$[({]$/.test(around) && /[)}]/.test(file.text.charAt(end))) {
    return { file, start: start - 2, end: end + 1 };
  }
  return { file, start: start - Number(around.endsWith("$")), end };
}

/** All of the path or type that a name is in, but not the declaration around that. */
function phraseAround(node: Node): Node {
  const isWhole = ({ parent, role }: Node): boolean =>
    parent?.shape !== "phrase" || (role === "type" && !parent.role);
  return node.closest(isWhole) ?? node;
}

/** The statement that assigns to this use, if one does. */
export function assignmentTo({ file, token }: Occurrence): Node | undefined {
  const { after = "", parent, statement, text } = phraseAround(file.nodeAt(token));
  if (/^(\+\+|--)|(\+\+|--)$/.test(text) && parent === statement) return statement;
  const assigns = file.language.precedence.get(after) === ASSIGNMENT_LEVEL;
  return assigns && parent?.shape === "chain" && parent.parent === statement
    ? statement
    : undefined;
}

/** Deletes a use that qualifies another name, as `a` does in `a::b` and `a.b`. */
export function cutQualifier({ file, token }: Site): Change[] {
  return /^(::|\.)$/.test(file.tokens.text(token + 1)) ? [cutTokens(file, token, token + 2)] : [];
}

/** Whether a definition's name is an expression. */
export function isValueName({ role }: Definition): boolean {
  return role === "variable" || role === "binding" || role === "parameter" || role === "function";
}

/** The variables and functions that are defined before a node and visible in it, or the nearest. */
export function namesInScope({ names }: Document, node: Node): Definition[] {
  const byFile = valueNames.get(names) ??
    Map.groupBy(names.definitions.filter(isValueName), (own) => own.node.file);
  valueNames.set(names, byFile);
  const all = byFile.get(node.file) ?? [];
  const index = firstIndex(all.length, (at) => (all[at]?.token ?? Infinity) >= node.first);
  return neighbours(all, index, FEW_NAMES).filter(({ scope, node: own, token, role }) =>
    (!scope || scope.contains(node)) && token < node.first &&
    (role === "function" || !own.contains(node))
  );
}

/** Every token that spells a name: where it is defined, and then where code uses it. */
export function sitesOf({ definitions, uses }: Name): Site[] {
  return [
    ...definitions.map(({ node: { file }, token }) => ({ file, token })),
    ...uses.filter(isInCode),
  ];
}

/** The names in the code by their spelling, whatever they mean. Keywords are left out. */
export function spellings({ occurrences }: Names): Map<string, Occurrence[]> {
  const words = occurrences.filter((use) => isInCode(use) && use.file.tokens.isName(use.token));
  return Map.groupBy(words, ({ name }) => name.text);
}

/** The words among these tokens. */
export function occurrencesIn(names: Names, { file, first, last }: TokenRun): Occurrence[] {
  const files = byFile.get(names) ?? Map.groupBy(names.occurrences, (use) => use.file);
  byFile.set(names, files);
  const own = files.get(file) ?? [];
  const indexOf = (token: number): number =>
    firstIndex(own.length, (index) => (own[index]?.token ?? token) >= token);
  return own.slice(indexOf(first), indexOf(last));
}

/** The words among these tokens that stand for the type around them: `Self`. */
export function ownTypesIn(names: Names, run: TokenRun): Occurrence[] {
  return occurrencesIn(names, run).filter(({ name }) =>
    run.file.language.words.ownTypes.has(name.text)
  );
}

/** Deletes all the definitions of a name. Of `var a = 1, b = 2` only its own part goes. */
export function cutDefinitions({ names }: Document, name: Name): Change[] {
  const items: Node[] = [];
  const changes: Change[] = [];
  for (const { node, token } of name.definitions) {
    const part = node.file.itemAt(token);
    if (names.definedBy(node)?.length === 1 || part === node) items.push(node);
    else if (part.index === 0 && part.first < token && part.next) {
      changes.push(cutTokens(node.file, token, part.next.first));
    } else items.push(part);
  }
  return [...changes, ...cutItems(items)];
}

/** A statement that defines several names gives each an equal share of its weight. */
export function definitionWeight(document: Document, name: Name): number {
  return name.definitions.reduce(
    (sum, { node }) => sum + document.weight(node) / (document.names.definedBy(node)?.length ?? 1),
    0,
  );
}

/**
 * A key for proposals about a name. It holds the first and the last use, so a proposal that failed
 * counts as new once either of them has gone.
 */
export function nameKey({ names }: Document, name: DefinedName): Place[] {
  const uses = names.outsideUses(name);
  const [first, last] = [uses[0], uses.at(-1)];
  const own = nameSpan(name.definitions[0]);
  return first && last ? [own, point(first.file, first.start), last] : [own];
}

export function nameSpan({ node, token }: Definition): Place {
  return tokenSpan(node.file, token, token + 1);
}
