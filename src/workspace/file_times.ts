import { createHash } from "node:crypto";
import type { OriginalFile, Snapshot } from "./snapshot.ts";

// Build tools such as make go by which of two files is newer. Times here are in milliseconds.

/** The system stamps files by a coarse clock, so what a command writes may seem this much older. */
const CLOCK_TICK = 20;

/** A file as the runs of bytes to write one after another. */
export interface ChunkedFile {
  readonly path: string;
  readonly chunks: readonly Uint8Array[];
}

const digests = new WeakMap<Uint8Array, string>();
const newestTimes = new WeakMap<Snapshot["support"], number>();

export function digestOf(chunks: readonly Uint8Array[]): string {
  const whole = chunks.length === 1 ? chunks[0] : undefined;
  const digest = whole && digests.get(whole) ||
    chunks.reduce((hash, chunk) => hash.update(chunk), createHash("sha256")).digest("base64");
  if (whole) digests.set(whole, digest);
  return digest;
}

/** Moves times that lie in the future to just before the present, and keeps their order. */
export function pastTimes(times: Iterable<number>): Map<number, number> {
  let latest = Date.now() - CLOCK_TICK;
  return new Map(
    [...new Set(times)].sort((a, b) => b - a)
      .map((time) => [time, Math.max(0, latest = Math.min(time, latest - 1))]),
  );
}

/**
 * The time of each file of a candidate. One with its original bytes has its original time. The
 * others are newer than all else, as if just edited, and among themselves in their original order.
 */
export function fileTimes(
  { originals, support }: Pick<Snapshot, "originals" | "support">,
  files: Iterable<ChunkedFile>,
): Map<string, number> {
  const times = new Map<string, number>();
  const changed = new Map<string, number>();
  for (const { path, chunks } of files) {
    const original = originals?.get(path);
    const kind = original && isUnchanged(original, chunks) ? times : changed;
    kind.set(path, original ? milliseconds(original) : Infinity);
  }
  const ranks = new Map(
    [...new Set(changed.values())].sort((a, b) => a - b).map((time, rank) => [time, rank]),
  );
  // A worker's clock may be behind the one that stamped the originals.
  const newest = newestTimes.get(support) ?? newestOf([...support, ...originals?.values() ?? []]);
  newestTimes.set(support, newest);
  const first = Math.max(Date.now() - CLOCK_TICK - ranks.size, newest + 1);
  for (const [path, time] of changed) times.set(path, first + ranks.get(time)!);
  return times;
}

export function milliseconds({ modified }: Pick<OriginalFile, "modified">): number {
  return Math.round(modified * 1000);
}

export function setTime(path: string, time: number): void {
  Deno.utimeSync(path, new Date(time), new Date(time));
}

function isUnchanged({ size, digest }: OriginalFile, chunks: readonly Uint8Array[]): boolean {
  return size === chunks.reduce((sum, { length }) => sum + length, 0) &&
    digest === digestOf(chunks);
}

function newestOf(files: readonly Pick<OriginalFile, "modified">[]): number {
  return files.reduce((newest, file) => Math.max(newest, milliseconds(file)), 0);
}
