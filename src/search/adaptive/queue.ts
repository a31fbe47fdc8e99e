import { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import type { Attempt } from "./attempts.ts";
import { doubtAbout, doubted } from "./doubts.ts";
import { Losses } from "./losses.ts";
import type { Lesson, Need } from "./memory.ts";
import { stillHolds } from "./patience.ts";
import type { Proposals } from "./proposals.ts";
import type { Round } from "./round.ts";

/** What one future of a round has yet to try. */
export interface Rest {
  /** Of the first attempt that has not been looked at. */
  readonly index: number;
  /** Attempts that a doubt has put behind others, best first. */
  readonly putOff: readonly Looked[];
}

/** An attempt whose candidate has been looked at. Without a question it needs no test. */
interface Looked {
  readonly planned: Attempt;
  readonly attempt: Attempt;
  readonly question: Question | undefined;
}

/**
 * The order of a round. Attempts are planned before their candidates are built, so each gets a
 * second look when its turn comes, and goes further back if that raises a doubt.
 */
export class Queue {
  readonly #built = new Map<Attempt, { question: Question; losses: Losses } | undefined>();
  readonly #needs: readonly Need[];

  constructor(private readonly round: Round) {
    const { memory, attempts: [first], proposals: { revision: { size } } } = round;
    this.#needs = memory.records.needs.filter((need) => stillHolds(need, size, first?.isInLastLap));
  }

  isSmaller({ draft }: Question): boolean {
    return compareSizes(draft.size, this.round.toBeat) < 0;
  }

  /** The best of the rest, after these lessons of the round. */
  take({ index, putOff }: Rest, lessons: readonly Lesson[]): Looked & { rest: Rest } | undefined {
    const { attempts } = this.round;
    const needs = [...this.#needs, ...lessons.flatMap(({ need }) => need ?? [])];
    while (index < attempts.length || putOff.length) {
      const isFresh = (attempts[index]?.score ?? -1) > (putOff[0]?.attempt.score ?? -1);
      const looked = this.#look(isFresh ? attempts[index++] : putOff[0].planned, needs);
      if (!isFresh) putOff = putOff.slice(1);
      const { score, doubt } = looked.attempt;
      const rival = Math.max(attempts[index]?.score ?? 0, putOff[0]?.attempt.score ?? 0);
      if (!doubt || score >= rival) return { ...looked, rest: { index, putOff } };
      putOff = [...putOff, looked].sort((a, b) => b.attempt.score - a.attempt.score);
    }
    return undefined;
  }

  /** The place that a rejection shows to be needed, if it can have no other cause. */
  needShownBy({ doubt, tracked: { pass } }: Attempt, { draft }: Question): Need | undefined {
    if (doubt?.name === "orphans a name" || draft.edits.length > 1) return undefined;
    // The cuts of other passes mostly fail for the syntax that they break.
    const [extent] = pass.discards ? new Losses(draft).extents : [];
    return extent && { ...extent, solid: draft.revision.size.solid };
  }

  #look(planned: Attempt, needs: readonly Need[]): Looked {
    const { proposals, memory } = this.round;
    const built = this.#build(planned);
    const doubt = built &&
      proposals.toolkit.faults.guard(
        "syntax",
        () => doubtAbout(planned, built.losses, proposals, needs),
      );
    const attempt = doubt ? doubted(planned, doubt, memory) : planned;
    return { planned, attempt, question: built?.question };
  }

  #build(attempt: Attempt): { question: Question; losses: Losses } | undefined {
    if (!this.#built.has(attempt)) {
      const question = toQuestion(attempt, this.round.proposals);
      const { isDetour, isProbe } = attempt.tracked.proposal;
      const isUseful = question && (this.isSmaller(question) || isDetour || isProbe);
      this.#built.set(
        attempt,
        isUseful ? { question, losses: new Losses(question.draft) } : undefined,
      );
    }
    return this.#built.get(attempt);
  }
}

export function toQuestion(attempt: Attempt, proposals: Proposals): Question | undefined {
  const { tracked, from, to, chance, outlook } = attempt;
  const { pass: { name, isCosmetic }, proposal: { isProbe } } = tracked;
  const draft = proposals.draft(tracked, from, to);
  if (!draft?.edits.length) return undefined;
  return new Question(name, draft, chance, {
    isCosmetic,
    outlook,
    role: isProbe ? "probe" : "edit",
  });
}
