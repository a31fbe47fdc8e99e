import type { Hints } from "./hints.ts";

/** Whether a candidate still shows the failure. A timeout rejects it, but is never cached. */
export type Verdict = "interesting" | "uninteresting" | "timeout";

/** All that the search learns from one test. */
export interface Answer {
  readonly verdict: Verdict;
  readonly hints?: Hints;
  /** The candidate was refused by its text, so this says nothing of the test. */
  readonly isUntested?: boolean;
}
