import type { Hints } from "../../model/hints.ts";
import type { Revision, SavedRevision } from "../revision.ts";
import type { SavedSweep } from "../windows/sweep.ts";
import { Memory, type Records } from "./memory.ts";
import { Proposals, type Toolkit } from "./proposals.ts";
import type { State } from "./rounds.ts";
import type { Phase } from "./search.ts";

/** Where a search stands between two rounds, as plain data from which it can go on. */
export interface Bookmark {
  readonly phase: Phase;
  readonly state: SavedState;
  readonly sweep?: SavedSweep;
}

export interface SavedState extends Omit<State, "proposals" | "memory"> {
  readonly revision: SavedRevision;
  readonly hints: Hints | undefined;
  readonly records: Records;
}

export function saveState({ proposals: { revision, hints }, memory, ...rest }: State): SavedState {
  return { ...rest, revision: revision.save(), hints, records: memory.records };
}

/** `start` is the revision that the saved one descends from. */
export function restoreState(saved: SavedState, start: Revision, toolkit: Toolkit): State {
  const { revision, hints, records, ...rest } = saved;
  const proposals = new Proposals(start.restore(revision), hints, toolkit);
  return { ...rest, proposals, memory: new Memory(records) };
}
