// Parts whose shape is known beforehand, and the languages that are made of nothing but lists.

import { Kind } from "../scan/scanner.ts";
import { declaredNames } from "./declared_names.ts";
import { findComprehension } from "./operators.ts";
import {
  atomPart,
  type Context,
  type Part,
  partOf,
  type Reader,
  type Split,
  splitAtCommas,
  TOKEN,
} from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";
import { statementEnd } from "./statement_ends.ts";
import { markupEnd } from "./tags.ts";

const STATEMENT_READINGS = new Set([
  "outermost",
  "statement",
  "member",
  "variant",
  "form",
  "markup",
]);

export function readShape({ file }: Context, part: Part): Split {
  const { tokens, language } = file;
  const { first, last, shape, reading, binds } = part;
  const isScope = part.role === "body" && reading === "statement" && language.hasBlockScopes;
  if (shape === "group") return { shape, parts: interiorOf(file, part), isScope };
  if (shape === "statements") return { shape, parts: statementsOf(file, part), isScope };
  if (shape === "commas") {
    return splitAtCommas(file, part, file.atoms(first, last)) ??
      { shape, parts: [{ first, last, reading, binds }] };
  }
  const end = tokens.texts[last - 1];
  const endsArm = end === "," && language.words.armArrows.size > 0 && reading === "statement";
  // The `;` of `if (a) b;` belongs to the body.
  const isOfBody = language.conditions.has(tokens.texts[first]) && tokens.texts[last - 2] !== "}" &&
    !language.profile.isSketch;
  const isEnded = (language.terminators.has(end) || endsArm) && reading !== "markup" && !isOfBody;
  return { shape: "statement", parts: partOf(first, last - Number(isEnded), reading, { binds }) };
}

function interiorOf(file: ScannedFile, group: Part): Part[] {
  const { tokens, language } = file;
  const { reading, binds } = group;
  const [first, last] = [group.first + 1, group.last - 1];
  const atoms = file.atoms(first, last);
  const hasLines = language.profile.statements === "lines";
  const holdsStatements = STATEMENT_READINGS.has(reading) ||
    atoms.some((at) =>
      tokens.texts[at] === ";" || (hasLines && at > first && tokens.startsLine[at])
    );
  if (holdsStatements) {
    const isCode = reading === "argument" || reading === "expression" || reading === "loop" ||
      reading === "condition";
    return partOf(first, last, isCode ? "statement" : reading, { shape: "statements", binds });
  }
  const isList = reading !== "loop" && atoms.some((at) => tokens.texts[at] === ",") &&
    findComprehension(file, atoms) < 0;
  return partOf(first, last, reading, { binds, shape: isList ? "commas" : undefined });
}

function statementsOf(
  file: ScannedFile,
  { first: start, last: limit, reading, binds }: Part,
): Part[] {
  const { tokens, language } = file;
  const opening = tokens.partner(limit) === start - 1 ? tokens.text(start - 1) : "";
  const inTag = opening !== "" && (opening[0] === "<" || !language.profile.elements);
  const parts: Part[] = [];
  for (let first = start, last: number; first < limit; first = last) {
    last = reading === "markup"
      ? markupEnd(tokens, file.endTags, first, limit, inTag)
      : statementEnd(file, first, limit);
    parts.push({ first, last, shape: "statement", reading, binds });
  }
  return parts;
}

/** An element, a tag, an attribute or text. In JSX, braces hold code again. */
export const readMarkup: Reader = (context, part, atoms) => {
  const { file, file: { tokens, language } } = context;
  const { first, last } = part;
  const inCode = !!language.profile.elements;
  const content = tokens.skip(first);
  if (last === first + 1) return TOKEN;
  if (content === last) {
    if (!inCode) bindDeclared(context, part);
    const reading = inCode && tokens.texts[first] === "{" ? "argument" : "markup";
    return { first, last, shape: "group", reading };
  }
  const endTag = file.endTags.get(first);
  if (endTag === undefined) {
    return { shape: "phrase", parts: atoms.map((at) => atomPart(file, at, "markup")) };
  }
  const tag = (open: number): Part[] => partOf(open, tokens.skip(open), "markup");
  const children = partOf(content, endTag, "markup", { shape: "statements" });
  return { shape: "element", parts: [...tag(first), ...children, ...tag(endTag)] };
};

function bindDeclared(context: Context, part: Part): number | undefined {
  const { file, file: { tokens, language } } = context;
  const { first, last } = part;
  if (!language.definers.has(tokens.texts[first + 1])) return undefined;
  const declared = declaredNames(file, part, tokens.atoms(first + 1, last));
  for (const { token, role } of declared) context.bind(token, role);
  return declared[0]?.token;
}

/** `Int`, `(Array …)` or `(_ BitVec 8)`. */
function isType({ tokens, language }: ScannedFile, first: number): boolean {
  const head = tokens.opens(first) ? first + 1 + Number(tokens.texts[first + 1] === "_") : first;
  return language.types.has(tokens.texts[head]);
}

/** An s-expression. All but the first of a list are expressions, unless they introduce names. */
export const readForm: Reader = (context, part, atoms) => {
  const { file, file: { tokens } } = context;
  const { first } = part;
  const isHead = tokens.opens(first - 1) && !tokens.opens(first);
  const role = isHead || context.declaringLists.has(first)
    ? undefined
    : isType(file, first)
    ? "type"
    : "expression";
  if (atoms.length > 1) {
    const parts = atoms.map((at) => atomPart(file, at, "form", { role: null }));
    return { shape: "phrase", parts, role };
  }
  if (!tokens.opens(first)) return tokens.kinds[first] === Kind.symbol ? TOKEN : { ...TOKEN, role };
  const parts = partOf(first + 1, part.last - 1, "form", { shape: "statements" });
  const name = bindDeclared(context, part);
  const isScope = bindInForm(context, first, name);
  return { shape: "group", parts, role: name === undefined ? role : undefined, isScope };
};

/**
 * Binds the `a` of `(let ((a 1)) …)`, `(let [a 1] …)`, `(lambda (a) …)`, `(define (f a) …)` and
 * `(defun f (a) …)`. Says whether the form is a scope without being a definition.
 */
function bindInForm(context: Context, open: number, name: number | undefined): boolean {
  const { file, file: { tokens, language }, declaringLists } = context;
  const hasValues = language.words.localBinders.has(tokens.texts[open + 1]);
  const isLocal = hasValues || language.words.formBinders.has(tokens.texts[open + 1]);
  const isFunction = name !== undefined && context.roleOf(name) === "function";
  const list = isFunction ? name + (tokens.opens(name - 1) ? -1 : 1) : isLocal ? open + 2 : -1;
  const hasBody = tokens.opens(list) && tokens.skip(list) < tokens.partner(open);
  if (!hasBody || language.keywords.has(tokens.texts[list + 1])) return false;
  declaringLists.set(list, atomPart(file, list));
  for (const [index, item] of tokens.atoms(list + 1, tokens.partner(list)).entries()) {
    if (hasValues && index % 2 && !tokens.opens(list + 1)) continue;
    const isPair = tokens.opens(item);
    if (isPair) declaringLists.set(item, atomPart(file, item));
    // Where there are types, a list of bare words is a list of types.
    if (tokens.isName(item + Number(isPair)) && (isPair || !language.profile.minimalTypes)) {
      context.bind(item + Number(isPair), isLocal ? "binding" : "parameter", item);
    }
  }
  return isLocal;
}
