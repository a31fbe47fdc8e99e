import type { View } from "../model/confinement.ts";
import type { Observation } from "../model/observation.ts";
import type { Candidate } from "../source/candidate.ts";
import type { MemoryAllowance } from "./memory_watch.ts";
import type { Watch } from "./sandbox/sandbox.ts";

/** What one run has in place of its command's own words and the snapshot's variables. */
export interface Variation {
  /** It is found through `PATH`. */
  readonly program?: string;
  readonly args?: readonly string[];
  /** As in a `Command`, for these arguments. */
  readonly absolute?: readonly number[];
  readonly env?: Readonly<Record<string, string>>;
  /** Where nothing confines it, it fails to launch. */
  readonly needsSandbox?: boolean;
}

/** One run of one command on one candidate, in a copy. */
export interface Trial {
  readonly candidate: Candidate;
  /** An index into the snapshot's commands. The default is 0, the main one. */
  readonly command?: number;
  /** Words to put before the command, such as those that start a debugger. */
  readonly wrapper?: readonly string[];
  readonly variation?: Variation;
  /** Counted from the launch, not from the wait for a free job. It may be `Infinity`. */
  readonly timeoutMilliseconds: number;
  /** Without it, memory is not watched. */
  readonly memory?: MemoryAllowance;
  /** Not in a copy that an earlier run has used, whatever that costs. */
  readonly fresh?: boolean;
  /** The candidate reports on its own run. */
  readonly isProbe?: boolean;
  /** By default it starts at the copy's own path, with the network. */
  readonly view?: View;
  readonly watch?: Watch;
  /** On the user's own files, under a throw-away layer. Only for a sandbox of namespaces. */
  readonly inOwnFolder?: boolean;
  readonly signal?: AbortSignal;
  /** Looks at the copy once the command's processes have ended. A worker does not call it. */
  readonly inspect?: (workspace: string) => void;
}

/** A place where trials run: this machine, a worker, or a pool of them. */
export interface Runner {
  /**
   * Rejects with the signal's reason when aborted, and with a `Refusal` when it cannot go on, as
   * on a full disk. A command that cannot start is an observation like any other.
   */
  run(trial: Trial): Promise<Observation>;
}
