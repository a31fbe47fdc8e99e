import type { Answer } from "../model/verdict.ts";
import type { Question } from "./question.ts";

/**
 * A part of a search, written as straight code that waits for answers. A bare `yield` is a pause
 * before costly work, at which the caller may attend to other things.
 *
 * To follow a second answer to the same question, `Step` starts the generator again and feeds it
 * the replies that it had. So a program must depend on nothing but its arguments and its replies,
 * and what is costly, or must keep its identity, goes through `call` or `once`.
 */
export type Program<Result> = Generator<Prompt | (() => Program<unknown>) | void, Result>;

export interface Prompt {
  readonly question: Question;
  /** How likely it is to be interesting. */
  readonly chance: number;
  /** What the model has reckoned that chance from. */
  readonly features?: readonly string[];
  /** What an answer means to the search, if not what it says. */
  weigh?(answer: Answer): Answer;
}

/** A whole search: a state, and a turn that leads from each state to the next, or to the end. */
export interface Strategy<State, Saved = never> {
  readonly start: State;
  turn(state: State): Program<State | undefined>;
  /** A state as plain data, if the strategy can go on from that. */
  save?(state: State): Saved;
}

export function* ask(prompt: Prompt): Program<Answer> {
  return yield prompt;
}

/** Runs another program. When its caller is started again, the result is reused. */
export function* call<Args extends unknown[], Result>(
  program: (...args: Args) => Program<Result>,
  ...args: Args
): Program<Result> {
  return yield () => program(...args);
}

/** The same for a plain function. */
export function once<Result>(work: () => Result): Program<Result> {
  // deno-lint-ignore require-yield
  return call(function* () {
    return work();
  });
}
