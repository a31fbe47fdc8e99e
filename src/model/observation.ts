/** How a run of a command ended. Signals have their full names, such as `SIGSEGV`. */
export type Outcome =
  | { readonly kind: "exit"; readonly code: number }
  | { readonly kind: "signal"; readonly signal: string }
  | { readonly kind: "timeout" }
  | { readonly kind: "launch-failed"; readonly reason: string };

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
  readonly milliseconds: number;
  /** The copy and the private `TMPDIR` of this run, so that matching can mask them. */
  readonly folders: { readonly workspace: string; readonly tmp: string };
  /** The name of the worker that ran it, unless it ran here. */
  readonly worker?: string;
}
