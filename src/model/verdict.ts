/** Whether a candidate still shows the failure. A timeout rejects it, but is never cached. */
export type Verdict = "interesting" | "uninteresting" | "timeout";
