import type { Runner } from "./trial.ts";

/** What one worker, or the local jobs together, have done so far. */
export interface WorkerShare {
  readonly name: string;
  readonly state: "starting" | "checking" | "working" | "dropped";
  readonly jobs: number;
  /** Runs that it finished. */
  readonly tests: number;
  readonly restarts: number;
  readonly bytesSent: number;
  /** Why it was dropped. */
  readonly problem?: string;
}

/** One of the places among which a pool spreads its trials. */
export interface Member extends Runner {
  readonly share: WorkerShare;
}

/** Runs the current best on one worker. It gives what it saw if that is not the failure. */
export type Admission = (worker: Runner) => Promise<string | undefined>;

/** A trial has no verdict, because its worker died, hung or broke the protocol. */
export class WorkerLost extends Error {
  override readonly name = "WorkerLost";
}
