import { layoutChanges } from "../../passes/finish/layout.ts";
import type { SearchSetup } from "../catalog.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { compareSizes, type Size } from "../size.ts";
import type { Next } from "../step.ts";
import { nextLevel } from "../windows/levels.ts";
import { Sweep } from "../windows/sweep.ts";
import { attemptsOn } from "./attempts.ts";
import { type Bookmark, restoreState, saveState } from "./bookmark.ts";
import { consult } from "./consult.ts";
import { isTooLargeToParse } from "./limits.ts";
import { Memory } from "./memory.ts";
import type { Effort } from "./patience.ts";
import { Planner } from "./plan.ts";
import { Proposals } from "./proposals.ts";
import { movedTo, type RoundPlan, type State, type Then, untilFixpoint } from "./rounds.ts";

const FIRST_QUOTA = 4;
/** A sweep that removes this share of the input is worth repeating before a finer one. */
const FRUITFUL_SHARE = 1 / 8;
const RETIDIED_BYTES = 1024;

/** Which part of the search is going on. */
export interface Phase {
  readonly effort: Effort;
  /** In a thorough phase, the size of the best result when the text was tidied. */
  readonly tidiedAt?: Size;
  /** The levels of sweeps below this one are done. */
  readonly level: number;
}

/** The default search: rounds of the most promising attempts, with no restarts. */
export function adaptiveSearch(start: Revision, setup: SearchSetup, bookmark?: Bookmark): Next {
  const { selection: { passes }, options: { effort = "normal", keepFiles = false } } = setup;
  const toolkit = { passes, faults: setup.faults, permits: setup.permits, keepsFiles: keepFiles };
  if (bookmark) {
    const { phase, sweep } = bookmark;
    const state = restoreState(bookmark.state, start, toolkit);
    return sweep
      ? sweepIn(phase, sweep.began, setup).resume(state, sweep)
      : run(state, phase, setup);
  }
  const state = {
    proposals: new Proposals(start, setup.hints, toolkit),
    memory: new Memory(),
    quota: FIRST_QUOTA,
    toBeat: start.size,
  };
  // Going through the fixpoint of normal effort is what makes `max` never larger.
  return run(state, { effort: effort === "max" ? "normal" : effort, level: 0 }, setup);
}

/** Rounds on all of the input, and by turns with them sweeps for what is beyond their limits. */
function run(start: State, phase: Phase, setup: SearchSetup): Next {
  const planner = ({ proposals, memory }: State) => new Planner(proposals, memory, phase.effort);
  const plan: RoundPlan = {
    prepare: (state) => planner(state).prepare(),
    attempts: (state) =>
      isTidy(state, phase) ? planner(state).thorough() : planner(state).structural(),
    bookmark: (state) => ({ phase, state: saveState(state) }),
  };
  return untilFixpoint(start, plan, (state) => {
    const level = nextLevel(phase, state.proposals);
    if (level === undefined) return afterPhase(state, phase, setup);
    return sweepIn({ ...phase, level }, state.proposals.revision.size.bytes, setup).start(state);
  });
}

/** A small text is tidied again after each success, or all tests since would have to be repeated. */
function isTidy({ toBeat }: State, { tidiedAt }: Phase): boolean {
  return !!tidiedAt && (compareSizes(toBeat, tidiedAt) === 0 || toBeat.bytes > RETIDIED_BYTES);
}

function sweepIn(phase: Phase, began: number, setup: SearchSetup): Sweep {
  return new Sweep(phase, began, (state) => {
    const isFruitful = state.proposals.revision.size.bytes < began * (1 - FRUITFUL_SHARE);
    return run(state, isFruitful ? phase : { ...phase, level: phase.level + 1 }, setup);
  });
}

/**
 * Tidies the text and then tries everything on it, until that finds nothing. The last tests thus
 * run on the very bytes that the user gets, which makes those a local minimum.
 */
function afterPhase(state: State, { effort, tidiedAt }: Phase, setup: SearchSetup): Next {
  const isSettled = tidiedAt && compareSizes(state.toBeat, tidiedAt) === 0;
  const next = isSettled ? setup.options.effort ?? "normal" : effort;
  if (isSettled && next === effort) {
    const again: Then = (edited) => run(edited, { effort, level: 0 }, setup);
    return consult(state, setup.editors ?? 0, effort, again);
  }
  return tidy(
    // What was passed over as hopeless gets its test at the higher effort.
    next === effort ? state : { ...state, memory: state.memory.onNewText() },
    setup,
    (tidied) => run(tidied, { effort: next, tidiedAt: tidied.toBeat, level: 0 }, setup),
  );
}

/** Lays the text out. If that is unwanted or loses the failure, squeezes its blanks instead. */
function tidy(state: State, { selection, options, faults }: SearchSetup, then: Then): Next {
  const { revision, document } = state.proposals;
  if (isTooLargeToParse(revision)) return then(state);
  // Blanks are worth a search only when they are to stay out; otherwise they get one try.
  const squeeze: RoundPlan = {
    attempts: ({ proposals, memory }) =>
      [...attemptsOn(proposals.at("finish"), memory)]
        .filter(({ basis }) => options.minify ? basis !== "retry" : basis === "first"),
  };
  const draft = selection.has("layout")
    ? faults.guard("layout", () => revision.draft(layoutChanges(document)))
    : undefined;
  if (!draft) return untilFixpoint(state, squeeze, then);
  if (!draft.edits.length) return then(state);
  const question = new Question("layout", draft, 0.9, { role: "layout", isCosmetic: true });
  return {
    question,
    after: ({ verdict, hints }) => () => {
      if (verdict !== "interesting") return untilFixpoint(state, squeeze, then);
      const toBeat = compareSizes(draft.size, state.toBeat) < 0 ? draft.size : state.toBeat;
      return then({
        ...movedTo(state, { question, hints }),
        memory: state.memory.onNewText(),
        toBeat,
      });
    },
  };
}
