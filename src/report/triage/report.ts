import type { Status } from "../../model/status.ts";
import type { SourceFile } from "../../source/file_set.ts";

/** Raised only when a field changes its meaning or goes. */
export const TRIAGE_FORMAT = 1;

/** Why an input is in no bug's group. */
export type Apart = "pass" | "rejected" | "hang" | "out-of-memory" | "flaky" | "unread";

/** The same for people, in the order of a report. */
export const APART: Record<Apart, string> = {
  "flaky": "flaky",
  "hang": "hanging",
  "out-of-memory": "past the memory limit",
  "unread": "unreadable or too large",
  "rejected": "failing, but not as a bug",
  "pass": "passing",
};

/** Some of the user's inputs. */
export interface ListedInputs {
  /** How many there are, duplicates included. */
  readonly count: number;
  /** The first few paths. `inputs.ndjson` has all. */
  readonly examples: readonly string[];
}

/** One bug of a triage. One that only turned up in a reduction has no inputs. */
export interface ReportedBug extends ListedInputs {
  /** Of its result folder. */
  readonly name: string;
  /** The failure in one line. */
  readonly title: string;
  /** The failure, one condition a line. */
  readonly failure: readonly string[];
  /** The same as flags of the command line, once its reduction has begun. */
  readonly signature?: string;
  /** How its reduction has ended so far. */
  readonly status?: Status;
  /** Why it cannot be reduced. */
  readonly problem?: string;
  /** The name of a bug that only its unlike result tells from this one. */
  readonly sameSymptomAs?: string;
  /** The input that was reduced. It has no path if it turned up in a reduction. */
  readonly original?: { readonly path?: string; readonly bytes: number };
  /** The result. Its path starts in the triage's folder. */
  readonly reproducer?: { readonly path: string; readonly bytes: number };
  /** The runs that its reduction took. */
  readonly tests: number;
}

/** The content of a triage's `report.json`. */
export interface TriageReport {
  /** The version of this format. */
  readonly format: number;
  /** Tells it from the report of one reduction. */
  readonly kind: "triage";
  /** The version of mbr. */
  readonly version: string;
  /** It is `baseline-failed` if no input shows a bug. */
  readonly status: Status;
  /** With `{}` for the input. */
  readonly command: readonly string[];
  /** Whether the command gets the input on stdin. */
  readonly stdin: boolean;
  /** How many inputs there are. */
  readonly inputs: number;
  /** How many of them a stop has left for `resume`. */
  readonly notRun: number;
  /** All runs of the command. */
  readonly tests: number;
  /** The time spent, earlier parts included. */
  readonly seconds: number;
  /** The one with most inputs first. */
  readonly bugs: readonly ReportedBug[];
  /** The inputs that show no bug. */
  readonly apart: { readonly [kind in Apart]?: ListedInputs };
}

export interface TriageSummary {
  readonly report: TriageReport;
  /** For each of the report's bugs, unless it has none or that may not be shown. */
  readonly reproducers: readonly (SourceFile | undefined)[];
}

/** The inputs are run, each bug gets a rough result, and those are reduced to the end. */
export type TriageStage = "running" | "rough" | "polishing";

/** One thing that happened in a triage. */
export type TriageEvent =
  /** Something that the user should know. */
  | { readonly type: "notice"; readonly message: string }
  /** So many of the inputs are `done`. */
  | {
    readonly type: "progress";
    readonly stage: TriageStage;
    readonly inputs: number;
    readonly done: number;
    readonly bugs: number;
    readonly tests: number;
    readonly seconds: number;
  }
  /** A bug has had a turn. */
  | { readonly type: "reduced"; readonly bug: Omit<ReportedBug, keyof ListedInputs> };

/** What a bug's result does now. */
export interface ReplayedBug {
  /** Of its result folder. */
  readonly name: string;
  /** The bug in one line. */
  readonly title: string;
  /** It shows the bug, or none, or another. */
  readonly verdict: "fails" | "fixed" | "changed";
  /** If it has changed: how it fails instead. */
  readonly now?: string;
}
