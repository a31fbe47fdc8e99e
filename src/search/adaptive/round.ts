import { byPosition, type Edit } from "../../source/edit.ts";
import type { Breakage } from "../model/breakage.ts";
import { outcomeOf } from "../model/model.ts";
import { call, once, type Program } from "../program.ts";
import type { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import { isWorthATest } from "./effort.ts";
import { FAULTY } from "./faulty.ts";
import { afterTrials, type Failure, type Trial } from "./history.ts";
import { merge } from "./merge.ts";
import { type Plan, type Planner, planWith } from "./plan.ts";
import { FIRST, Queue } from "./queue.ts";
import { runProbe } from "./run_probe.ts";
import type { State, Success } from "./state.ts";
import { tryAttempt } from "./try_attempt.ts";

/** A verdict that opens new work ends the round before attempts worth less than this share of it. */
const CUTOFF = 0.3;
/** A round that falls this many successes short of what its chances promised is planned anew. */
const SURPRISE = 3;
/** After a success that saves this share, the rest of a plan is for a text that is no longer there. */
const OUTDATING_SHARE = 1 / 32;

/**
 * Tries the attempts of a plan in order, and then merges the successes. Each is tried on the same
 * revision, so that all can run at once, and one that overlaps a success is passed over. Where the
 * round ends depends on the answers alone.
 */
export function* runRound(start: State, plan: Plan, mostTests = Infinity): Program<State> {
  const queue = yield* once(() => new Queue(plan, start));
  const trials: Trial[] = [];
  const successes: Success[] = [];
  const isFree = (question: Question): boolean =>
    !successes.length || question.role !== "probe" &&
      !successes.some((success) => overlap(success.question.draft.edits, question.draft.edits));
  let [state, cursor, cutoff, promised, saved] = [start, FIRST, 0, 0, 0];
  const { solid } = start.proposals.revision.size;

  while (
    successes.length < state.quota && saved <= solid * OUTDATING_SHARE &&
    promised - successes.length <= SURPRISE &&
    state.tests - start.tests < mostTests
  ) {
    const turn = yield* once(() => queue.take(cursor, state));
    if (!turn || turn.attempt.score < cutoff) break;
    cursor = turn.cursor;
    const { attempt, built, attempt: { tracked, group } } = turn;
    let outcome: Failure["outcome"] = "skipped";
    let breakage: Breakage | undefined;

    if (built && isOfUse(built.question, state) && isWorthATest(attempt, state)) {
      if (!isFree(built.question)) continue;
      if (built.question.role === "probe") {
        // It ends the round, since what it has printed changes the proposals.
        const proposals = yield* call(runProbe, state.proposals, attempt, built.question);
        const history = afterTrials(state.history, [...trials, tracked.trial(group, "rejected")]);
        return { ...state, history, proposals };
      }
      const isAllowed = (amended: Question) => isOfUse(amended, start) && isFree(amended);
      const tried = yield* tryAttempt(state, attempt, built, isAllowed);
      const { question, answer } = tried;
      ({ state, breakage } = tried);
      outcome = answer === FAULTY
        ? "faulty"
        : answer.verdict === "timeout"
        ? "timeout"
        : outcomeOf(answer);
      if (outcome === "accepted") {
        successes.push({ question, hints: answer.hints });
        saved = solid - question.draft.size.solid;
      }
      if (!answer.isUntested) promised += attempt.chance;
    }

    trials.push(tracked.trial(group, outcome, breakage));
    // The plan did not reckon with this hang.
    if (outcome === "timeout") break;
    const opensWork = outcome === "accepted" || attempt.basis === "half" || group[1] - group[0] > 1;
    if (opensWork && !plan.isRecheck) cutoff = Math.max(cutoff, attempt.score * CUTOFF);
  }

  yield;
  state = { ...state, history: afterTrials(state.history, trials) };
  return successes.length ? yield* call(merge, state, successes) : state;
}

/** Runs rounds for as long as a planner has any, and at most for so many tests. */
export function* runRounds(state: State, planner: Planner, mostTests = Infinity): Program<State> {
  for (const limit = state.tests + mostTests; state.tests < limit;) {
    const plan = yield* call(planWith, planner, state);
    if (!plan) break;
    state = yield* call(runRound, state, plan, limit - state.tests);
  }
  return state;
}

/** A candidate that is no smaller is left to the escape. */
function isOfUse({ role, draft }: Question, { toBeat }: State): boolean {
  return role === "probe" || compareSizes(draft.size, toBeat) < 0;
}

/** Whether any two of these sorted edits share a byte, or start at the same one. */
function overlap(left: readonly Edit[], right: readonly Edit[]): boolean {
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    const leftLeads = byPosition(left[i], right[j]) <= 0;
    const [first, second] = leftLeads ? [left[i], right[j]] : [right[j], left[i]];
    const meets = second.start < first.end || second.start === first.start || first.text === null;
    if (first.file === second.file && meets) return true;
    if (leftLeads) i++;
    else j++;
  }
  return false;
}
