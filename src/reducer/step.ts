import type { Answer } from "../model/verdict.ts";
import type { Question } from "./question.ts";

/**
 * A state of a search. It never changes, so the session can follow answers that it has only
 * guessed and then come back.
 */
export interface Step {
  readonly question: Question;
  after(answer: Answer): Next;
}

/** The next step, costly work that leads towards it, or the end of the search. */
export type Next = Step | (() => Next) | undefined;

/** A step that is worked out when first needed. Work done for a guess is kept in case it is right. */
export class LazyStep {
  #next: Next;
  readonly #following = new Map<string, LazyStep>();

  constructor(next: Next) {
    this.#next = next;
  }

  /** Whether `question` is known without costly work. */
  get isReady(): boolean {
    return typeof this.#next !== "function";
  }

  /** There is none at the end of the search. */
  get question(): Question | undefined {
    return this.#step()?.question;
  }

  after(answer: Answer): LazyStep {
    const key = answer.hints ? answer.verdict + JSON.stringify(answer.hints) : answer.verdict;
    let following = this.#following.get(key);
    if (!following) this.#following.set(key, following = new LazyStep(this.#step()?.after(answer)));
    return following;
  }

  #step(): Step | undefined {
    while (typeof this.#next === "function") this.#next = this.#next();
    return this.#next;
  }
}
