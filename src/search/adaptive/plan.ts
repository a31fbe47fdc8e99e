import type { Stage } from "../../edit/pass.ts";
import { outlineInSteps } from "../../syntax/tree/outline.ts";
import { BYTES_PER_FILE } from "../size.ts";
import { type Attempt, attemptsOn } from "./attempts.ts";
import type { Memory } from "./memory.ts";
import { type Effort, isDue, isOutdated, isWorthATest } from "./patience.ts";
import type { Proposals } from "./proposals.ts";
import {
  hasTooManyNodes,
  hasTooManySpans,
  isTooLargeToParse,
  LARGE_BYTES,
  LONGEST_ROUND,
  WIDEST_BREADTH,
} from "./limits.ts";

const FIRST_BREADTH = 400;
/** On a large input, coarse cuts come first for as long as they promise this share. */
const COARSE_SHARE = 1 / 16;
/** With no tree to turn to, they go on until they promise neither so many bytes nor this share. */
const LEAST_COARSE = { bytes: 16 * 1024, share: 1 / 64 };
/** An attempt that promises this share is taken without looking for a better one. */
const AMPLE_SHARE = 1 / 32;
/** The tree of less than this is built too quickly to need pauses. */
const QUICKLY_PARSED_BYTES = 64 * 1024;
const SMALL_SKETCH = 256;

/**
 * Chooses the attempts of the next round, best first. It has none when the search is done, or when
 * what is left is beyond the limits of one plan.
 */
export class Planner {
  constructor(
    private readonly proposals: Proposals,
    private readonly memory: Memory,
    private readonly effort: Effort,
  ) {}

  /** Does the analysis that any plan will need, with pauses. */
  *prepare(): Generator<void> {
    const { proposals, proposals: { revision, document, toolkit } } = this;
    if (revision.size.bytes < QUICKLY_PARSED_BYTES) return;
    for (const file of document.files) {
      if (file.size > LARGE_BYTES && !file.isBinary) yield* outlineInSteps(file);
    }
    if (isTooLargeToParse(revision) || this.#beforeParsing()) return;
    for (
      const analyse of [
        () => document.files.map((file) => file.nodes),
        () => proposals.floor(FIRST_BREADTH),
      ]
    ) {
      toolkit.faults.guard<unknown>("syntax", analyse);
      yield;
    }
  }

  /** From coarse to fine: a stage gets its turn when those before it have nothing due. */
  structural(): Attempt[] | undefined {
    const { revision } = this.proposals;
    if (isTooLargeToParse(revision)) {
      return this.#unparsed(Math.min(LEAST_COARSE.bytes, revision.size.bytes * LEAST_COARSE.share));
    }
    return this.#beforeParsing() ?? this.heaviestFirst() ??
      (hasTooManyNodes(this.proposals) ? undefined : this.#due(["fine"]));
  }

  /** The same, then single tokens and lines, and then one more try of all that has failed. */
  thorough(): Attempt[] | undefined {
    const attempts = this.structural();
    if (attempts) return attempts;
    if (hasTooManyNodes(this.proposals)) return this.exhaustive("coarse");
    const hasWidest = this.effort === "max" && !hasTooManySpans(this.proposals.revision);
    const widest: Stage[] = hasWidest ? ["max"] : [];
    const { size } = this.proposals.revision;
    return this.#lastLap(["coarse", "main", "fine"], (attempt) => isOutdated(attempt, size)) ??
      this.#due(["last"]) ?? this.#due(widest) ??
      this.#lastLap(["coarse", "main", "fine", "last", ...widest]);
  }

  /** All of one stage, and then one more try of what has failed. */
  exhaustive(stage: Stage): Attempt[] | undefined {
    return this.#due([stage]) ?? this.#lastLap([stage]);
  }

  /**
   * Looks at ever more nodes, until none that is left out could beat the best attempt, or score the
   * `least` that is worth a test.
   */
  heaviestFirst(least = 0): Attempt[] | undefined {
    const ample = this.proposals.revision.size.bytes * AMPLE_SHARE;
    for (let breadth = FIRST_BREADTH;; breadth *= 4) {
      const floor = this.proposals.floor(breadth);
      const attempts = atLeast(least, this.#due(["coarse", "main"], floor ? breadth : Infinity));
      // An attempt on a node could hardly score more than half of its weight.
      if (floor / 2 <= least) return attempts;
      if (attempts && attempts[0].score >= Math.min(floor / 2, ample)) return attempts;
      if (breadth >= WIDEST_BREADTH && hasTooManyNodes(this.proposals)) return undefined;
    }
  }

  /** Puts off building the tree of a large input, for as long as cuts that need none pay well. */
  #beforeParsing(): Attempt[] | undefined {
    const { bytes, files } = this.proposals.revision.size;
    return bytes + files * BYTES_PER_FILE > LARGE_BYTES
      ? this.#unparsed(bytes * COARSE_SHARE)
      : undefined;
  }

  #unparsed(least: number): Attempt[] | undefined {
    const attempts = this.#due(["coarse", "large"]);
    return attempts && attempts[0].score >= least ? atLeast(least / 2, attempts) : undefined;
  }

  /** The oldest failures go first, so the lap ends one full turn after the last success. */
  #lastLap(
    stages: readonly Stage[],
    isWanted?: (attempt: Attempt) => boolean,
  ): Attempt[] | undefined {
    const age = ({ failure }: Attempt): number => failure?.generation ?? 0;
    return first(
      this.#worthATest(stages, undefined, isWanted),
      (a, b) => age(a) - age(b) || b.score - a.score,
    )
      ?.map((attempt) => ({ ...attempt, score: 1, isInLastLap: true }));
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
    const insists = effort === "max" || isSmallSketch(proposals);
    for (const stage of stages) {
      const tracked = proposals.at(stage, stage === "main" ? breadth : Infinity);
      for (const attempt of attemptsOn(tracked, memory, proposals.document.clues.spots)) {
        if (!isWanted(attempt)) continue;
        if (!isWorthATest(attempt, memory, effort, proposals.revision.size)) continue;
        yield insists ? { ...attempt, isInsisted: true } : attempt;
      }
    }
  }
}

/** A sketch only guesses at names and places, so near the end what was learnt of them saves no test. */
export function isSmallSketch({ revision, document }: Proposals): boolean {
  return revision.size.solid <= SMALL_SKETCH &&
    document.files.some(({ language }) => language.profile.isApproximate);
}

function atLeast(least: number, attempts: Attempt[] = []): Attempt[] | undefined {
  const kept = attempts.filter(({ score }) => score >= least);
  return kept.length ? kept : undefined;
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
