import type { SearchSetup } from "../catalog.ts";
import { Model } from "../model/model.ts";
import { TokenRuns } from "../model/token_runs.ts";
import SHIPPED_WEIGHTS from "../model/weights.json" with { type: "json" };
import { call, type Program, type Strategy } from "../program.ts";
import type { Revision } from "../revision.ts";
import { compareSizes, type Size } from "../size.ts";
import { LEVELS, nextLevel } from "../windows/levels.ts";
import { beginSweep, nextWindow } from "../windows/sweep.ts";
import { backtrack, withMilestone } from "./backtrack.ts";
import { type Bookmark, fromBookmark, toBookmark } from "./bookmark.ts";
import { consult } from "./consult.ts";
import { escape } from "./escape.ts";
import { NO_HISTORY, onNewText } from "./history.ts";
import { type Plan, planWith, structural, thorough } from "./plan.ts";
import { Proposals } from "./proposals.ts";
import { runRound } from "./round.ts";
import type { State } from "./state.ts";
import { tidy } from "./tidy.ts";

const FIRST_QUOTA = 4;
/** A text of up to this size is tidied again after each success. */
const RETIDIED_BYTES = 1024;

/** The default search: rounds of the most promising attempts, with no restarts. */
export function adaptiveSearch(
  original: Revision,
  setup: SearchSetup,
  bookmark?: Bookmark,
): Strategy<State, Bookmark> {
  const { selection: { passes }, faults, permits, options, weights = SHIPPED_WEIGHTS } = setup;
  const tokenRuns = new TokenRuns(original.parsed);
  const toolkit = { passes, faults, permits, tokenRuns, keepsFiles: !!options.keepFiles };
  const start: State = bookmark ? fromBookmark(bookmark, original, toolkit, weights) : {
    proposals: new Proposals(original, setup.hints, toolkit),
    toBeat: original.size,
    model: new Model(weights),
    history: NO_HISTORY,
    needs: [],
    trust: {},
    quota: FIRST_QUOTA,
    // Going through the fixpoint of normal effort is what makes `max` never larger.
    effort: options.effort === "quick" ? "quick" : "normal",
    tests: 0,
    escapeTests: 0,
    level: 0,
    milestones: [],
  };
  return { start, turn: (state) => turn(state, setup), save: toBookmark };
}

/** Does the first of these things that is left to do. */
function* turn(state: State, setup: SearchSetup): Program<State | undefined> {
  // A round of the attempts that are due.
  const plan = yield* call(planWith, planner, state);
  if (plan) return yield* call(runRound, withMilestone(state), plan);

  // What is too large for one plan is swept one window at a time.
  if (state.sweep) return nextWindow(state, state.sweep);
  const level = nextLevel(state);
  if (level !== undefined) return yield* beginSweep({ ...state, level });

  // This is a fixpoint. Look for a way out of it.
  if (!isAt(state, state.stuckAt)) return yield* call(escape, state);

  // Tidy the text, which makes single tokens and lines due. The last tests thus run on the very
  // bytes that the user gets, and make those a local minimum.
  if (!isAt(state, state.tidiedAt)) {
    const tidied = yield* call(tidy, state, setup);
    return { ...tidied, stuckAt: tidied.toBeat, tidiedAt: tidied.toBeat, level: 0 };
  }

  // The input may hold the failure elsewhere too, in code that reduces further.
  if (!isAt(state, state.backtrackedAt)) return yield* call(backtrack, state);

  // At a higher effort, all that was skipped gets its test.
  if (setup.options.effort === "max" && state.effort !== "max") {
    const history = onNewText(state.history);
    return {
      ...state,
      effort: "max",
      history,
      stuckAt: undefined,
      backtrackedAt: undefined,
      level: 0,
    };
  }

  return yield* call(consult, state, setup.editors ?? 0);
}

function planner(state: State): Plan | undefined {
  const { sweep, level, proposals, tidiedAt, toBeat } = state;
  if (sweep) return proposals.revision.size.bytes ? LEVELS[level].planner(state) : undefined;
  // If a small text were tidied only at the end, all tests since would have to be repeated.
  const isTidy = isAt(state, tidiedAt) || tidiedAt && toBeat.bytes > RETIDIED_BYTES;
  return isTidy ? thorough(state) : structural(state);
}

function isAt({ toBeat }: State, size: Size | undefined): boolean {
  return !!size && compareSizes(toBeat, size) === 0;
}
