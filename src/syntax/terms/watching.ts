// A probe is a copy of the program that reports the values of terms as it runs. It either wraps a
// term in a call, `report(a.b)`, or peeks at it from a statement of its own, `report(a.b); f(a.b)`.
// This says where each can be done without changing what the program does.

import { definitionsOf } from "../names/definitions.ts";
import type { Node } from "../tree/node.ts";
import { macroListAt, macroNamed } from "../typing/macro_rules.ts";
import { isTarget } from "./bindings.ts";
import { routineAt } from "./routines.ts";
import { type Code, standsInBlock, testBodyAround } from "./statements.ts";
import type { Term, Terms } from "./terms.ts";

/** A call after one of these is used as a value, so it cannot be one that returns nothing. */
const WANTS_VALUE = /^([-+*/%&|^<>=!]=?|[(,[]|&&|\|\||<<|return)$/;
/** What follows one of these in a statement may not be evaluated, or not yet be defined. */
const GUARDS = /^(&&|\|\||\||\{|=>|\?|;|func|if|unless|and|or)$/;
const CONSTANT = /^[A-Z][A-Z_\d]*$/;

/** The terms that are evaluated at run time, except where the language's recorder `avoids` them. */
export function watchable(terms: Terms): Term[] {
  const { file, runtime: { recorder: { avoids } } } = terms;
  const isAvoided = new Uint8Array(file.size);
  for (const { 0: text, index } of avoids ? file.text.matchAll(new RegExp(avoids, "gm")) : []) {
    isAvoided.fill(1, index, index + text.length);
  }
  return terms.all.filter((term) => !isAvoided[term.start] && runs(terms, term));
}

/** Whether a term runs, and is no part of a type or of a constant that the compiler works out. */
function runs({ file, runtime }: Terms, { first, root }: Term): boolean {
  if (!runtime.entry) return true;
  const { tokens, language: { types, profile: { declarators, directive } } } = file;
  const node = file.nodeAt(first);
  const body = routineAt(file, first)?.body ?? testBodyAround(node);
  const [bracket, owner] = [tokens.text(node.enclosure), node.enclosure - 1];
  if (!body?.contains(node) || node.statement?.head === directive || bracket === "<") return false;
  // A macro of the program's own may take a word for something else than its value.
  const isHandedOn = ({ first }: Node): boolean =>
    !!macroListAt(file, first - 2) && !!macroNamed(file, tokens.text(first - 2));
  if (file.language.profile.typing?.macros && node.closest(isHandedOn)) return false;
  if (!declarators) return !file.language.words.importers.has(node.statement?.head ?? "");
  const isSizeOrCapture = bracket === "[" &&
    (file.nodeAt(Math.max(0, owner)).role === "binder" ||
      !(tokens.endsOperand(owner) || types.has(tokens.text(owner))));
  const isInMacro = bracket === "(" && CONSTANT.test(tokens.text(owner));
  return !isSizeOrCapture && !isInMacro && !CONSTANT.test(tokens.text(root));
}

/** Whether a call that gives back its argument can stand around a term. */
export function canWrap({ file, runtime, variables }: Terms, term: Term): boolean {
  const { tokens, language } = file;
  const [before, after] = [tokens.text(term.first - 1), tokens.text(term.last)];
  const isBare = term.last === term.root + 1;
  if (!runtime.recorder.wrap || term.isPlace || before === "|>") return false;
  if (term.isReceiver) {
    const isOwnObject = isBare && !!language.profile.declarators && !tokens.isName(term.root);
    if ((runtime.recorder.wrapsBefore ?? after) !== after || isOwnObject) return false;
  } else if (isBare) {
    const leads = file.statementAt(term.first).first === term.first;
    // A returned name may be moved, which a call would prevent.
    const isMoved = language.words.returns.has(before) && after === ";";
    if (isMoved || (leads && (tokens.startsLine[term.last] || after === ";"))) return false;
  }
  // In Perl, a call or a list gives another value in another context, and a wrapper changes that.
  if (runtime.hasSigils) return term.reach !== "call" && term.text.startsWith("$");
  if (term.reach !== "call" || !runtime.entry) return true;
  if (language.profile.declarators) return term.isReceiver || WANTS_VALUE.test(before);
  // The type of any other call may depend on where it stands.
  const name = tokens.text(term.root);
  return variables.has(name) ||
    definitionsOf(file).some((own) => own.name === name && own.role === "function");
}

/**
 * The offset at which a statement that peeks at a term can be inserted, if there is one. A language
 * that can wrap terms peeks only at what it cannot wrap: the target of `+=`, and Perl's lists.
 */
export function peekOffset(terms: Terms, term: Term): number | undefined {
  const { file, writes, runtime: { recorder: { wrap, peek } } } = terms;
  const { tokens } = file;
  const statement = file.statementAt(term.first);
  const isUpdated = term.isPlace && /^([-+*/%^]|<<)=$/.test(tokens.text(term.last));
  const isList = !!terms.runtime.hasSigils && /^[@%]\w+$/.test(term.text) && !term.isReceiver;
  const isWrapped = !!wrap && !isList;
  if (term.reach === "call" || /\(|\+\+|--|<-/.test(term.text) || (isWrapped && !isUpdated)) {
    return undefined;
  }
  const isAssigned = writes.has(term.root) || isTarget(file, term.first, term.last);
  if (!wrap && isAssigned && !isUpdated && !term.isReceiver) return undefined;
  if (peek.endsWith(",")) {
    const leads = statement.first === term.first || /^(\)|else)$/.test(tokens.text(term.first - 1));
    return leads ? term.start : undefined;
  }
  const body = bareBodyAround(terms, term);
  if (!body && !standsInBlock(statement)) return undefined;
  if (isWrapped && statement.first !== term.first) return undefined;
  const { first } = body ?? statement;
  const words = term.text.split(/\W+/);
  for (let at = first + 1; at < term.last; at++) {
    const isRebound = writes.get(at) === "declared" && words.includes(tokens.text(at));
    if (GUARDS.test(tokens.text(at)) || isRebound) return undefined;
  }
  return tokens.start(first);
}

/** The expression that holds a term, if that is all the body of an arm or of a closure argument. */
export function bareBodyAround({ file, runtime }: Terms, term: Term): Code | undefined {
  if (!runtime.recorder.bracesBodies) return undefined;
  const statement = file.statementAt(term.first);
  const isBody = ({ before, parent, next }: Node): boolean =>
    !next &&
    (parent?.operator === "=>" || (before === "|" && parent?.shape === "phrase" && parent.isItem));
  const body = file.nodeAt(term.first).closest(isBody);
  return body && statement.contains(body) ? body : undefined;
}
