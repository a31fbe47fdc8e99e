import type { Stage } from "../../edit/pass.ts";
import { type Attempt, attemptsOn } from "./attempts.ts";
import type { Memory } from "./memory.ts";
import { type Effort, isDue, isWorthATest } from "./patience.ts";
import type { Proposals } from "./proposals.ts";

const LONGEST_ROUND = 256;
const FIRST_BREADTH = 400;
/** Above this size, cheap coarse cuts come first, for as long as they promise this share. */
const LARGE_BYTES = 256 * 1024;
const COARSE_SHARE = 1 / 16;
/** An attempt that promises this share is taken without looking for a better one. */
const AMPLE_SHARE = 1 / 32;
/** A tree of more than this would not fit in memory. */
const LARGEST_PARSED_BYTES = 16 * 1024 * 1024;
const BYTES_PER_FILE = 256;

/** Chooses the attempts of the next round, best first. It has none when the search is done. */
export class Planner {
  constructor(
    private readonly proposals: Proposals,
    private readonly memory: Memory,
    private readonly effort: Effort,
  ) {}

  /** From coarse to fine: a stage gets its turn when those before it have nothing due. */
  structural(): Attempt[] | undefined {
    if (this.#isTooLargeToParse) return this.#due(["coarse", "large"]);
    return this.#beforeParsing() ?? this.#heaviestFirst() ?? this.#due(["fine"]);
  }

  /** The same, then single tokens and lines, and then one more try of all that has failed. */
  thorough(): Attempt[] | undefined {
    if (this.#isTooLargeToParse) return this.structural() ?? this.#lastLap(["coarse", "large"]);
    const widest: Stage[] = this.effort === "max" ? ["max"] : [];
    return this.structural() ?? this.#due(["last"]) ?? this.#due(widest) ??
      this.#lastLap(["coarse", "main", "fine", "last", ...widest]);
  }

  get #isTooLargeToParse(): boolean {
    return this.proposals.revision.size.bytes > LARGEST_PARSED_BYTES;
  }

  /** Puts off building the tree of a large input, for as long as cuts that need none pay well. */
  #beforeParsing(): Attempt[] | undefined {
    const { bytes, files } = this.proposals.revision.size;
    if (bytes + files * BYTES_PER_FILE <= LARGE_BYTES) return undefined;
    const attempts = this.#due(["coarse", "large"]);
    const least = bytes * COARSE_SHARE;
    if (!attempts || attempts[0].score < least) return undefined;
    return attempts.filter(({ score }) => score >= least / 2);
  }

  /** Looks at ever more nodes, until none that is left out could beat the best attempt. */
  #heaviestFirst(): Attempt[] | undefined {
    const ample = this.proposals.revision.size.bytes * AMPLE_SHARE;
    for (let breadth = FIRST_BREADTH;; breadth *= 4) {
      const floor = this.proposals.floor(breadth);
      const attempts = this.#due(["coarse", "main"], floor ? breadth : Infinity);
      // An attempt on a node could hardly score more than half of its weight.
      if (!floor || (attempts && attempts[0].score >= Math.min(floor / 2, ample))) return attempts;
    }
  }

  /** The oldest failures go first, so the lap ends one full turn after the last success. */
  #lastLap(stages: readonly Stage[]): Attempt[] | undefined {
    const age = ({ failure }: Attempt): number => failure?.generation ?? 0;
    return first(this.#worthATest(stages), (a, b) => age(a) - age(b) || b.score - a.score)
      ?.map((attempt) => ({ ...attempt, score: 1 }));
  }

  #due(stages: readonly Stage[], breadth?: number): Attempt[] | undefined {
    const { size } = this.proposals.revision;
    const attempts = this.#worthATest(stages, breadth, (attempt) => isDue(attempt, size));
    return first(attempts, (a, b) => b.score - a.score);
  }

  *#worthATest(
    stages: readonly Stage[],
    breadth?: number,
    isWanted: (attempt: Attempt) => boolean = () => true,
  ): Generator<Attempt> {
    const { proposals, memory, effort } = this;
    for (const stage of stages) {
      const tracked = proposals.at(stage, stage === "main" ? breadth : Infinity);
      for (const attempt of attemptsOn(tracked, memory)) {
        if (!isWanted(attempt)) continue;
        if (isWorthATest(attempt, memory, effort, proposals.revision.size)) yield attempt;
      }
    }
  }
}

/** A round's worth of attempts in this order, if there are any. The rest is never held at once. */
function first(
  attempts: Iterable<Attempt>,
  order: (a: Attempt, b: Attempt) => number,
): Attempt[] | undefined {
  let kept: Attempt[] = [];
  for (const attempt of attempts) {
    if (kept.push(attempt) === 4 * LONGEST_ROUND) kept = kept.sort(order).slice(0, LONGEST_ROUND);
  }
  return kept.length ? kept.sort(order).slice(0, LONGEST_ROUND) : undefined;
}
