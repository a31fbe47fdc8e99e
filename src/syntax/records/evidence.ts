import type { BinaryRecord, Range } from "./record.ts";

/** Only so many records of a list are weighed. */
export const WEIGHED_RECORDS = 64;
const SAMPLES = 64 * 1024;
/** Any chain through a table of like rows looks regular, so regularity counts only up to this. */
const MOST_REGULARITY = 24;
/** A chain that has gone astray takes more steps than the true one. */
const COST_OF_RECORD = 0.5;
/** Strength of the prior, in pseudo-counts, that a place in a record holds any byte of the file. */
const PRIOR = 4;

/** About log2, by exact arithmetic: `Math.log2` may differ between machines, and readings must not. */
export function bits(value: number): number {
  let whole = 0;
  for (; value >= 2; value /= 2) whole++;
  for (; value < 1; value *= 2) whole--;
  return whole + value - 1;
}

/** Says in bits how unlikely it is that bytes drawn at random from a file would form a list. */
export class Evidence {
  readonly #shares = new Float64Array(256).fill(1);

  constructor(private readonly bytes: Uint8Array) {
    const step = Math.ceil(bytes.length / SAMPLES) | 1;
    let total = 256;
    for (let at = 0; at < bytes.length; at += step, total++) this.#shares[bytes[at]]++;
    this.#shares = this.#shares.map((count) => count / total);
  }

  /** Of just these bytes standing here. */
  surprise({ start, end }: Range): number {
    let sum = 0;
    for (let at = start; at < end; at++) sum -= bits(this.#shares[this.bytes[at]]);
    return sum;
  }

  /** Of each length fitting in what is left before `end`, and of one of them leading so close to it. */
  ofLengths(records: readonly BinaryRecord[], end: number): number {
    let [fitting, closing] = [0, 0];
    for (const { length, end: reached } of weighed(records)) {
      if (!length?.value) continue;
      const surprise = Math.min(this.surprise(length), 8 * (length.end - length.start) + 2);
      const fit = Math.max(0, surprise - bits(end - length.start));
      fitting += fit;
      closing = Math.max(closing, surprise - bits(2 + end - reached) - fit);
    }
    return fitting + closing;
  }

  /** Of the records starting and ending alike. It is negative for a long list that does not. */
  ofRegularity(all: readonly BinaryRecord[], tagBits = 0): number {
    const records = weighed(all);
    const filled = records.filter(({ body }) => body.start < body.end);
    const places = [
      records.map(({ start }) => start),
      filled.map(({ body }) => body.start),
      filled.filter(({ body }) => body.end - body.start > 1).map(({ body }) => body.end - 1),
    ];
    const sum = places.reduce((sum, offsets) => sum + Math.max(0, this.#ofRepeats(offsets)), 0);
    return Math.min(MOST_REGULARITY, sum - COST_OF_RECORD * records.length) +
      Math.min(MOST_REGULARITY, tagBits * records.length);
  }

  /** The bits saved by predicting each of these bytes from the earlier ones. */
  #ofRepeats(offsets: readonly number[]): number {
    const seen = new Map<number, number>();
    return offsets.reduce((sum, at, index) => {
      const byte = this.bytes[at];
      const count = seen.get(byte) ?? 0;
      seen.set(byte, count + 1);
      return sum + bits((count / this.#shares[byte] + PRIOR) / (index + PRIOR));
    }, 0);
  }
}

function weighed(records: readonly BinaryRecord[]): readonly BinaryRecord[] {
  if (records.length <= WEIGHED_RECORDS) return records;
  return [...records.slice(0, WEIGHED_RECORDS - 1), ...records.slice(-1)];
}
