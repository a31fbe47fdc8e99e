import type { Observation } from "../model/observation.ts";
import type { Span } from "../source/edit.ts";
import type { FileSet } from "../source/file_set.ts";
import type { Report } from "./report.ts";

/** How to run the test in a copy of `reduced/`. */
export interface Reproduction {
  /** Paths in the copy are relative to it, and a program outside it has its absolute path. */
  readonly command: readonly string[];
  /** How the user typed each program of theirs that is outside the copy, by its absolute path. */
  readonly scripts?: Readonly<Record<string, string>>;
  /** The `--env` values. They go into `reproduce.sh` and into no report. */
  readonly env?: Readonly<Record<string, string>>;
  /** The paths of the files in the copy that were not reduced. */
  readonly support?: readonly string[];
  /** Where the result folder has the installed and ignored files that the test needs, if any. */
  readonly privateFolder?: string;
  /** The file that `--stdin` feeds to the commands. */
  readonly stdin?: string;
  readonly differsFrom?: readonly string[];
  readonly requires?: readonly (readonly string[])[];
}

/** What `report.md` and `report.html` are made from. */
export interface RunSummary {
  readonly report: Report;
  readonly original: FileSet;
  readonly final: FileSet;
  /** The spans of the original files that are still in the final ones; none if unknown. */
  readonly survivors: readonly Span[];
  readonly reproduction: Reproduction;
  /** A run of the command on the final files. */
  readonly observation?: Observation;
  /** A run of the command of `--differs-from` on them. */
  readonly reference?: Observation;
}
