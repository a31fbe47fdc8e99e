import { PROBE_DIVERGED, PROBE_MARK, RAN_MARK } from "../../model/hints.ts";

const REPORT = new RegExp(`${PROBE_MARK}(\\d+ [^\\t\\n]*\\t)([^\\r\\n]*)`, "g");
const RAN = new RegExp(`${RAN_MARK}(\\d+) `, "g");
/** Hints are journalled, so a long run keeps only the latest few values of each place. */
const MOST = { values: 3, lines: 5000, length: 1000 };

/**
 * What an instrumented copy reported. If it was run twice, by two compilers say, the lines end with
 * the first on which the runs disagree, since that is where the wrong value is made.
 */
export function probeLines(output: string): string[] {
  const runs: string[][] = [];
  for (const [, head, value] of output.matchAll(REPORT)) {
    if (head.startsWith("0 ") || !runs.length) runs.push([]);
    runs[runs.length - 1].push(head + (value.length > MOST.length ? "" : value));
  }
  const [first = [], ...others] = runs;
  for (const other of others) {
    const at = first.findIndex((line, index) => line !== other[index]);
    if (at < 0 && other.length === first.length) continue;
    // One run has crashed, and the cause is in the lines that they share.
    if (at < 0 || at === other.length) return latestOfEach(at < 0 ? first : other);
    const isSamePlace = parseInt(first[at]) === parseInt(other[at]);
    return isSamePlace
      ? [...latestOfEach(first.slice(0, at + 1)), PROBE_DIVERGED]
      : [...latestOfEach(first.slice(0, at)), forkOf(first[at], other[at])];
  }
  return latestOfEach(first);
}

/** The keys that a coverage probe reported, in any of its runs. */
export function keysRun(output: string): number[] {
  const keys = Array.from(output.matchAll(RAN), ([, key]) => Number(key));
  return [...new Set(keys)].sort((a, b) => a - b);
}

function forkOf(...lines: string[]): string {
  return PROBE_DIVERGED + lines.map((line) => parseInt(line)).join(" ");
}

function latestOfEach(lines: readonly string[]): string[] {
  const values = new Map<number, Set<string>>();
  return lines.toReversed().filter((line) => {
    const seen = values.get(parseInt(line)) ?? new Set();
    values.set(parseInt(line), seen);
    return seen.size < MOST.values && !seen.has(line) && seen.add(line);
  }).slice(0, MOST.lines).reverse();
}
