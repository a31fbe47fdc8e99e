import { replace, tokenSpan } from "../../edit/changes.ts";
import type { Change } from "../../edit/pass.ts";
import { encloses, type TokenRun } from "../../edit/places.ts";
import { leastLike, placed } from "../../edit/stand_ins.ts";
import { movedText } from "../../edit/substitution.ts";
import type { Sample, Trace } from "../../edit/trace.ts";
import { declarationOf, declaratorOf, typeOf } from "../../syntax/terms/declarations.ts";
import { isFree, isLocal, termsInStrings } from "../../syntax/terms/freedom.ts";
import { hasOperand, returnsIn, valueIn } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import { Prologue } from "./prologue.ts";
import { sourceOf } from "./sources.ts";

/** How to give values to the names that an excerpt does not bind itself. */
export interface Filling {
  /** Calls and subscripts that returned are replaced by their values, as variables always are. */
  readonly replacesCalls?: boolean;
  /** Every value goes into a variable first, so that a compiler does not fold it. */
  readonly binds?: boolean;
  /** In `a.b`, `a` gets a value and `.b` stays, since some messages name the field. */
  readonly keepsPaths?: boolean;
  /** An object with methods is made as the program made it, and not from its fields. */
  readonly remakesObjects?: boolean;
  /** The value for a term that no probe has seen, in place of following it to its source. */
  readonly guess?: (term: Term) => string;
  /** A term that only one of two runs reached. It is replaced by code that prints a mark. */
  readonly marked?: Term;
}

/** How many assignments and calls a value is followed back through. */
const DEEPEST = 4;

/** Code from the middle of a program, made to stand alone: `a[self.i]` → `[1,2][5]`. */
export class Excerpt {
  readonly prologue: Prologue;

  constructor(private readonly trace: Trace, private readonly filling: Filling) {
    this.prologue = new Prologue(trace.terms);
  }

