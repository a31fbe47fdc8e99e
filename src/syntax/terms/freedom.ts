// Free variables: the names in a piece of code that get their values from outside it.

import { definitionsOf } from "../names/definitions.ts";
import { Kind } from "../scan/scanner.ts";
import { interpolations } from "../scan/strings.ts";

import { declarationOf } from "./declarations.ts";
import type { Code } from "./statements.ts";
import type { Term, Terms } from "./terms.ts";

const PATH = /^[\w@]+(?:\.\w+)*(?![\w(]|\.\w)/;

/**
 * Whether a term has the same value outside the code: it uses no variable that the code makes.
 * Those that the term makes itself, as a function literal does, do not count.
 */
export function isFree(terms: Terms, term: Term, code: Code): boolean {
  return terms.within(term).map(([{ root }]) => terms.file.tokens.text(root))
    .every((name) => !binds(terms, code, name) || binds(terms, term, name));
}

/** Whether the code declares a name, or assigns to it before it reads it. */
function binds(terms: Terms, { file, first, last }: Code, name: string): boolean {
  const { texts } = file.tokens;
  for (let at = first; at < last; at++) {
    if (texts[at] !== name || !terms.writes.has(at)) continue;
    if (terms.writes.get(at) === "declared") return true;
    const mentions = texts.slice(first, file.statementAt(at).last).filter((text) => text === name);
    if (file.language.assigners.has("=") && mentions.length === 1) return true;
  }
  return false;
}

/** Whether a term starts with a local variable, a parameter or a field. `orGlobal` adds globals. */
export function isLocal({ variables }: Terms, { file, root }: Term, orGlobal: boolean): boolean {
  const name = file.tokens.text(root);
  const declaration = declarationOf(file, root);
  if (declaration) return !!declaration.parent || orGlobal;
  if (definitionsOf(file).some((own) => own.name === name && !own.parent)) return false;
  return variables.has(name) || variables.has(`@${name}`) || name.startsWith("@");
}

/** The free paths in the code's strings, as the `a.b` of `"${a.b}"`. */
export function termsInStrings(terms: Terms, code: Code): Term[] {
  const { file, first, last } = code;
  const found: Term[] = [];
  for (let token = first; token < last; token++) {
    if (file.tokens.kinds[token] !== Kind.string) continue;
    for (const { start, end } of interpolations(file, token)) {
      const [path = ""] = PATH.exec(file.text.slice(start, end)) ?? [];
      const [name = ""] = path.split(".");
      if (!terms.variables.has(name) || binds(terms, code, name)) continue;
      const from = file.text[start - 1] === "$" ? start - 1 : start;
      const place = { file, start: from, end: start + path.length, first: token, last: token + 1 };
      const text = file.text.slice(from, place.end);
      found.push({ ...place, text, root: token, reach: "path", isReceiver: false, isPlace: false });
    }
  }
  return found;
}
