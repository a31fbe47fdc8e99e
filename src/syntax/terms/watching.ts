// Where a probe can watch a term without changing what the program means.

import { definitionsOf } from "../names/definitions.ts";
import type { Node } from "../tree/node.ts";
import { endsOperand, Stance } from "./bindings.ts";
import { routineAt } from "./routines.ts";
import { type Code, standsInBlock, testBodyAround } from "./statements.ts";
import type { Term, Terms } from "./terms.ts";

/** After one of these, a call stands for its value, so it has one. */
const WANTS_VALUE = /^([-+*/%&|^<>=!]=?|[(,[]|&&|\|\||<<|return)$/;
/** What follows one of these in a statement may not be evaluated, or not yet be defined. */
const GUARDS = /^(&&|\|\||\||\{|=>|\?|;|func|if|unless|and|or)$/;
const CONSTANT = /^[A-Z][A-Z_\d]*$/;

/** The terms that run, but for those that the language's recorder must leave alone. */
export function watchable(terms: Terms): Term[] {
  const { file, runtime: { recorder: { avoids } } } = terms;
  const isAvoided = new Uint8Array(file.size);
  for (const { 0: text, index } of avoids ? file.text.matchAll(new RegExp(avoids, "gm")) : []) {
    isAvoided.fill(1, index, index + text.length);
  }
  return terms.all.filter((term) => !isAvoided[term.start] && runs(terms, term));
}

/** Whether a term runs, and is no part of a type or of a constant that the compiler works out. */
function runs({ file, runtime, stances }: Terms, { first, root }: Term): boolean {
  if (!runtime.entry) return true;
  const { tokens, language: { types, profile: { declarators, directive } } } = file;
  const node = file.nodeAt(first);
  const body = routineAt(file, first)?.body ?? testBodyAround(node);
  const [bracket, owner] = [tokens.text(node.enclosure), node.enclosure - 1];
  if (!body?.contains(node) || node.statement?.head === directive || bracket === "<") return false;
  if (!declarators) return true;
  const isSizeOrCapture = bracket === "[" &&
    (stances[owner] === Stance.declared ||
      !(endsOperand(file, owner) || types.has(tokens.text(owner))));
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
  // Where a sigil tells one value from a list, a call or a list depends on where it stands.
  if (runtime.hasSigils) return term.reach !== "call" && term.text.startsWith("$");
  if (term.reach !== "call" || !runtime.entry) return true;
  if (language.profile.declarators) return term.isReceiver || WANTS_VALUE.test(before);
  // The type of any other call may depend on where it stands.
  const name = tokens.text(term.root);
  return variables.has(name) ||
    definitionsOf(file).some((own) => own.name === name && own.role === "function");
}

/**
 * Where a term can be reported from in front of its statement. Where terms can be wrapped, only
 * the target of an update such as `+=` needs that, and a list that a call would flatten.
 */
export function peekOffset(terms: Terms, term: Term): number | undefined {
  const { file, stances, runtime: { recorder: { wrap, peek } } } = terms;
  const { tokens } = file;
  const statement = file.statementAt(term.first);
  const isUpdated = term.isPlace && /^([-+*/%^]|<<)=$/.test(tokens.text(term.last));
  const isList = !!terms.runtime.hasSigils && /^[@%]\w+$/.test(term.text) && !term.isReceiver;
  const isWrapped = !!wrap && !isList;
  if (term.reach === "call" || /\(|\+\+|--|<-/.test(term.text) || (isWrapped && !isUpdated)) {
    return undefined;
  }
  if (!wrap && stances[term.root] === Stance.assigned && !term.isReceiver) return undefined;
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
    const isRebound = stances[at] === Stance.declared && words.includes(tokens.text(at));
    if (GUARDS.test(tokens.text(at)) || isRebound) return undefined;
  }
  return tokens.start(first);
}

/** The expression that holds a term, if that is all the body of an arm or of a closure argument. */
export function bareBodyAround({ file, runtime }: Terms, term: Term): Code | undefined {
  if (!runtime.recorder.bracesBodies) return undefined;
  const { tokens } = file;
  const statement = file.statementAt(term.first);
  const isArm = (node: Node): boolean => node.before === "=>" && node.parent?.operator === "=>";
  const isClosure = ({ head, before, enclosure, after }: Node): boolean =>
    head === "|" && /^[(,]$/.test(before ?? "") && /^[),]$/.test(after ?? "") &&
    tokens.text(enclosure) === "(";
  const node = file.nodeAt(term.first).closest((each) => isArm(each) || isClosure(each));
  if (!node || !statement.contains(node)) return undefined;
  const first = isArm(node) ? node.first : tokens.texts.indexOf("|", node.first + 1) + 1;
  return { file, first, last: node.last };
}
