import type { Stage } from "../../edit/pass.ts";
import { outlineInSteps } from "../../syntax/tree/outline.ts";
import type { Program } from "../program.ts";
import { BYTES_PER_FILE } from "../size.ts";
import { type Attempt, attemptsOn } from "./attempts.ts";
import { isWorthATest } from "./effort.ts";
import {
  hasTooManyNodes,
  hasTooManySpans,
  isTooLargeToParse,
  LARGE_BYTES,
  LARGEST_WHOLE_BYTES,
  LONGEST_ROUND,
  WIDEST_BREADTH,
} from "./limits.ts";
import type { State } from "./state.ts";

/** The attempts of one round, in order. There is at least one. */
export interface Plan {
  readonly attempts: readonly Attempt[];
  /** They have all failed before, and go by the age of that failure and not by their scores. */
  readonly isRecheck?: boolean;
}

/** Gives no plan if nothing is due, or if what is left is beyond the limits of one plan. */
export type Planner = (state: State) => Plan | undefined;

const FIRST_BREADTH = 400;
/** On a large input, coarse cuts come first for as long as they promise this share. */
const COARSE_SHARE = 1 / 16;
/** With no tree to turn to, they go on until they promise neither so many bytes nor this share. */
const LEAST_COARSE = { bytes: 16 * 1024, share: 1 / 64 };
/** An attempt that promises this share is taken without looking for a better one. */
const AMPLE_SHARE = 1 / 32;
/** The tree of less than this is built too quickly to need pauses. */
const QUICKLY_PARSED_BYTES = 64 * 1024;
/** What has failed is due again once the files have shrunk to this share, or near the end to that. */
const RETRY_SHARE = { early: 0.5, late: 0.85 };

/** Runs a planner, after doing with pauses the analysis that any plan will need. */
export function* planWith(planner: Planner, state: State): Program<Plan | undefined> {
  const { proposals, proposals: { revision, document, toolkit } } = state;
  yield;
  if (revision.size.bytes < QUICKLY_PARSED_BYTES) return planner(state);
  for (const file of document.files) {
    if (file.size > LARGE_BYTES && !file.isBinary) yield* outlineInSteps(file);
  }
  if (!isTooLargeToParse(revision) && !beforeParsing(state)) {
    toolkit.faults.guard("syntax", () => document.files.map((file) => file.nodes));
    yield;
    proposals.floor(FIRST_BREADTH);
    yield;
  }
  return planner(state);
}

/** From coarse to fine: a stage gets its turn when those before it have nothing due. */
export function structural(state: State): Plan | undefined {
  const { proposals, proposals: { revision } } = state;
  if (isTooLargeToParse(revision)) {
    const { bytes } = revision.size;
    return beforeParsing(state) ??
      (bytes > LARGEST_WHOLE_BYTES
        ? undefined
        : atLeast(bytes * COARSE_SHARE, due(state, ["whole"]))) ??
      unparsed(state, Math.min(LEAST_COARSE.bytes, bytes * LEAST_COARSE.share));
  }
  return beforeParsing(state) ?? heaviestFirst(state) ??
    (hasTooManyNodes(proposals) ? undefined : due(state, ["fine"]));
}

/** The same, then single tokens and lines, and then one more try of what has failed. */
export function thorough(state: State): Plan | undefined {
  const plan = structural(state);
  if (plan) return plan;
  if (hasTooManyNodes(state.proposals)) return exhaustive(state, "coarse");
  const hasWidest = state.effort === "max" && !hasTooManySpans(state.proposals.revision);
  const widest: Stage[] = hasWidest ? ["max"] : [];
  return recheck(state, ["coarse", "main", "fine"], RETRY_SHARE.late) ??
    due(state, ["last"]) ?? due(state, widest) ??
    recheck(state, ["coarse", "main", "fine", "last", ...widest]);
}

/** All of one stage, and then one more try of what has failed. */
export function exhaustive(state: State, stage: Stage): Plan | undefined {
  return due(state, [stage]) ?? recheck(state, [stage]);
}

