import type { Status } from "./status.ts";
import type { Verdict } from "./verdict.ts";

/** Where a run stands. Every event carries it, so that a display needs only the latest. */
export interface Progress {
  /** Time spent so far, earlier parts of a resumed run included. */
  readonly seconds: number;
  /** Runs of the test so far. */
  readonly tests: number;
  /** The size of the best result so far. */
  readonly bytes: number;
  /** The number of files in the best result so far. */
  readonly files: number;
}

/** How far the search has come. It may go back to an earlier stage after a success. */
export interface Outlook {
  /** Structure goes first, then names and stray tokens, and then everything gets a last try. */
  readonly stage: "cutting" | "polishing" | "checking";
  /** A rough guess, once the files are small. */
  readonly testsLeft?: number;
}

/** What happened, without the figures that every event has. */
export type EventDetail =
  /** The original shows the failure and the search begins, or goes on. */
  | {
    readonly type: "started";
    readonly originalBytes: number;
    readonly originalFiles: number;
    readonly jobs: number;
  }
  /** Something that the user should know. It may have several lines. */
  | { readonly type: "notice"; readonly message: string }
  /** A candidate was judged, here or by the named worker. */
  | {
    readonly type: "tested";
    readonly pass: string;
    readonly verdict: Verdict;
    readonly worker?: string;
    readonly outlook?: Outlook;
  }
  /** There is a new best result. The last one, the layout step, may be larger. */
  | { readonly type: "improved"; readonly pass: string }
  /** The search is over and its result is being run again. */
  | { readonly type: "confirming" }
  | { readonly type: "finished"; readonly status: Status };

/** One thing that happened in a run. It is plain data: a line of `events.ndjson`. */
export type ReductionEvent = EventDetail & Progress;
