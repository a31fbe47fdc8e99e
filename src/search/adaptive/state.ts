import type { Hints } from "../../model/hints.ts";
import type { Span } from "../../source/edit.ts";
import type { Need } from "../model/losses.ts";
import type { Model } from "../model/model.ts";
import type { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import type { Size } from "../size.ts";
import type { Trust } from "../validity/trust.ts";
import type { History } from "./history.ts";
import type { Proposals } from "./proposals.ts";

export type Effort = "quick" | "normal" | "max";

/** Where the adaptive search stands between two turns. It never changes. */
export interface State {
  /** The revision that is being reduced, and what the passes propose for it. */
  readonly proposals: Proposals;
  /** The size of the best result. The revision is larger while it is that result's layout. */
  readonly toBeat: Size;
  readonly model: Model;
  readonly history: History;
  readonly needs: readonly Need[];
  readonly trust: Trust;
  /** The successes that end a round. It grows while they combine and shrinks when they clash. */
  readonly quota: number;
  readonly effort: Effort;
  /** The tests of all rounds so far, and how many of them were spent on escapes. */
  readonly tests: number;
  readonly escapeTests: number;
  /** The size of the best result when an escape last failed, and when the text was last tidied. */
  readonly stuckAt?: Size;
  readonly tidiedAt?: Size;
  /** Revisions to go back to, from the largest, and the size at which that last failed. */
  readonly milestones: readonly Milestone[];
  readonly backtrackedAt?: Size;
  /** The levels of sweeps below this one are done. */
  readonly level: number;
  /** Set while the revision is only a window of the input. */
  readonly sweep?: Sweep<State>;
}

/** A revision that the search has passed, and the tests that it had taken by then. */
export interface Milestone<R = Revision> {
  readonly revision: R;
  readonly tests: number;
}

export interface Sweep<Whole> {
  /** The state of all the input when the window was entered. */
  readonly whole: Whole;
  /** The size of the input at the start of the sweep, in bytes. */
  readonly began: number;
  /** The parts of the files in each window that is left. The last is being searched. */
  readonly windows: readonly (readonly Span[])[];
}

/** A candidate that was found interesting, with what its run said. */
export interface Success {
  readonly question: Question;
  readonly hints: Hints | undefined;
}

/** The state that goes on from an interesting candidate. */
export function movedTo(state: State, { question, hints }: Success): State {
  const proposals = state.proposals.on(question.result, hints);
  return { ...state, proposals, toBeat: question.draft.size };
}
