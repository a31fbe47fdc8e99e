import type { Answer } from "../model/verdict.ts";
import type { Bookmark } from "./adaptive/bookmark.ts";
import type { Question } from "./question.ts";

/**
 * A state of a search. It never changes, so the session can follow answers that it has only
 * guessed and then come back.
 */
export interface Step {
  readonly question: Question;
  /** How likely it is to be interesting, if more is known of that than when it was made. */
  readonly chance?: number;
  /** What an answer means to the search, if not what it says. */
  weigh?(answer: Answer): Answer;
  after(answer: Answer): Next;
}

/** A bounded piece of the work that leads to the next step. */
export interface Work {
  (): Next;
  /** Where the search stands, if it can be taken up from here. */
  readonly bookmark?: () => Bookmark;
}

/** There is nothing at the end of the search. */
export type Next = Step | Work | undefined;

/** Makes a piece of work of each stretch between a generator's pauses. */
export function inPieces<T>(work: Iterator<void, T>, then: (result: T) => Next): Work {
  return function piece(): Next {
    const { done, value } = work.next();
    return done ? then(value) : piece;
  };
}

/** A step that is worked out when first needed. Work done for a guess is kept in case it is right. */
export class LazyStep {
  #next: Next;
  #bookmark: Work["bookmark"];
  readonly #following = new Map<string, LazyStep>();

  constructor(next: Next) {
    this.#next = next;
  }

  /** Whether `question` is known without costly work. */
  get isReady(): boolean {
    return typeof this.#next !== "function";
  }

  /** The latest that the work on this step has passed. */
  get bookmark(): Work["bookmark"] {
    return this.#bookmark;
  }

  /** Does one piece of the work that is left. */
  work(): void {
    if (typeof this.#next !== "function") return;
    this.#bookmark = this.#next.bookmark ?? this.#bookmark;
    this.#next = this.#next();
  }

  /** There is none at the end of the search. */
  get question(): Question | undefined {
    return this.#step()?.question;
  }

  get chance(): number {
    return this.#step()?.chance ?? this.question?.chance ?? 0;
  }

  weigh(answer: Answer): Answer {
    return this.#step()?.weigh?.(answer) ?? answer;
  }

  after(given: Answer): LazyStep {
    const answer = this.weigh(given);
    const key = answer.hints ? answer.verdict + JSON.stringify(answer.hints) : answer.verdict;
    let following = this.#following.get(key);
    if (!following) this.#following.set(key, following = new LazyStep(this.#step()?.after(answer)));
    return following;
  }

  #step(): Step | undefined {
    while (typeof this.#next === "function") this.work();
    return this.#next;
  }
}
