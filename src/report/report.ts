import type { Confinement } from "../model/confinement.ts";
import type { Culprit } from "../model/culprit.ts";
import type { FailureRates } from "../model/failure_rate.ts";
import type { Origin } from "../model/origin.ts";
import type { PassFault, PassStatistics } from "../model/pass_statistics.ts";
import type { Status } from "../model/status.ts";
import type { TestOrder } from "../model/test_order.ts";
import type { Timing } from "../model/timing.ts";

/** Raised only when a field changes its meaning or goes. New fields do not raise it. */
export const REPORT_FORMAT = 1;

/** The measure of a set of reducible files. Support files are not counted. */
export interface ReportedSize {
  readonly bytes: number;
  readonly files: number;
  /** 32-bit FNV-1a of the files' bytes in order, as eight hex digits. A short identifier only. */
  readonly fnv1a: string;
}

/** The size of the best result after so many tests. */
export interface HistoryPoint {
  readonly tests: number;
  readonly seconds: number;
  readonly bytes: number;
  /** The pass that made this result. The original has none. */
  readonly pass?: string;
}

/** A different crash that turned up on the way. */
export interface OtherFailure {
  readonly signature: string;
  /** The folder with its smallest input, relative to the result folder. */
  readonly path: string;
  readonly bytes: number;
  /** With `--reduce-args`: the command under which it turned up. */
  readonly reducedCommand?: readonly string[];
}

/** How many of the tests ran in one place. */
export interface ReportedShare {
  readonly name: string;
  readonly tests: number;
  /** What was sent to the worker, the snapshot included. */
  readonly bytesSent?: number;
}

/** What `--since` reduced. */
export interface ReportedChange {
  /** As it was typed. */
  readonly revision: string;
  /** The one to which the diff applies: the last good one, if bisection found it. */
  readonly commit: string;
  readonly culprit?: Culprit;
  /** Where in the repository the diff applies and the command runs, if not at its top. */
  readonly folder?: string;
  readonly originalHunks: number;
  readonly finalHunks: number;
}

/** The content of `report.json`. It never holds a value from the environment. */
export interface Report {
  /** The version of this format. */
  readonly format: number;
  /** The version of mbr. */
  readonly version: string;
  readonly status: Status;
  /** What counts as the failure, as flags that can be pasted into a shell. */
  readonly signature: string;
  /** The command as it was typed. */
  readonly command: readonly string[];
  /** With `--reduce-args`: what is left of it. */
  readonly reducedCommand?: readonly string[];
  /** If the failed test passes alone: the tests that it fails after. */
  readonly testOrder?: TestOrder;
  /** How often the failure showed. A result with no hits was not seen to fail a second time. */
  readonly failureRate?: FailureRates;
  /** What kept the tests from doing harm. */
  readonly confinement?: Confinement;
  /** With `--slower-than`: the times of the last check of the result. */
  readonly timing?: Timing;
  /** With `--standalone`: the build's command, of which `command` is one compiler call. */
  readonly build?: readonly string[];
  /** With `--since`. The sizes are then those of the changed text, with its positions. */
  readonly since?: ReportedChange;
  /** The archives of the result that hold a secret file, and so are shown in no report. */
  readonly withheld?: readonly string[];
  readonly original: ReportedSize;
  readonly final: ReportedSize;
  /** The files in `decoded/`, if a file of the result has a view. */
  readonly decoded?: readonly string[];
  readonly tests: { readonly executed: number; readonly cached: number };
  readonly seconds: number;
  readonly passes: readonly PassStatistics[];
  /** The passes that threw, and so were set aside for some text. */
  readonly passFaults?: readonly PassFault[];
  /** Empty if the search did not lead from the original to the result in one line. */
  readonly origins?: readonly Origin[];
  /** Oldest first. In a long run, only a sample of the steps. */
  readonly history: readonly HistoryPoint[];
  readonly otherFailures: readonly OtherFailure[];
  /** Empty when every test ran on this machine. */
  readonly workers: readonly ReportedShare[];
}
