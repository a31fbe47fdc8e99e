import type { Hints } from "../../model/hints.ts";
import { type Learnt, Model, type Weights } from "../model/model.ts";
import type { Revision, SavedRevision } from "../revision.ts";
import { windowToolkit } from "../windows/sweep.ts";
import { Window } from "../windows/window.ts";
import { Proposals, type Toolkit } from "./proposals.ts";
import type { Milestone, State, Sweep } from "./state.ts";

/** A state as plain data, from which the search can go on. */
export interface Bookmark extends Omit<State, "proposals" | "model" | "sweep" | "milestones"> {
  readonly milestones: readonly Milestone<SavedRevision>[];
  readonly revision: SavedRevision;
  readonly hints: Hints | undefined;
  readonly learnt: Learnt;
  readonly sweep?: Sweep<Bookmark>;
}

export function toBookmark({ proposals, model, sweep, ...rest }: State): Bookmark {
  return {
    ...rest,
    revision: proposals.revision.save(),
    milestones: rest.milestones.map((own) => ({ ...own, revision: own.revision.save() })),
    hints: proposals.hints,
    learnt: model.learnt,
    sweep: sweep && { ...sweep, whole: toBookmark(sweep.whole) },
  };
}

/** `start` is the revision that the search began with. */
export function fromBookmark(
  { revision, hints, learnt, sweep: saved, ...rest }: Bookmark,
  start: Revision,
  toolkit: Toolkit,
  weights: Weights,
): State {
  const sweep = saved && { ...saved, whole: fromBookmark(saved.whole, start, toolkit, weights) };
  const window = sweep && new Window(sweep.whole.proposals.revision, sweep.windows.at(-1)!);
  const proposals = window
    ? new Proposals(window.start.restore(revision), hints, windowToolkit(toolkit))
    : new Proposals(start.restore(revision), hints, toolkit);
  const milestones = rest.milestones.map((own) => ({
    ...own,
    revision: start.restore(own.revision),
  }));
  return { ...rest, proposals, milestones, sweep, model: new Model(weights, learnt) };
}
