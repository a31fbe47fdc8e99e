import type { Failure } from "../../predicate/failure.ts";
import type { LoadedSnapshot, Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Plan } from "../startup/plan.ts";
import type { Originals } from "../store/in_place.ts";
import type { ResultFolder } from "../store/result_folder.ts";
import type { MeterOptions } from "./meter.ts";

/** What one part of a session starts from. */
export interface Setup {
  readonly plan: Plan;
  readonly snapshot: Snapshot;
  readonly folder?: ResultFolder;
  readonly originals?: Originals;
  /** A new run has the user's files. A resumed one has only its folder. */
  readonly fresh?: {
    readonly loaded: LoadedSnapshot;
    readonly spent?: MeterOptions["spent"];
    /** The failure to keep, if bisection has made the start-up checks already. */
    readonly failure?: Failure;
  };
}

export function surroundingsOf({ fresh, folder }: Setup): Surroundings {
  return fresh?.loaded ?? folder!.run.surroundings;
}
