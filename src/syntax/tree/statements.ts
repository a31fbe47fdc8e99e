// The first look at a statement: which names it declares, and which bodies are indented under it.

import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import { splitIndented } from "./bodies.ts";
import { type Declared, declaredNames } from "./declared_names.ts";
import type { Fragment, Reader, Rule } from "./fragment.ts";
import { afterAnnotations, afterModifiers, contentsOf } from "./modifiers.ts";
import { type Part, part } from "./parts.ts";

export const readStatement: Reader = (code) => {
  const runs = splitIndented(code.tokens, code.atoms, code.last);
  const name = bindNames(code, runs?.find(({ isBody }) => isBody)?.first ?? code.last);
  if (runs) {
    const parts = runs.map(({ first, last, isBody }): Part => {
      if (isBody) {
        return part(first, last, contentsOf(code, name?.role)).shaped("statements").withRole(
          "body",
        );
      }
      const holdsName = name && first <= name.token && name.token < last;
      return part(first, last, "line", holdsName ? name.role : undefined).withRole(null);
    });
    return { shape: "clauses", parts };
  }
  // Inside Go's `var (…)`, a statement declares without a keyword of its own.
  if (code.binds === "variable") return code.as("declarator", "variable");
  if (name) return code.as("line", name.role);
  return readMember(code) ?? readUnnamed(code) ?? code.as("line", code.binds);
};

/** Binds what the statement declares before the token `limit`, and gives the first name. */
function bindNames(code: Fragment, limit: number): Declared | undefined {
  const { tokens, texts, language, profile, marks, last, reading } = code;
  const isField = reading === "variant"
    ? tokens.text(last) !== ";"
    : reading === "member" && profile.typesFollow;
  const header = headerOf(code, limit);
  const [name, ...others] = isField ? [] : declaredNames(code, header);
  if (!name) return undefined;
  // In a function, `T a(b);` makes an object.
  const isObject = name.role === "function" && reading === "statement" && profile.declarators &&
    texts[last - 1] === ")";
  const own: Declared = isObject ? { ...name, role: "variable" } : name;
  for (const { token, role } of [own, ...others]) marks.bind(token, role);
  if (language.isLoose || header.some((at) => code.file.blocks.has(at))) {
    markLists(code, own, header.filter((at) => at > own.token));
  }
  return own;
}

/** The atoms after any annotations and before any body without brackets, and then the terminator. */
function headerOf(code: Fragment, limit: number): number[] {
  const { file, tokens, texts, language } = code;
  const atoms: number[] = [];
  for (let at = afterAnnotations(code); at < limit; at = tokens.skip(at)) {
    atoms.push(at);
    limit = Math.min(limit, file.blocks.get(at)?.branches[0].body ?? limit);
  }
  return language.terminators.has(texts[limit]) ? [...atoms, limit] : atoms;
}

/** Marks the parameters, members and body of a definition that will not be read as a signature. */
function markLists(code: Fragment, { token: name, role }: Declared, after: number[]): void {
  const { texts, profile, marks } = code;
  const mark = (list: Part): void => void marks.lists.set(list.first, list);
  const list = after.find((at) => code.opens(at, "(") || code.opens(at, "{"));
  const body = after.findLast((at) => code.opens(at, "{"));
  if (role === "type" || role === "enum") {
    if (body) mark(code.body(body, "member"));
    else if (list === name + 1 && profile.statements === "semicolon") {
      mark(code.list(list, "declarator", "member"));
    }
  } else if (role === "function" || role === "extension") {
    if (body) mark(code.body(body));
    if (profile.spacedLists) bindSpacedParameters(code, name, after);
    else if (list && texts[list] === "(") mark(code.list(list, "declarator", "parameter"));
  }
}

