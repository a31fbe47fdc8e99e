import type { Hints } from "./hints.ts";

/** Whether a candidate still shows the failure. A timeout rejects it, but is never cached. */
export type Verdict = "interesting" | "uninteresting" | "timeout";

/** All that the search learns from one test. */
export interface Answer {
  readonly verdict: Verdict;
  readonly hints?: Hints;
}
