import type { Proposal } from "../../edit/pass.ts";
import { type Hints, PROBE_UNHEARD } from "../../model/hints.ts";
import type { Answer } from "../../model/verdict.ts";
import { byPosition, type Edit } from "../../source/edit.ts";
import type { Losses } from "../model/losses.ts";
import { type Outcome, outcomeOf } from "../model/model.ts";
import { ask, call, once, type Program } from "../program.ts";
import type { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import type { Attempt } from "./attempts.ts";
import { isWorthATest } from "./effort.ts";
import { afterTrials, type Failure, type Trial } from "./history.ts";
import { merge } from "./merge.ts";
import { type Plan, type Planner, planWith } from "./plan.ts";
import { FIRST, Queue } from "./queue.ts";
import type { State, Success } from "./state.ts";
import { weighWarnings } from "./warnings.ts";

/** A verdict that opens new work ends the round before attempts worth less than this share of it. */
const CUTOFF = 0.3;
/** A round that falls this many successes short of what its chances promised is planned anew. */
const SURPRISE = 3;
/** After a success that saves this share, the rest of a plan is for a text that is no longer there. */
const OUTDATING_SHARE = 1 / 32;
/** An attempt is amended for at most this many rejections. */
const AMENDMENTS = 8;
/** The latest so many needs are remembered, and none that is scattered over more places than this. */
const NEEDS = { count: 256, extents: 4 };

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

    if (built && isOfUse(built.question, state) && isWorthATest(attempt, state)) {
      if (!isFree(built.question)) continue;
      const isAllowed = (amended: Question) => isOfUse(amended, start) && isFree(amended);
      const { question, answer } = yield* testAttempt(start, attempt, built.question, isAllowed);
      if (question.role === "probe") {
        const history = afterTrials(state.history, [...trials, tracked.trial(group, "rejected")]);
        // It ends the round, since what it has printed changes the proposals.
        const reports = reportsOf(tracked.proposal, answer, state.proposals.hints);
        return { ...state, history, proposals: state.proposals.withReports(reports) };
      }
      outcome = answer.verdict === "timeout" ? "timeout" : outcomeOf(answer);
      if (outcome === "accepted") {
        successes.push({ question, hints: answer.hints });
        saved = solid - question.draft.size.solid;
      }
      state = yield* once(() => learn(state, attempt, built.losses, outcomeOf(answer)));
      promised += attempt.chance;
    }

    trials.push(tracked.trial(group, outcome));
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

/** Tests an attempt. If its proposal can be amended with the names that a run misses, tests that too. */
export function* testAttempt(
  { proposals }: State,
  { tracked: { pass, proposal }, group, chance, features }: Attempt,
  question: Question,
  isAllowed: (amended: Question) => boolean,
): Program<{ question: Question; answer: Answer }> {
  const missed: string[] = [];
  for (let amendments = 0;; amendments++) {
    const { draft, request } = question;
    const weigh = (answer: Answer) => weighWarnings(answer, group, draft, proposals.hints);
    const answer = yield* ask({ question, chance, features, weigh });
    const missing = answer.verdict === "uninteresting" && answer.hints?.missing;
    if (!missing || !proposal.amend || amendments === AMENDMENTS) return { question, answer };
    missed.push(...missing);
    const change = () => proposal.amend!(missed);
    const amended = yield* once(() => proposals.question(pass, { ...proposal, change }, group));
    if (!amended || amended.request.id === request.id || !isAllowed(amended)) {
      return { question, answer };
    }
    question = amended;
  }
}

/** A candidate that is no smaller is left to the escape. */
function isOfUse({ role, draft }: Question, { toBeat }: State): boolean {
  return role === "probe" || compareSizes(draft.size, toBeat) < 0;
}

/** What a candidate lost is needed only if the candidate was valid, or most likely so. */
function learn(state: State, { features }: Attempt, { extents }: Losses, outcome: Outcome): State {
  const { model, needs, tests, proposals: { revision: { size: { solid } } } } = state;
  const [, , wasValid] = model.blame(model.predict(features), outcome);
  const showsNeed = wasValid > 0.5 && extents.length > 0 && extents.length <= NEEDS.extents;
  return {
    ...state,
    model: model.after(features, outcome),
    needs: showsNeed
      ? [...needs.slice(1 - NEEDS.count), { extents, solid, isProven: wasValid === 1 }]
      : needs,
    tests: tests + 1,
  };
}

/** A probe that says nothing and fails alike shows that the program is never run. */
function reportsOf({ unrun }: Proposal, { verdict, hints }: Answer, before: Hints = {}): Hints {
  if (unrun && hints?.ran) return { unrun: unrun(hints.ran) };
  const isUnheard = verdict === "interesting" || !unrun && before.probed?.length === 0;
  if (unrun) return isUnheard && !before.probed?.length ? { probed: [PROBE_UNHEARD] } : {};
  return { probed: hints?.probed ?? (isUnheard ? [PROBE_UNHEARD] : []) };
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
