// What the parts of a definition are, and what its name stands for.

import { bodyOf, type Definition, valueOf } from "../syntax/names/definitions.ts";
import type { Names } from "../syntax/names/names.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { routinesOf } from "../syntax/terms/routines.ts";
import { isForm, partsOf } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";
import { groupAt, type TokenRun, tokenRun } from "./places.ts";

/** What a definition's body holds, without its braces. */
export function blockOf(definition: Definition): Node | undefined {
  const body = bodyOf(definition);
  return body?.shape === "group" ? body.children[0] : body;
}

/** Whether a statement is a type or a namespace, unlike a method which is defined on its own. */
export function holdsDeclarations(names: Names, statement: Node | undefined): boolean {
  if (!statement || routinesOf(statement.file).has(statement)) return false;
  const { head, file: { language } } = statement;
  const role = names.definedBy(statement)?.[0].role ?? language.definers.get(head);
  return /^(type|enum|extension|namespace)$/.test(role ?? "");
}

/** What follows a definition's `=`. */
export function initializerOf(definition: Definition): TokenRun | undefined {
  const value = valueOf(definition);
  return value && { file: definition.node.file, ...value };
}

/** The tokens that a variable, alias, import or macro without parameters stands for. */
export function meaningOf(definition: Definition): TokenRun | undefined {
  const { node, token, role } = definition;
  const { file } = node;
  const { tokens, language } = file;
  if (role === "function") return undefined;
  if (isForm(node)) {
    const value = partsOf(node).at(-1);
    return value && value.first > token ? value : undefined;
  }
  if (role === "macro") {
    const hasParameters = tokens.text(token + 1) === "(" && !tokens.isSpaced(token + 1);
    return hasParameters ? undefined : tokenRun(file, token + 1, node.last);
  }
  const endsStatement = tokens.text(dimensionsOf(definition)?.last ?? token + 1) === ";";
  if (role === "import" && /^(::|\.)$/.test(tokens.text(token - 1))) {
    return endsStatement ? tokenRun(file, node.first + 1, token + 1) : undefined;
  }
  if (language.words.aliasers.has(node.head) && endsStatement) {
    return tokenRun(file, node.first + 1, token);
  }
  const value = valueOf(definition);
  // Of `a = 1, b = 2` only the name's own item counts, but in `set a 1` the name is an item.
  const item = file.itemAt(token);
  const limit = item.parent?.isSpacedList ? node.last : item.last;
  return value && tokenRun(file, value.first, Math.min(value.last, limit));
}

/** The brackets after the name of an alias, which belong after each name that it declares. */
export function dimensionsOf({ node: { file }, token, role }: Definition): TokenRun | undefined {
  let last = token + 1;
  for (let group; role === "type" && (group = groupAt(file, last, "["));) last = group.last;
  return last > token + 1 ? tokenRun(file, token + 1, last) : undefined;
}

/** The tokens that a call of a function or macro stands for. */
export function codeOf(definition: Definition): TokenRun | undefined {
  const { role, node: { file, last }, token } = definition;
  const parameters = role === "macro" && groupAt(file, token + 1, "(");
  if (parameters) return tokenRun(file, parameters.last, last);
  if (role !== "function") return undefined;
  if (isForm(definition.node)) return partsOf(definition.node).slice(2).at(-1);
  return bodyOf(definition) ? blockOf(definition) : initializerOf(definition);
}

/** The keyword that defines a function in a file's language, if it has one. */
export function functionKeyword({ language }: ParsedFile): string | undefined {
  return [...language.definers].find(([, role]) => role === "function")?.[0];
}
