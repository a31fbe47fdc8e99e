import { coreOf } from "../../edit/clues.ts";
import type { Extent } from "../model/losses.ts";
import { outcomeOf } from "../model/model.ts";
import { call, once, type Program } from "../program.ts";
import { compareSizes } from "../size.ts";
import { type Attempt, attemptsOn, rated } from "./attempts.ts";
import { isWorthATest } from "./effort.ts";
import { afterTrials, onNewText, withoutFailures } from "./history.ts";
import { FULLY_SEEN_BYTES, hasTooManyNodes } from "./limits.ts";
import { firstOf, heaviestFirst, type Plan, type Planner, structural } from "./plan.ts";
import { FIRST, Queue } from "./queue.ts";
import { runRound, runRounds, testAttempt } from "./round.ts";
import { movedTo, type State, type Success } from "./state.ts";

/** All escapes together may take so many tests, and this share of the tests of the rest. */
const BUDGET = { tests: 80, share: 0.125 };
const BUDGET_FACTOR = { quick: 0, normal: 1, max: 8 };
/** A grown text is given up if so many tests have not made it smaller than where it began. */
const GROWN_TESTS = 16;
/** So many ways are tried to take the failing code out of an earlier result. */
const REMOVALS = 3;
/** On trial, a test must be expected to save this share. */
const LEAST_SHARE = 1 / 128;

/**
 * Looks for a way out of a fixpoint, within a budget: first by edits that grow the text, and then
 * by another way down from an earlier result. The best result stays until one of them ends smaller.
 */
export function* escape(start: State): Program<State> {
  const { tests, escapeTests, effort, toBeat } = start;
  const budget = BUDGET_FACTOR[effort] * (BUDGET.tests + BUDGET.share * (tests - escapeTests));
  const limit = tests + budget - escapeTests;
  let state = yield* call(grow, start, (tests + limit) / 2);
  if (!isSmaller(state, start)) state = yield* call(backtrack, state, limit);
  return { ...state, escapeTests: escapeTests + state.tests - tests, stuckAt: toBeat };
}

/** Keeps the revision for `backtrack`, if it is small and at most half of the last that was kept. */
export function withMilestone(state: State): State {
  const { proposals: { revision, hints }, milestones, tests, escapeTests } = state;
  if (!milestones) return state;
  const most = milestones.length ? milestones.at(-1)!.revision.size.bytes / 2 : FULLY_SEEN_BYTES;
  if (revision.frame || revision.size.bytes > most) return state;
  return { ...state, milestones: [...milestones, { revision, hints, tests: tests - escapeTests }] };
}

/** Tries the growing edits, best first, until one pays or the count of tests reaches `limit`. */
function* grow(start: State, limit: number): Program<State> {
  const queue = yield* once(() => {
    const plan = start.tests < limit && growingEdits(start);
    return plan && new Queue(plan, start);
  });
  let [home, cursor] = [start, FIRST];
  while (queue && home.tests < limit && !isSmaller(home, start)) {
    const turn = yield* once(() => queue.take(cursor, home));
    if (!turn) break;
    cursor = turn.cursor;
    const { attempt, built, attempt: { tracked, group, features } } = turn;
    if (!built || !isWorthATest(attempt, home)) continue;
    const { question, answer } = yield* testAttempt(home, attempt, built.question, () => true);
    home = yield* once(() => ({
      ...home,
      model: home.model.after(features, outcomeOf(answer)),
      // It counts as failed. If it pays, its place is gone anyway.
      history: afterTrials(home.history, [tracked.trial(group, "rejected")]),
      tests: home.tests + 1,
    }));
    if (answer.verdict !== "interesting") continue;
    const grown = { question, hints: answer.hints };
    home = yield* call(reduceOnTrial, home, grown, largeGains, GROWN_TESTS);
  }
  return home;
}

function growingEdits(state: State): Plan | undefined {
  const { proposals } = state;
  if (hasTooManyNodes(proposals)) return undefined;
  const growing = (["coarse", "main", "fine"] as const).flatMap((stage) => proposals.at(stage))
    .filter(({ proposal }) => proposal.isDetour);
  // Rounds have skipped them on this very text.
  return firstOf(attemptsOn(growing, { ...state, history: onNewText(state.history) }));
}

