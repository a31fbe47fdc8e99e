import { outcomeOf } from "../model/model.ts";
import { call, once, type Program } from "../program.ts";
import { compareSizes } from "../size.ts";
import { attemptsOn } from "./attempts.ts";
import { isWorthATest } from "./effort.ts";
import { afterTrials, onNewText, withoutFailures } from "./history.ts";
import { hasTooManyNodes } from "./limits.ts";
import { firstOf, type Planner, shrinking } from "./plan.ts";
import { FIRST, Queue } from "./queue.ts";
import { runRounds } from "./round.ts";
import { movedTo, type State, type Success } from "./state.ts";
import { testAttempt } from "./try_attempt.ts";

/** All escapes together may take so many tests, and this share of the tests of the rest. */
const BUDGET = { tests: 64, share: 0.25 };
const BUDGET_FACTOR = { quick: 0, normal: 1, max: 8 };
/** A grown text gets so many tests to become smaller, each expected to save this share. */
const TRIAL = { tests: 16, share: 1 / 128 };
/** Edits that grow the text mostly fail, so a few that are likely to parse get a test all the same. */
const LONG_SHOTS = { tests: 8, parsing: 0.5 };

/**
 * Looks for a way out of a fixpoint: tries the edits that grow the text, best first, and reduces
 * each that keeps the failure. It ends when one has become smaller, or the budget is spent.
 */
export function* escape(start: State): Program<State> {
  const { tests, escapeTests, effort, toBeat } = start;
  const budget = BUDGET_FACTOR[effort] * (BUDGET.tests + BUDGET.share * (tests - escapeTests));
  const limit = tests + budget - escapeTests;
  const queue = yield* once(() => tests < limit && growingEdits(start));
  const planner: Planner = (now) => shrinking(now, now.toBeat.solid * TRIAL.share);
  let [state, cursor, longShots] = [start, FIRST, 0];
  while (queue && state.tests < limit && !isSmaller(state, start)) {
    const turn = yield* once(() => queue.take(cursor, state));
    if (!turn) break;
    cursor = turn.cursor;
    const { attempt, built, attempt: { tracked, group, features } } = turn;
    if (!built) continue;
    if (!isWorthATest(attempt, state)) {
      if (longShots === LONG_SHOTS.tests || attempt.passing[0] < LONG_SHOTS.parsing) continue;
      longShots++;
    }
    const { question, answer } = yield* testAttempt(state, attempt, built.question, () => true);
    state = yield* once(() => ({
      ...state,
      model: answer.isUntested ? state.model : state.model.after(features, outcomeOf(answer)),
      // It counts as failed. If it pays, its place is gone anyway.
      history: afterTrials(state.history, [tracked.trial(group, "rejected")]),
      tests: state.tests + 1,
    }));
    if (answer.verdict !== "interesting") continue;
    const grown = { question, hints: answer.hints };
    state = yield* call(reduceOnTrial, state, grown, planner, TRIAL.tests);
  }
  return { ...state, escapeTests: escapeTests + state.tests - tests, stuckAt: toBeat };
}

function growingEdits(state: State): Queue | undefined {
  const { proposals, history } = state;
  if (hasTooManyNodes(proposals)) return undefined;
  const growing = (["coarse", "main", "fine"] as const).flatMap((stage) => proposals.at(stage))
    .filter(({ proposal }) => proposal.isDetour);
  // Rounds have skipped them on this very text.
  const plan = firstOf(attemptsOn(growing, { ...state, history: onNewText(history) }));
  return plan && new Queue(plan, state);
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
  const end = yield* runRounds(away, untilPaid, mostTests);
  return isSmaller(end, home)
    ? end
    : { ...home, model: end.model, trust: end.trust, tests: end.tests };
}

export function isSmaller(one: State, other: State): boolean {
  return compareSizes(one.toBeat, other.toBeat) < 0;
}
