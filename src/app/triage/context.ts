import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import type { Meter } from "../run/meter.ts";
import type { Plan } from "../startup/plan.ts";
import type { SharedPool } from "./shared_pool.ts";
import type { TriageFolder } from "./triage_folder.ts";

/** What all parts of a triage work with. */
export interface Context {
  readonly plan: Plan;
  /** All of the copy but the input. */
  readonly project: LoadedSnapshot;
  readonly folder: TriageFolder;
  readonly shared: SharedPool;
  /** The budget of the whole triage. Its signal also aborts when the time is up. */
  readonly meter: Meter;
  /** Only cancels. */
  readonly signal?: AbortSignal;
  /** Hides secrets and the home folder. */
  readonly redact: (text: string) => string;
}
