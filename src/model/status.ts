/** How a run ended. */
export type Status =
  | "completed"
  | "baseline-failed"
  | "baseline-unstable"
  | "input-ignored"
  | "budget-exhausted"
  | "execution-failed"
  | "final-failed"
  | "cancelled";