/** The `a` and `b` of `f(a b)`, `proc f {a b} {…}`, `function(f a b)` and `f a (B b) = …`. */
function bindSpacedParameters(code: Fragment, name: number, after: number[]): void {
  const { tokens, texts, language, marks } = code;
  const isBracketed = tokens.opens(name + 1) &&
    (texts[name + 1] === "{" ? texts[tokens.skip(name + 1)] === "{" : !tokens.isSpaced(name + 1));
  const open = isBracketed ? name + 1 : name - 1;
  const items = tokens.opens(open)
    ? tokens.atoms(Math.max(open, name) + 1, tokens.partner(open))
    : after;
  for (const item of items) {
    const text = texts[item];
    if (
      !isBracketed && (language.precedence.has(text) || language.arrows.has(text) || text === "{")
    ) break;
    const hasVariant = /^[A-Z]/.test(texts[item + 1]) && tokens.isName(item + 2);
    const token = tokens.opens(item) ? item + 1 + Number(hasVariant) : item;
    const startsItem = tokens.isSpaced(item) || item === items[0] || /^[,$]$/.test(texts[item - 1]);
    if (tokens.isName(token) && startsItem) marks.bind(token, "parameter", item);
  }
}

/** A field, a variant or a method that no keyword leads: `a: T`, `A(T)`, `static async f() {…}`. */
const readMember: Rule = (code) => {
  const { tokens, texts, profile, marks, atoms, last, reading, head } = code;
  if (reading !== "member" && reading !== "variant") return undefined;
  if (head === profile.directive || texts[last - 1] === ":") return undefined;
  if (profile.declarators && reading === "member") return code.as("signature", "function");
  const list = code.commas();
  if (list) return list;
  let index = Math.max(0, atoms.indexOf(afterAnnotations(code)));
  while (index < atoms.length - 1 && leadsMember(code, atoms[index], atoms[index + 1])) index++;
  const name = atoms[index];
  const isWord = tokens.kinds[name] === Kind.word;
  // Go's `io.Reader`, `*T` and `T` embed a type.
  const isEmbedded = texts[name + 1] === "." || name > code.first ||
    (name + 1 === last && texts[last] !== ",");
  if (profile.typesFollow && isEmbedded) return code.as("type");
  const next = tokens.text(name + 1);
  if (isWord && next !== "." && (tokens.isName(name) || /^[(:=?<]$/.test(next))) {
    marks.bind(name, "member");
  }
  const bracket = code.text(index + 1 + Number(next === "?"));
  if (!/^[(<{]$/.test(bracket) && !/^[(<]$/.test(texts[name])) {
    return code.as("declarator", "member");
  }
  return code.as("signature", reading === "variant" ? "enum" : "member");
};

/** Whether an atom stands before a member's name, as `get`, `*`, `#` and `pub(crate)` do. */
function leadsMember({ tokens, texts, profile }: Fragment, at: number, next: number): boolean {
  if (/^([*#]|pub)$/.test(texts[at]) || (texts[at] === "(" && texts[at - 1] === "pub")) return true;
  const startsName = tokens.kinds[next] === Kind.word || /^[*#]$/.test(texts[next]) ||
    (texts[next] === "[" && tokens.isSpaced(next));
  return tokens.kinds[at] === Kind.word && !profile.typesFollow && startsName;
}

/** What has a body but no name of its own: `impl A for u8 {…}`, `A::A() {…}`, `operator==(…) {…}`. */
const readUnnamed: Rule = (code) => {
  const { file, texts, language, profile, first, head, lastAtom, reading } = code;
  if (language.isLoose || file.isClauseWord(first) || head === profile.directive) return undefined;
  const hasBody = code.opens(lastAtom, "{");
  const role: Role | undefined = hasBody
    ? language.definers.get(texts[afterModifiers(code)])
    : undefined;
  if (profile.declarators && role !== "namespace") {
    const isLinkage = head === "extern" && lastAtom === first + 2;
    const isFunction = code.has("operator") ||
      (hasBody && !isLinkage && code.infix("=") === undefined);
    return isFunction && reading === "outermost" ? code.as("signature", "function") : undefined;
  }
  if (!role || role === "variable" || role === "import") return undefined;
  return code.as("signature", role === "function" ? "binding" : role);
};
