import type { Observation, Outcome } from "../../model/observation.ts";
import type { SnapshotIndex } from "../../workspace/snapshot_store.ts";
import type { MemoryAllowance } from "../memory_watch.ts";
import type { Trial, Variation } from "../trial.ts";
import { ProtocolError } from "./frames.ts";
import type { PackedEdit, PackedFile } from "./packing.ts";

export const PROTOCOL = 3;

export type ToWorker =
  /** The snapshot without its reducible files, which come as the first `base`. */
  | {
    type: "setup";
    protocol: number;
    index: SnapshotIndex;
    outputLimit: number;
    heartbeatMilliseconds: number;
  }
  /** The body is the next piece of a support file. */
  | { type: "support"; path: string }
  /** The body is the program of a command that runs from outside the copy. */
  | { type: "program"; command: number }
  | { type: "start" }
  /** A base for runs, in terms of an earlier one. After it, those in `forget` are not needed. */
  | { type: "base"; id: number; from: number | null; files: PackedFile[]; forget: number[] }
  /** A timeout of `null` is none. */
  | {
    type: "run";
    id: number;
    command: number;
    wrapper?: readonly string[];
    variation?: Variation;
    timeout: number | null;
    memory?: MemoryAllowance;
    fresh?: boolean;
    isProbe?: boolean;
    view?: Trial["view"];
    watch?: Trial["watch"];
    base: number;
    edits: PackedEdit[];
  }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "hello"; protocol: number; jobs: number; seesMemory?: boolean }
  | { type: "ready" }
  | { type: "alive" }
  /** The body is stdout, then stderr. */
  | ResultMessage
  /** It cannot go on, and a restart would not help. */
  | { type: "failed"; reason: string };

interface ResultMessage {
  type: "result";
  id: number;
  outcome: Outcome;
  milliseconds: number;
  processorMilliseconds?: number;
  peakBytes?: number;
  folders: Observation["folders"];
  mechanism?: Observation["mechanism"];
  effects?: Observation["effects"];
  logs?: Observation["logs"];
  stdoutBytes: number;
  truncated: [stdout: boolean, stderr: boolean];
}

export function packResult(id: number, seen: Observation): [ResultMessage, Uint8Array[]] {
  const { stdout, stderr, ...rest } = seen;
  return [{
    type: "result",
    id,
    ...rest,
    stdoutBytes: stdout.bytes.length,
    truncated: [stdout.truncated, stderr.truncated],
  }, [stdout.bytes, stderr.bytes]];
}

export function unpackResult(result: ResultMessage, body: Uint8Array): Observation {
  const { type: _type, id: _id, stdoutBytes, truncated, ...seen } = result;
  if (!seen.outcome?.kind || !seen.folders || !truncated || !(stdoutBytes <= body.length)) {
    throw new ProtocolError("a result with parts missing");
  }
  return {
    ...seen,
    stdout: { bytes: body.subarray(0, stdoutBytes), truncated: truncated[0] },
    stderr: { bytes: body.subarray(stdoutBytes), truncated: truncated[1] },
  };
}
