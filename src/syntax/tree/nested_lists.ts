// The languages that are made of nothing but nested lists: markup and s-expressions.

import { Kind } from "../scan/scanner.ts";
import { declaredNames } from "./declared_names.ts";
import type { Fragment, Reader } from "./fragment.ts";
import { type NodeRole, part, phrase, token } from "./parts.ts";

/** An element, a tag, an attribute or text. In JSX and in a template string, braces hold code. */
export const readMarkup: Reader = (code) => {
  const { file, tokens, profile, first, last, head } = code;
  const content = tokens.skip(first);
  if (last === first + 1 || last === file.referenceEnd(first)) return token();
  if (content === last) {
    const isInCode = profile.statements !== "markup";
    if (!isInCode) bindDeclared(code);
    return code.list(first, isInCode && head.endsWith("{") ? "argument" : "markup");
  }
  const endTag = file.endTags.get(first);
  if (endTag === undefined) return phrase(code.atoms.map((at) => code.atom(at, "markup")));
  const children = part(content, endTag, "markup").shaped("statements");
  return {
    shape: "element",
    parts: [code.upTo(content, "markup"), children, code.from(endTag, "markup")],
  };
};

/** An s-expression. */
export const readForm: Reader = (code) => {
  const { tokens, atoms, first, last } = code;
  const role = roleOfForm(code);
  if (atoms.length > 1) {
    return phrase(atoms.map((at) => code.atom(at, "form").withRole(null)), role);
  }
  if (!tokens.opens(first)) return token(tokens.kinds[first] === Kind.symbol ? undefined : role);
  const parts = [part(first + 1, last - 1, "form").shaped("statements")];
  const name = bindDeclared(code);
  return {
    shape: "group",
    parts,
    role: name === undefined ? role : undefined,
    isScope: bindLocals(code, name),
  };
};

/** All but the head of a list are expressions, or types such as `(Array …)` and `(_ BitVec 8)`. */
function roleOfForm({ tokens, texts, language, marks, first }: Fragment): NodeRole | undefined {
  const isList = tokens.opens(first);
  if (marks.lists.has(first) || (!isList && tokens.opens(first - 1))) return undefined;
  const word = isList ? first + 1 + Number(texts[first + 1] === "_") : first;
  return language.types.has(texts[word]) ? "type" : "expression";
}

/** Binds the name in `(define a …)` or `<!ENTITY a …>`, and gives its token. */
function bindDeclared(code: Fragment): number | undefined {
  const { tokens, texts, language, marks, first, last } = code;
  if (!language.definers.has(texts[first + 1])) return undefined;
  const declared = declaredNames(code, tokens.atoms(first + 1, last));
  for (const { token, role } of declared) marks.bind(token, role);
  return declared[0]?.token;
}

/**
 * Binds the `a` of `(let ((a 1)) …)`, `(let [a 1] …)`, `(lambda (a) …)`, `(define (f a) …)` and
 * `(defun f (a) …)`. Says whether the form is a scope without being a definition.
 */
function bindLocals(code: Fragment, name: number | undefined): boolean {
  const { tokens, texts, language, profile, words, marks, first, last } = code;
  const hasValues = words.localBinders.has(texts[first + 1]);
  const isLocal = hasValues || words.formBinders.has(texts[first + 1]);
  const isFunction = name !== undefined && marks.roleOf(name) === "function";
  const list = isFunction ? name + (tokens.opens(name - 1) ? -1 : 1) : isLocal ? first + 2 : -1;
  const hasBody = tokens.opens(list) && tokens.skip(list) < last - 1;
  if (!hasBody || language.keywords.has(texts[list + 1])) return false;
  marks.lists.set(list, code.list(list, "form"));
  for (const [index, item] of tokens.atoms(list + 1, tokens.partner(list)).entries()) {
    if (hasValues && index % 2 && !tokens.opens(list + 1)) continue;
    const isPair = tokens.opens(item);
    if (isPair) marks.lists.set(item, code.list(item, "form"));
    // Where there are types, a list of bare words is a list of types.
    if (tokens.isName(item + Number(isPair)) && (isPair || !profile.minimalTypes)) {
      marks.bind(item + Number(isPair), isLocal ? "binding" : "parameter", item);
    }
  }
  return isLocal;
}
