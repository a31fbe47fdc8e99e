import type { Range } from "./record.ts";

const SAMPLE_BYTES = 2048;
const LONGEST_PERIOD = 128;
const FEWEST_ROWS = 2;

/** The size of the rows, if the bytes look like a table: the lag at which they repeat the most. */
export function periodOf(bytes: Uint8Array, { start, end }: Range): number | undefined {
  const size = Math.min(end - start, SAMPLE_BYTES);
  const from = (start + end - size) >> 1;
  const longest = Math.min(LONGEST_PERIOD, Math.floor(size / FEWEST_ROWS));
  const likeness = Array.from({ length: longest }, (_, index) => {
    let equal = 0;
    for (let at = from; at < from + size - longest; at++) {
      if (bytes[at] === bytes[at + index + 1]) equal++;
    }
    return equal / (size - longest);
  });
  const best = Math.max(...likeness);
  const mean = likeness.reduce((sum, share) => sum + share, 0) / longest;
  if (!(best > mean + 0.1)) return undefined;
  // Multiples of the period do about as well as the period itself.
  return 1 + likeness.findIndex((share) => share >= best - (best - mean) / 8);
}
