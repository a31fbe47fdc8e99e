import type { Answer } from "../../model/verdict.ts";
import { type Breakage, breakageAt, brokenTokens } from "../model/breakage.ts";
import { mendFeatures } from "../model/features.ts";
import { type Outcome, outcomeOf } from "../model/model.ts";
import { ask, once, type Program } from "../program.ts";
import type { Question } from "../question.ts";
import { afterTest } from "../validity/trust.ts";
import type { Attempt } from "./attempts.ts";
import { build, type Built, rerated } from "./build.ts";
import { faultIn, FAULTY, isSpared } from "./faulty.ts";
import { changesOf, type Mend, mendsOf, UNMENDED } from "./mend.ts";
import type { State } from "./state.ts";
import { weighWarnings } from "./warnings.ts";

/** An attempt is amended for at most this many rejections. */
const AMENDMENTS = 8;
/** It is mended at most so often, while a mend has this chance and this share of its own. */
const MENDS = { count: 3, chance: 0.12, share: 0.4 };
/** The latest so many needs are remembered, and none that is scattered over more places than this. */
const NEEDS = { count: 384, extents: 4 };

interface Tested {
  readonly question: Question;
  readonly answer: Answer;
}

/** The last candidate of an attempt if it was accepted, and otherwise the first. */
interface Tried extends Tested {
  readonly state: State;
  readonly breakage?: Breakage;
}

/** One candidate of an attempt: the first, or a mended one. */
interface Try {
  readonly attempt: Attempt;
  readonly built: Built;
  readonly mend: Mend;
}

/** Tests an attempt and learns from it. If the errors say what it broke, mends that and tests again. */
export function* tryAttempt(
  state: State,
  attempt: Attempt,
  built: Built,
  isAllowed: (other: Question) => boolean,
): Program<Tried> {
  let first: Tried | undefined;
  for (let now: Try = { attempt, built, mend: UNMENDED };;) {
    const fault = yield* once(() => faultIn(state, now.attempt.tracked, now.built));
    if (fault && isSpared(state, fault)) {
      return { ...first ?? { question: now.built.question, answer: FAULTY }, state };
    }
    const tested = yield* testAttempt(state, now.attempt, now.built.question, isAllowed);
    if (tested.answer.isUntested) return { ...first ?? tested, state };
    const learnt = yield* once(() => afterAnswer(state, attempt, now, tested));
    state = learnt.state;
    if (fault) {
      const { solid } = state.proposals.revision.size;
      const [, , chance] = now.attempt.passing;
      state = {
        ...state,
        trust: afterTest(state.trust, fault, outcomeOf(tested.answer), chance, solid),
      };
    }
    const tried = { ...tested, state, breakage: learnt.breakage };
    if (tested.answer.verdict !== "uninteresting") return tried;
    first ??= tried;
    const next = learnt.tries.find(({ built }) => isAllowed(built.question));
    if (!next) return { ...first, state };
    now = next;
  }
}

/** What an answer teaches, where its first error was, and the mends that are worth a test, best first. */
function afterAnswer(
  before: State,
  original: Attempt,
  now: Try,
  { question: { draft }, answer, answer: { hints = {} } }: Tested,
): { state: State; breakage?: Breakage; tries: Try[] } {
  const { proposals, proposals: { revision, toolkit: { faults } } } = before;
  const { pass, proposal } = original.tracked;
  const outcome = outcomeOf(answer);
  const read = hints.rejection && proposals.hasNames(pass) && !proposal.amend &&
    faults.guard("syntax", () => {
      const broken = brokenTokens(draft, hints.errors ?? []);
      const canMend = isError(outcome) && now.mend.count < MENDS.count;
      return {
        breakage: broken[0] && breakageAt(revision, broken[0]),
        mends: canMend ? mendsOf(proposals, original, now.mend, draft, broken, hints) : [],
      };
    });
  const { breakage, mends = [] } = read || {};
  const state = learn(before, now, outcome, breakage);
  const tries = mends.flatMap((mend) => mended(state, original, mend, outcome) ?? []);
  return { state, breakage, tries: tries.sort((a, b) => b.attempt.chance - a.attempt.chance) };
}

/** Whether a candidate parsed and yet did not compile. */
function isError(outcome: Outcome): boolean {
  return outcome === "name" || outcome === "type";
}

function mended(state: State, original: Attempt, mend: Mend, outcome: Outcome): Try | undefined {
  const { tracked: { pass, proposal, kind }, group, chance } = original;
  const change = () => changesOf(original, mend);
  const question = state.proposals.question(pass, { ...proposal, change }, group);
  if (!question) return undefined;
  const built = build(state.proposals, pass, question);
  const features = mendFeatures(mend.way, kind, outcome, mend.count);
  const attempt = rerated({ ...original, features }, built, state);
  const isWorthIt = attempt.chance >= Math.max(MENDS.chance, chance * MENDS.share);
  return isWorthIt ? { attempt, built, mend } : undefined;
}

/** Tests an attempt. If its proposal can be amended with the names that a run misses, tests that too. */
export function* testAttempt(
  { proposals }: State,
  { tracked: { pass, proposal }, group, chance, features }: Attempt,
  question: Question,
  isAllowed: (amended: Question) => boolean,
): Program<Tested> {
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

/**
 * What a candidate lost is needed for the failure if the candidate was valid, or most likely so. If
 * it drew an error elsewhere, it is needed by the code there.
 */
function learn(
  state: State,
  { attempt: { features }, built: { losses: { extents } } }: Try,
  outcome: Outcome,
  error: Breakage | undefined,
): State {
  const { model, needs, tests, proposals: { revision: { size: { solid } } } } = state;
  const [, , wasValid] = model.blame(model.predict(features), outcome);
  const breakage = isError(outcome) ? error : undefined;
  const showsNeed = (wasValid > 0.5 || breakage) && extents.length > 0 &&
    extents.length <= NEEDS.extents;
  return {
    ...state,
    model: model.after(features, outcome),
    needs: showsNeed
      ? [...needs.slice(1 - NEEDS.count), { extents, solid, isProven: wasValid === 1, breakage }]
      : needs,
    tests: tests + 1,
  };
}