/**
 * Looks at ever more nodes, until none that is left out could beat the best attempt, or score the
 * `least` that is wanted.
 */
export function heaviestFirst(state: State, least = 0): Plan | undefined {
  const { proposals } = state;
  const ample = proposals.revision.size.bytes * AMPLE_SHARE;
  for (let breadth = FIRST_BREADTH;; breadth *= 4) {
    const floor = proposals.floor(breadth);
    const plan = atLeast(
      least,
      due(state, ["coarse", "whole", "main"], floor ? breadth : Infinity),
    );
    // An attempt on a node could hardly score more than half of its weight.
    if (floor / 2 <= least) return plan;
    if (plan && plan.attempts[0].score >= Math.min(floor / 2, ample)) return plan;
    if (breadth >= WIDEST_BREADTH && hasTooManyNodes(proposals)) return undefined;
  }
}

/** For a text that has grown on trial: the same, with the fine edits that only take code away. */
export function shrinking(state: State, least: number): Plan | undefined {
  const fine = due(state, ["fine"])?.attempts.filter(({ tracked }) => !tracked.pass.invents) ?? [];
  return atLeast(least, firstOf([...heaviestFirst(state, least)?.attempts ?? [], ...fine]));
}

/** Puts off building the tree of a large input, for as long as cuts that need none pay well. */
function beforeParsing(state: State): Plan | undefined {
  const { bytes, files } = state.proposals.revision.size;
  const isLarge = bytes + files * BYTES_PER_FILE > LARGE_BYTES;
  return isLarge ? unparsed(state, bytes * COARSE_SHARE) : undefined;
}

function unparsed(state: State, least: number): Plan | undefined {
  const plan = due(state, ["coarse", "large"]);
  return plan && plan.attempts[0].score >= least ? atLeast(least / 2, plan) : undefined;
}

function due(state: State, stages: readonly Stage[], breadth?: number): Plan | undefined {
  return firstOf(
    attemptsAt(state, stages, RETRY_SHARE.early, breadth),
  );
}

/** The oldest failures go first, so that all have had their try one full turn after the last success. */
function recheck(state: State, stages: readonly Stage[], share = Infinity): Plan | undefined {
  const age = ({ failure }: Attempt): number => failure?.generation ?? 0;
  const plan = firstOf(
    attemptsAt(state, stages, share),
    (a, b) => age(a) - age(b) || b.score - a.score,
  );
  return plan && { ...plan, isRecheck: true };
}

/** What has failed is among them only if the files have since shrunk to this share. */
function* attemptsAt(
  state: State,
  stages: readonly Stage[],
  share: number,
  breadth?: number,
): Generator<Attempt> {
  const { proposals, proposals: { revision: { size } } } = state;
  for (const stage of stages) {
    const tracked = proposals.at(stage, stage === "main" ? breadth : Infinity);
    for (
      const attempt of attemptsOn(tracked, state, ({ solid }) => !(size.solid > solid * share))
    ) {
      // A group with no chance stays in, to be skipped by the round and so halved.
      const isDivisible = attempt.tracked.items.count > 1 && attempt.basis !== "retry";
      if (isDivisible && state.effort !== "quick" || isWorthATest(attempt, state)) yield attempt;
    }
  }
}

function atLeast(least: number, plan: Plan | undefined): Plan | undefined {
  const attempts = plan?.attempts.filter(({ score }) => score >= least);
  return attempts?.length ? { attempts } : undefined;
}

/** A round's worth of attempts in this order, by default best first. The rest is never held at once. */
export function firstOf(
  attempts: Iterable<Attempt>,
  order = (a: Attempt, b: Attempt): number => b.score - a.score,
): Plan | undefined {
  let kept: Attempt[] = [];
  for (const attempt of attempts) {
    if (kept.push(attempt) === 4 * LONGEST_ROUND) kept = kept.sort(order).slice(0, LONGEST_ROUND);
  }
  return kept.length ? { attempts: kept.sort(order).slice(0, LONGEST_ROUND) } : undefined;
}
