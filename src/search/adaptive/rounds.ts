import { compareSizes, type Size } from "../size.ts";
import { inPieces, type Next, type Work } from "../step.ts";
import type { Attempt } from "./attempts.ts";
import type { Bookmark } from "./bookmark.ts";
import type { Memory } from "./memory.ts";
import { merge } from "./merge.ts";
import { withOutlooks } from "./outlook.ts";
import { isSmallSketch, Planner } from "./plan.ts";
import type { Proposals } from "./proposals.ts";
import { type Harvest, runRound, type Success } from "./round.ts";

const LARGEST_QUOTA = 64;
/** A detour is left if this many attempts have not made it smaller than where it began. */
const DETOUR_ATTEMPTS = 12;
/** A small sketch starts its detour afresh, and its guesses mostly fail. */
const SKETCH_DETOUR_ATTEMPTS = 48;

/** Where a search stands between two rounds. */
export interface State {
  readonly proposals: Proposals;
  readonly memory: Memory;
  /** The successes that end a round. It grows while they combine and shrinks when they clash. */
  readonly quota: number;
  /** The size of the best result. The revision is larger while it is that result's layout. */
  readonly toBeat: Size;
}

/** What rounds are to try. */
export interface RoundPlan {
  /** Does the costly part of `attempts` ahead of it, with pauses. */
  prepare?(state: State): Iterator<void>;
  attempts(state: State): readonly Attempt[] | undefined;
  bookmark?(state: State): Bookmark;
}

export type Then = (state: State) => Next;

/** Runs rounds for as long as the plan has attempts. */
export function untilFixpoint(state: State, plan: RoundPlan, then: Then): Work {
  const { prepare, bookmark } = plan;
  const work = inPieces(prepare?.(state) ?? [].values(), () => nextRound(state, plan, then));
  return Object.assign(() => work, { bookmark: bookmark && (() => bookmark(state)) });
}

function nextRound(state: State, plan: RoundPlan, then: Then): Next {
  const attempts = plan.attempts(state);
  if (!attempts?.length) return then(state);
  const again: Then = (next) => untilFixpoint(next, plan, then);
  return runRound(
    { ...state, attempts: withOutlooks(attempts, state.proposals) },
    (harvest) =>
      gather(
        state,
        harvest,
        (next) => harvest.detour ? detour(next, harvest.detour, again) : again(next),
      ),
  );
}

/** The state that goes on from an interesting candidate. */
export function movedTo(state: State, { question, hints }: Success): State {
  return { ...state, proposals: state.proposals.on(question.result, hints) };
}

function gather(state: State, { lessons, successes, probed }: Harvest, then: Then): Next {
  const learnt = { ...state, memory: state.memory.after(lessons) };
  if (probed) return then({ ...learnt, proposals: state.proposals.withProbed(probed) });
  if (!successes.length) return then(learnt);
  return merge(successes, (merged, hadConflict) => {
    const wanted = hadConflict ? state.quota / 2 : state.quota + successes.length / 2;
    const quota = Math.min(LARGEST_QUOTA, Math.max(1, wanted));
    return then({ ...movedTo(learnt, merged), quota, toBeat: merged.question.draft.size });
  });
}

/** Reduces a candidate that is no smaller, and goes on from it only if it soon becomes so. */
function detour(home: State, start: Success, then: Then): Next {
  const walk = (state: State, left: number): Next => {
    if (compareSizes(state.toBeat, home.toBeat) < 0) return then(state);
    const attempts = new Planner(state.proposals, state.memory, "normal").structural()
      ?.filter(({ tracked: { proposal } }) => !proposal.isDetour && !proposal.isProbe);
    if (left <= 0 || !attempts?.length) return then(home);
    return runRound({ ...state, attempts: attempts.slice(0, left) }, (harvest) => {
      const tested = harvest.lessons.filter(({ counts }) => counts).length;
      return gather(state, harvest, (next) => walk(next, left - tested));
    });
  };
  const startsAfresh = isSmallSketch(home.proposals);
  const memory = startsAfresh ? home.memory.withoutPlaces() : home.memory.onNewText();
  return walk(
    { ...movedTo(home, start), memory, toBeat: start.question.draft.size },
    startsAfresh ? SKETCH_DETOUR_ATTEMPTS : DETOUR_ATTEMPTS,
  );
}
