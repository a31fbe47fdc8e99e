import type { Answer } from "../model/verdict.ts";
import type { Program, Prompt, Strategy } from "./program.ts";

/** What a generator has been sent, latest first. */
interface Replies {
  readonly latest: unknown;
  readonly earlier: Replies | undefined;
}

/** A program that waits for a reply. It can be resumed many times, with a different one each time. */
interface Frame {
  readonly start: () => Program<unknown>;
  readonly caller?: Frame;
  readonly replies?: Replies;
  /** The running generator. The first to resume the frame takes it, and later ones replay. */
  generator?: Program<unknown>;
}

function takeGenerator(frame: Frame): Program<unknown> {
  const { generator } = frame;
  frame.generator = undefined;
  if (generator) return generator;
  const replies = [];
  for (let link = frame.replies; link; link = link.earlier) replies.push(link.latest);
  const replayed = frame.start();
  while (replies.length) replayed.next(replies.pop());
  return replayed;
}

/**
 * A search between two answers. It can be given several different answers, so the session can
 * follow one that it has only guessed and then come back. Work done for a guess is kept, in case
 * the guess is right.
 */
export class Step<Saved = unknown> {
  #prompt: Prompt | undefined;
  #save: (() => Saved | undefined) | undefined;
  readonly #following = new Map<string, Step<Saved>>();

  /** With no frame, `reply` is the state for the next turn, or nothing at the end of the search. */
  private constructor(
    private readonly strategy: Strategy<unknown, Saved>,
    private frame: Frame | undefined,
    private reply: unknown,
  ) {}

  static first<State, Saved>(strategy: Strategy<State, Saved>): Step<Saved> {
    return new Step<Saved>(strategy, undefined, strategy.start);
  }

  /** Whether `prompt` is known without more work. */
  get isReady(): boolean {
    return !!this.#prompt || !(this.frame || this.reply);
  }

  /** There is none at the end of the search. */
  get prompt(): Prompt | undefined {
    while (!this.isReady) this.work();
    return this.#prompt;
  }

  /** The state of the latest turn that has begun since the last answer, if one has. */
  save(): Saved | undefined {
    return this.#save?.();
  }

  /** Runs the search up to its next pause or question. */
  work(): void {
    while (!this.isReady) {
      const frame = this.frame ?? this.#beginTurn(this.reply);
      const generator = takeGenerator(frame);
      const { done, value } = generator.next(this.reply);
      const replies = { latest: this.reply, earlier: frame.replies };
      this.frame = done ? frame.caller : { ...frame, replies, generator };
      this.reply = done ? value : undefined;
      if (done) continue;
      if (!value) return;
      if (typeof value === "function") this.frame = { start: value, caller: this.frame };
      else this.#prompt = value;
    }
  }

  weigh(answer: Answer): Answer {
    return this.prompt?.weigh?.(answer) ?? answer;
  }

  after(given: Answer): Step<Saved> {
    const answer = this.weigh(given);
    const key = answer.hints ? answer.verdict + JSON.stringify(answer.hints) : answer.verdict;
    let following = this.#following.get(key);
    if (!following) {
      this.#following.set(key, following = new Step(this.strategy, this.frame, answer));
      following.work();
    }
    return following;
  }

  #beginTurn(state: unknown): Frame {
    const { strategy } = this;
    this.#save = () => strategy.save?.(state);
    return { start: () => strategy.turn(state) };
  }
}
