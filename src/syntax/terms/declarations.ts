// What the text says about a variable's type and first value.

import { trimBlanks } from "../../source/byte_string.ts";
import { type Definition, definitionsOf, isParameter } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { isMember } from "./bindings.ts";
import type { Code } from "./statements.ts";

/** Modifiers to leave out when a variable is declared anew, so that it can be local and assigned. */
const RESTRICTIONS = /\b(const(?! char)|static|final|private|public|protected|extern)\b|&/g;

function textBetween({ text, tokens }: ParsedFile, first: number, last: number): string {
  return first < last ? text.slice(tokens.start(first), tokens.end(last - 1)) : "";
}

/** The variable, parameter or field that the name at this token most likely means. */
export function declarationOf(file: ParsedFile, token: number): Definition | undefined {
  const name = file.tokens.text(token);
  const own = definitionsOf(file).filter((definition) =>
    definition.name === name && /^(variable|member|parameter)$/.test(definition.role)
  );
  const field = own.find(({ role }) => role === "member");
  if (isMember(file, token)) return field;
  const isVisible = ({ scope, token: at }: Definition): boolean =>
    !!scope && at <= token && scope.contains(file.nodeAt(token));
  return own.findLast(isVisible) ?? field ?? own.find((definition) => !definition.parent);
}

/** The type in `name : T`, `name(…) -> T` or `T name`. */
export function typeOf(definition: Definition): string | undefined {
  const { node: { file }, token, role } = definition;
  const { tokens, language } = file;
  if (language.profile.declarators) return declaratorOf(definition).before;
  const { last } = file.itemAt(token);
  const atoms = tokens.atoms(token + 1, last);
  const lead = atoms.slice(0, 3).find((at) =>
    tokens.text(at) === (role === "function" ? "->" : ":")
  );
  const isEnd = (at: number): boolean =>
    /^[=;{]$/.test(tokens.text(at)) || language.words.typeEnders.has(tokens.text(at));
  return lead === undefined || !language.profile.minimalTypes
    ? undefined
    : textBetween(file, lead + 1, atoms.find(isEnd) ?? last);
}

/** The text before and after a name that declare its type: `T *` and `[2]` for `const T a, *b[2];`. */
export function declaratorOf(definition: Definition): { before: string; after: string } {
  const { node, token } = definition;
  const { file, file: { tokens } } = node;
  const withoutMarks = (at: number): number =>
    at > node.first && /^(\*|&&?|const)$/.test(tokens.text(at - 1)) ? withoutMarks(at - 1) : at;
  const leader = definitionsOf(file).find((other) => other.node === node) ?? definition;
  const type = textBetween(file, node.first, withoutMarks(leader.token));
  const before = trimBlanks(
    `${type} ${textBetween(file, withoutMarks(token), token)}`.replace(RESTRICTIONS, ""),
  );
  let last = token + 1;
  while (tokens.text(last) === "[") last = tokens.skip(last);
  const after = textBetween(file, token + 1, last);
  const isPointer = isParameter(definition) && after === "[]";
  return isPointer ? { before: `${before}*`, after: "" } : { before, after };
}

/** What follows `a =`, `a : T =` or, in a literal, `a:`. */
export function valueGivenAt(file: ParsedFile, token: number): Code | undefined {
  const { tokens } = file;
  const item = file.itemAt(token);
  const last = tokens.text(item.last - 1) === ";" ? item.last - 1 : item.last;
  const after = (at: number): Code | undefined =>
    at + 1 < last ? { file, first: at + 1, last } : undefined;
  const next = tokens.text(token + 1);
  if (/^(:?|\|\|)=$/.test(next)) return after(token + 1);
  if (next !== ":") return undefined;
  const isTyped = definitionsOf(file).some((own) => own.token === token && own.role !== "variable");
  if (isTyped) return undefined;
  const equals = tokens.atoms(token, last).find((at) => tokens.text(at) === "=");
  if (equals !== undefined) return after(equals);
  return tokens.text(item.enclosure) === "{" && item.first === token ? after(token + 1) : undefined;
}