/**
 * Reduces an interesting candidate that may be larger than the best result, and goes on from there
 * as soon as it is smaller. Otherwise it returns home, with only what the model has learnt.
 */
export function* reduceOnTrial(
  home: State,
  start: Success,
  planner: Planner,
  mostTests = Infinity,
): Program<State> {
  yield;
  // What could not go before may go now; that is what the candidate is for.
  const history = withoutFailures(home.history);
  const away = yield* once(() => ({ ...movedTo(home, start), history, needs: [] }));
  const untilPaid: Planner = (now) => isSmaller(now, home) ? undefined : planner(now);
  return better(home, yield* runRounds(away, untilPaid, mostTests));
}

/**
 * An input often fails in several places, and the first that the search keeps may not reduce best.
 * So this goes back to an earlier result and deletes the place that the fixpoint kept. If that still
 * fails, it is reduced anew. A run does this once.
 */
function* backtrack(start: State, limit: number): Program<State> {
  const { tests, escapeTests, milestones = [] } = start;
  // Another way down takes about as many tests as the first.
  const earlier = milestones.find((one) => tests - escapeTests - one.tests <= limit - tests);
  const home = { ...start, milestones: undefined };
  if (!earlier || earlier.revision.size.solid <= home.toBeat.solid) return home;
  yield;
  const from = yield* once(() => ({
    ...home,
    proposals: home.proposals.on(
      earlier.revision,
      earlier.hints && { ...earlier.hints, positions: [] },
    ),
    toBeat: earlier.revision.size,
    history: withoutFailures(home.history),
    needs: [],
    quota: 1,
  }));
  const plan = yield* once(() => removalsOf(failingPlace(home), from));
  const other = plan ? yield* call(runRound, from, plan, REMOVALS) : from;
  if (!isSmaller(other, from)) return better(home, other);
  // Small gains are worth their tests only once this way looks the better one.
  const planner: Planner = (now) =>
    tokensIn(now) < tokensIn(home) ? structural(now) : largeGains(now);
  return better(home, yield* call(runRounds, other, planner, limit - other.tests));
}

function largeGains(state: State): Plan | undefined {
  return heaviestFirst(state, state.toBeat.solid * LEAST_SHARE);
}

function tokensIn({ proposals }: State): number {
  return proposals.revision.parsed.reduce((sum, file) => sum + file.tokens.count, 0);
}

/** The place that the failure names, or else the smallest that it was last found to need. */
function failingPlace({ proposals: { revision, document }, needs }: State): Extent | undefined {
  const [spot] = document.clues.spots;
  const origin = spot?.hasLine && revision.originOf(coreOf(spot));
  if (origin) return { from: origin, to: origin };
  return needs.slice(-8).map(({ extents }) => extents[0]).sort((a, b) =>
    (a.to - a.from) - (b.to - b.from)
  )[0];
}

/** The deletions of a place, by their chance of leaving valid code and the rest of it. */
function removalsOf(place: Extent | undefined, state: State): Plan | undefined {
  const attempts = state.proposals.at("main").flatMap((tracked): Attempt[] => {
    const [, after] = tracked.unitsIn({ from: 0, to: place?.from ?? -1 });
    const group = [after - 1, after] as const;
    const isWhole = tracked.pass.discards && tracked.proposal.key.length < 2;
    if (!isWhole || !after || tracked.extent(group).to < place!.to) return [];
    const attempt = rated(tracked, { group, basis: "rest" }, state);
    const worth = 1 / Math.sqrt(attempt.worth);
    return [{ ...attempt, worth, score: attempt.chance * worth }];
  });
  return firstOf(attempts);
}

/** The smaller of two states, with what the model has learnt by the later one. */
function better(earlier: State, later: State): State {
  return isSmaller(later, earlier) ? later : { ...earlier, model: later.model, tests: later.tests };
}

function isSmaller(one: State, other: State): boolean {
  return compareSizes(one.toBeat, other.toBeat) < 0;
}