  /** The text of these tokens, with no name left that only their surroundings define. */
  textOf(code: TokenRun, depth = 0): string {
    const { terms } = this.trace;
    const changes: Change[] = [];
    for (const chain of terms.within(code)) {
      if (chain[0].start < (changes.at(-1)?.end ?? 0)) continue;
      const whole = chain.at(-1);
      if (whole && this.filling.marked && encloses(whole, this.filling.marked)) {
        changes.push(replace(whole, terms.runtime.tell ?? ""));
        continue;
      }
      const free = chain.filter((term) => term.last <= code.last && isFree(terms, term, code));
      changes.push(...this.#replacement(code, free, depth) ?? []);
    }
    const isLeft = (change: Change): boolean => !changes.some((other) => encloses(other, change));
    const others = [...this.#inStrings(code), ...withoutReturns(code)].filter(isLeft);
    return movedText(code, [...changes, ...others]);
  }

  /** Adds a variable for a term to the prologue, declared and initialised as in the program. */
  remake(term: Term, depth = 0): string | undefined {
    const { file: { language }, last } = term;
    const follow = (): string | undefined => {
      const source = depth < DEEPEST && !this.#canGuess(term) && sourceOf(this.trace, last - 1);
      return source ? this.textOf(source, depth + 1) : undefined;
    };
    const declaration = language.profile.declarators && declarationOf(term.file, last - 1);
    if (!declaration) {
      const value = follow();
      return value && this.prologue.bind(term, value, term.isPlace);
    }
    const { before, after } = declaratorOf(declaration);
    const isNumber = !after && before.split(/\s+/).every((word) => language.types.has(word));
    const given = after && declaration.role === "member" ? undefined : follow();
    const least = isNumber ? this.#guess(term) : this.trace.terms.runtime.zero ?? "0";
    return this.prologue.declare(term, declaration, given ?? least);
  }

  /** Replaces the longest of these terms whose value is known, or else one that can be rebuilt. */
  #replacement(code: TokenRun, chain: readonly Term[], depth: number): [Change] | undefined {
    // A call on an object that the prologue makes may change it, so it must really run.
    const isMade = chain.some((term) => term.isReceiver && this.prologue.variableFor(term));
    for (const term of this.filling.keepsPaths ? chain : chain.toReversed()) {
      const name = this.prologue.variableFor(term);
      if (name) return [replace(term, name)];
      const sample = this.#usableSample(code, term, depth);
      if (sample && !isMade) {
        return [replace(term, this.#valueAt(code, term, sample.literal, sample.type))];
      }
    }
    const paths = chain.filter(({ reach }) => reach === "path").toReversed();
    const [longest] = paths;
    if (!longest || !isLocal(this.trace.terms, longest, !!this.filling.guess)) return undefined;
    for (const term of this.filling.guess ? [longest] : paths) {
      const name = this.remake(term, depth);
      if (name) return [replace(term, name)];
    }
    return [replace(longest, this.#valueAt(code, longest, this.#guess(longest)))];
  }

  #usableSample(code: TokenRun, term: Term, depth: number): Sample | undefined {
    const { trace, filling } = this;
    const { file, file: { tokens }, first, last, reach } = term;
    const whole = depth ? [] : [code, valueIn(file.statementAt(first))];
    const isAll = whole.some((run) => run?.first === first && run.last === last);
    if (reach !== "path" && (!filling.replacesCalls || term.isPlace || isAll)) return undefined;
    const sample = trace.at(term) ?? (last === term.root + 1 ? trace.near(term) : undefined);
    if (!sample?.literal || trace.isUnfinished(term)) return undefined;
    const isCalled = term.isReceiver && tokens.text(last + 2) === "(";
    if (sample.isPartial && (filling.remakesObjects || isCalled || depth > 0)) return undefined;
    // An array has become a pointer by the time that it is seen.
    const declaration = sample.type.endsWith("*") && declarationOf(file, last - 1);
    return declaration && declaratorOf(declaration).after ? undefined : sample;
  }

  /** A value as it can stand in a term's place: itself, or a variable that holds it. */
  #valueAt(code: TokenRun, term: Term, value: string, type?: string): string {
    const twins = this.trace.terms.within(code).flat().filter(({ text }) => text === term.text);
    const isAssigned = twins.some(({ isPlace }) => isPlace);
    const isShared = twins.length > 1 && /[[{(]/.test(value);
    // A null pointer says nothing of what it should point to.
    const declaration = type === "void*" && declarationOf(term.file, term.last - 1);
    if (declaration) return this.prologue.declare(term, declaration, value);
    const binds = this.filling.binds || isShared || isAssigned;
    return binds ? this.prologue.bind(term, value, isAssigned, type) : placed(term, value);
  }

  /** Where types are checked, no guess will have the methods of an object of unknown type. */
  #canGuess({ file, last, isReceiver }: Term): boolean {
    if (!this.filling.guess) return false;
    const declaration = declarationOf(file, last - 1);
    const isList = file.tokens.text(last) === "[" && file.language.profile.values?.includes("[]");
    return !isReceiver || isList || !this.trace.terms.runtime.entry ||
      !!(declaration && typeOf(declaration));
  }

  #guess(term: Term): string {
    const [type, zero] = [this.trace.at(term)?.type, this.trace.terms.runtime.zero];
    if (zero && type && /\w$/.test(type)) return type + zero;
    return leastLike(
      term.file,
      declarationOf(term.file, term.last - 1),
      this.filling.guess?.(term),
    );
  }

  /** Not every value may stand in a string, so each gets a variable. */
  #inStrings(code: TokenRun): Change[] {
    return termsInStrings(this.trace.terms, code).map((term) => {
      const { literal, type } = this.trace.near(term) ?? {};
      const name = this.prologue.variableFor(term) ??
        this.prologue.bind(term, literal || this.#guess(term), false, type);
      return replace(term, name);
    });
  }
}

/** At the entry point there is nothing to return to. */
function withoutReturns(code: TokenRun): Change[] {
  const { file } = code;
  const { discard, emptyBlock = "", runtime } = file.language.profile;
  const dropsValue = discard ??
    /^\W*=/.exec(runtime?.evaluate.replace("_", "") ?? "")?.[0].replace("=", "_=") ?? "";
  return returnsIn(code).flatMap((token) => {
    const hasValue = hasOperand(file, token);
    if (!hasValue && runtime?.entry) return [];
    const place = {
      ...tokenSpan(file, token, token + 1),
      ...hasValue && { end: file.tokens.start(token + 1) },
    };
    return replace(place, hasValue ? dropsValue : emptyBlock);
  });
}
