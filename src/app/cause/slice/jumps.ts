// Control dependence: when a slice needs a `return`, a `break`, a `throw`, or the last expression of
// a block.

import { isCompiled } from "../project_files.ts";
import { ITERATOR } from "./effects.ts";
import { isTail, type Step } from "./outline.ts";

const RETURN = /^(?:return|yield|goto)$/;
const BREAK = /^(?:break|continue)$/;
const CATCHES = /^(?:catch|except|rescue|x?pcall|recover|eval|try[?!]?)$/;
const HANDLER = /^(?:catch|except|rescue)$/;
const SUCCEEDS = /^(?:return|[\w.:]*[Ee]xit)[ (]*0?\)?;?$/;

/** The token at which a step's first handler of exceptions starts. */
export function handlerOf({ file, tokens }: Step): number | undefined {
  return tokens.find((token) => HANDLER.test(file.tokens.text(token)));
}

/** Whether a step catches an exception and may go on after it, which it cannot if it only gives up. */
export function recovers(step: Step): boolean {
  const { words, children, routine, definitions } = step;
  if (!words.some((word) => CATCHES.test(word))) return false;
  const start = handlerOf(step) ?? Infinity;
  const ends = children.filter(({ node }) => node.first > start && !node.next);
  const isInMain = (routine?.definitions ?? definitions)[0]?.name === "main";
  const givesUp = ({ kind, node, words }: Step) =>
    (kind === "throw" || kind === "return" && isInMain) && !SUCCEEDS.test(node.text) &&
    !words.some((word) => /^(?:if|unless|assert\w*)$/.test(word));
  const handlers = words.filter((word) => HANDLER.test(word)).length;
  return !handlers || ends.length < handlers || !ends.every(givesUp);
}

export function isJump(step: Step): boolean {
  return breaks(step) || returns(step) || isTail(step);
}

/**
 * Whether a jump skips a needed step, or gives a result that is used. `isValued` says whether some
 * needed step uses the result of a function.
 */
export function isJumpNeeded(
  step: Step,
  needed: ReadonlySet<Step>,
  isValued: (routine: Step) => boolean,
): boolean {
  const around = step.ancestors();
  const loop = around.find((each) => each.repeats || each.node.head === "switch");
  if (breaks(step) && loop && needed.has(loop)) return true;
  if (!returns(step)) return isTail(step) && isTailUsed(step, needed, isValued);
  // Ruby's `return` leaves the method, and not just the block that it is in.
  const isRuby = step.file.language.profile.name === "ruby";
  const owner = around.find((each) => each.kind === "routine" || each.passesBlock && !isRuby);
  if (owner?.kind !== "routine") return !owner || needed.has(owner);
  const hasValue = step.words.some((word) => word !== "return" && word !== ";");
  return hasValue && (owesResult(owner) || isValued(owner)) ||
    around.some((each) => each.repeats && needed.has(each)) ||
    owner.descendants().some((each) => each.node.first >= step.node.last && needed.has(each));
}

/** Whether a function must return a value, used or not, since a type says so. */
export function owesResult(routine: Step): boolean {
  const { file, parent, words } = routine;
  if (resultTypeOf(routine).length) return true;
  if (file.language.profile.name !== "typescript") return isCompiled(file);
  // The type of a variable, or of a class's base, may declare the result.
  return words.includes("=") ||
    !!parent?.words.some((word) => /^(?:extends|implements)$/.test(word));
}

/** The tokens of the `: T` in `function f(): T {…}`. */
export function resultTypeOf({ file: { tokens }, tokens: own, children }: Step): number[] {
  const body = own.findLast((token) => token < children[0]?.node.first) ?? 0;
  const colon = own.findLast((token) =>
    token < body && tokens.text(token) === ":" && tokens.text(token - 1) === ")"
  );
  if (!colon || tokens.text(body) !== "{" || tokens.text(colon + 1) === "void") return [];
  return own.filter((token) => token >= colon && token < body && tokens.text(token) !== "=>");
}

function isTailUsed(
  tail: Step,
  needed: ReadonlySet<Step>,
  isValued: (routine: Step) => boolean,
): boolean {
  for (const step of tail.ancestors()) {
    if (step.kind === "routine") {
      const declaresResult = /(?:->|\bimpl\b)(?! Unit\b)/.test(step.words.join(" "));
      return isCompiled(step.file) ? declaresResult : isValued(step);
    }
    if (step.passesBlock) {
      return needed.has(step) && !step.words.some((word) => ITERATOR.test(word));
    }
    // The value goes on outwards through the arms of a conditional that is itself a tail.
    if (step.repeats || step.kind !== "fixed" && !isTail(step)) return false;
  }
  return false;
}

/** A jump may be any word of its step, as in `if (a) return;` and `a or next`. */
function returns({ words }: Step): boolean {
  return words.some((word) => RETURN.test(word));
}

function breaks({ kind, words }: Step): boolean {
  return kind === "break" || words.some((word) => BREAK.test(word)) ||
    /\b(?:or|and|\|\||&&) (?:next|last)\b/.test(words.join(" "));
}
