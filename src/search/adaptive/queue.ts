import { firstIndex } from "../../source/first_index.ts";
import type { Attempt } from "./attempts.ts";
import { build, type Built, rerated } from "./build.ts";
import { outlooksOf } from "./outlook.ts";
import type { Plan } from "./plan.ts";
import type { State } from "./state.ts";

/** How far a round has come through its plan. */
export interface Cursor {
  /** Of the first attempt that has not been looked at. */
  readonly index: number;
  /** Attempts that have turned out worse than planned, best first. */
  readonly deferred: readonly { readonly index: number; readonly score: number }[];
}

export const FIRST: Cursor = { index: 0, deferred: [] };

/** An attempt keeps its turn while it has this share of the next one's score, which may sink too. */
const TOLERANCE = 0.8;

/** An attempt whose turn has come, rated by all that is known now. */
export interface Turn {
  readonly attempt: Attempt;
  /** There is none if the changes come to nothing, or are not allowed. */
  readonly built: Built | undefined;
  readonly cursor: Cursor;
}

/**
 * The order of a round. To build every candidate would take too long, so attempts are planned
 * without. Each is built and rated again when its turn comes, and goes further back if it has sunk.
 */
export class Queue {
  readonly #built = new Map<number, Built | undefined>();
  readonly #outlookAt: ReturnType<typeof outlooksOf>;

  constructor(private readonly plan: Plan, private readonly start: State) {
    this.#outlookAt = outlooksOf(plan, start.proposals.revision);
  }

  /** The best attempt that is left, by the model and the needs of `now`. */
  take({ index, deferred }: Cursor, now: State): Turn | undefined {
    const { attempts, isRecheck } = this.plan;
    while (index < attempts.length || deferred.length) {
      const isFresh = (attempts[index]?.score ?? -1) > (deferred[0]?.score ?? -1);
      const at = isFresh ? index++ : deferred[0].index;
      if (!isFresh) deferred = deferred.slice(1);
      if (!this.#built.has(at)) this.#built.set(at, this.#build(at));
      const built = this.#built.get(at);
      const attempt = built ? rerated(attempts[at], built, now) : attempts[at];
      const { score } = attempt;
      const rival = Math.max(attempts[index]?.score ?? 0, deferred[0]?.score ?? 0);
      if (isRecheck || !built || score >= rival * TOLERANCE) {
        return { attempt, built, cursor: { index, deferred } };
      }
      const place = firstIndex(deferred.length, (other) => deferred[other].score < score);
      deferred = deferred.toSpliced(place, 0, { index: at, score });
    }
    return undefined;
  }

  #build(index: number): Built | undefined {
    const { proposals } = this.start;
    const { tracked: { pass, proposal }, group } = this.plan.attempts[index];
    const question = proposals.question(pass, proposal, group, this.#outlookAt(index));
    return question && build(proposals, pass, question);
  }
}
