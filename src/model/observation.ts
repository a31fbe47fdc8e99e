import type { Effects, Mechanism } from "./confinement.ts";

/** How a run of a command ended. Signals have their full names, such as `SIGSEGV`. */
export type Outcome =
  | { readonly kind: "exit"; readonly code: number }
  | { readonly kind: "signal"; readonly signal: string }
  | { readonly kind: "timeout" }
  /** It was ended for holding more than `limit` bytes. */
  | { readonly kind: "out-of-memory"; readonly limit: number }
  | { readonly kind: "launch-failed"; readonly reason: string };

/** Whether mbr ended the run at a limit, so that its output is only a beginning. */
export function wasCutShort({ kind }: Outcome): boolean {
  return kind === "timeout" || kind === "out-of-memory";
}

/** What was kept of one stream. When truncated: its start, a newline, and its end. */
export interface Output {
  readonly bytes: Uint8Array;
  readonly truncated: boolean;
}

/** All that was seen of one run, before any rule judges it. */
export interface Observation {
  readonly outcome: Outcome;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Of a run that failed and printed nothing: the beginnings of the text files that it left. */
  readonly logs?: readonly string[];
  readonly milliseconds: number;
  /** Of the command and all that it waited for, in steps of 10, where the system shows it. */
  readonly processorMilliseconds?: number;
  /** The most memory that its tree was seen to hold. A short run is not looked at, and has 0. */
  readonly peakBytes?: number;
  /** The copy and the private `TMPDIR` of this run, so that matching can mask them. */
  readonly folders: { readonly workspace: string; readonly tmp: string };
  /** What confined it. */
  readonly mechanism?: Mechanism;
  /** Only of a run that was watched. */
  readonly effects?: Effects;
  /** The name of the worker that ran it, unless it ran here. */
  readonly worker?: string;
}
