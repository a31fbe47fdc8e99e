import type { Hints } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../../predicate/failure.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Trials } from "../judge/trials.ts";
import type { Meter } from "../run/meter.ts";
import type { Plan } from "./plan.ts";

export interface StartUpContext {
  readonly plan: Plan;
  readonly snapshot: Snapshot;
  readonly surroundings: Surroundings;
  /** What is inside the files that the command is about. */
  readonly decoded?: FileSet;
  readonly trials: Trials;
  readonly meter: Meter;
}

export interface Baseline {
  readonly failure: Failure;
  readonly notices: readonly string[];
  /** A run of the original that shows the failure. */
  readonly observation: Observation;
  /** What that run says about the original. */
  readonly hints?: Hints;
  /** Under `--since`, the run of the revision. */
  readonly ofRevision?: Observation;
}
