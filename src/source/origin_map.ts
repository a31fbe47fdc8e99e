import type { Edit } from "./edit.ts";
import { firstIndex } from "./first_index.ts";

// A piece is text that was copied from the original, or new text that stands for a range of it. A
// large file comes to have a million pieces, so each is a row of four numbers in one array.
const START = 0;
const ORIGIN = 1;
/** For new text: the share of that range which each byte stands for. */
const STEP = 2;
/** The end of that range, if the new text only spells it another way. */
const RESPELLS = 3;
const WIDTH = 4;
const NONE = -1;

/** Bytes that stand at `start` now, and stood at `origin`. */
export interface CopiedRun {
  readonly start: number;
  readonly origin: number;
  readonly length: number;
}

/**
 * Maps offsets in an edited file back to the original, so that places keep a name. Later bytes have
 * greater origins, which for new text takes fractions.
 */
export class OriginMap {
  constructor(readonly rows: Float64Array, readonly length: number) {}

  static identity(length: number): OriginMap {
    return new OriginMap(Float64Array.of(0, 0, NONE, NONE), length);
  }

  origin(offset: number): number {
    return this.#originIn(this.#rowAt(offset), offset);
  }

  /** The map after these sorted, disjoint edits. What an edit only respells still survives. */
  after(edits: readonly Edit[], isRespelling = false): OriginMap {
    const old = this.rows;
    const added = edits.reduce((sum, { text }) => sum + (text?.length ? 2 : 1), 0);
    const rows = new Float64Array(old.length + WIDTH * added);
    let used = 0;
    let length = 0;
    const add = (size: number, origin: number, step: number, respells: number): void => {
      rows[used + START] = length;
      rows[used + ORIGIN] = origin;
      rows[used + STEP] = step;
      rows[used + RESPELLS] = respells;
      used += WIDTH;
      length += size;
    };
    const keep = (from: number, to: number): void => {
      for (let row = this.#rowAt(from), at = from; at < to; row += WIDTH) {
        const end = Math.min(to, this.#end(row));
        add(end - at, this.#originIn(row, at), old[row + STEP], old[row + RESPELLS]);
        at = end;
      }
    };
    let at = 0;
    for (const { start, end, text } of edits) {
      keep(at, start);
      if (text?.length) {
        const isOriginal = old[this.#rowAt(start) + STEP] === NONE;
        const respells = isRespelling && isOriginal ? this.origin(start) + end - start : NONE;
        add(text.length, ...this.#spread(start, end, text.length), respells);
      }
      at = end;
    }
    keep(at, this.length);
    return used ? new OriginMap(rows.subarray(0, used), length) : OriginMap.identity(0);
  }

  /** The runs of the original that are still there, byte for byte. */
  *copiedRuns(): Generator<CopiedRun> {
    const { rows } = this;
    for (let row = 0; row < rows.length; row += WIDTH) {
      const start = rows[row + START];
      const length = this.#end(row) - start;
      if (length && rows[row + STEP] === NONE) yield { start, origin: rows[row + ORIGIN], length };
    }
  }

  /** The ranges of the original that are still there, if only in another spelling. */
  *survivors(): Generator<{ start: number; end: number }> {
    const { rows } = this;
    for (let row = 0; row < rows.length; row += WIDTH) {
      const length = this.#end(row) - rows[row + START];
      const start = Math.floor(rows[row + ORIGIN]);
      const end = rows[row + STEP] === NONE ? start + length : rows[row + RESPELLS];
      if (length && end !== NONE) yield { start, end };
    }
  }

  /** Origins for `count` new bytes, from that of the first replaced byte to that of the last. */
  #spread(start: number, end: number, count: number): [origin: number, step: number] {
    const [before, after] = [this.origin(end - 1), this.origin(end)];
    const origin = start < end ? this.origin(start) : (before + after) / 2;
    const last = start + 1 < end ? before : (origin + after) / 2;
    return [origin, Math.max(0, (last - origin) / Math.max(1, count - 1) || (after - origin) / 2)];
  }

  #originIn(row: number, offset: number): number {
    const { rows } = this;
    const step = rows[row + STEP];
    return rows[row + ORIGIN] + (offset - rows[row + START]) * (step === NONE ? 1 : step);
  }

  #end(row: number): number {
    return row + WIDTH < this.rows.length ? this.rows[row + WIDTH + START] : this.length;
  }

  #rowAt(offset: number): number {
    const { rows } = this;
    const next = firstIndex(rows.length / WIDTH, (at) => rows[at * WIDTH + START] > offset);
    return Math.max(0, next - 1) * WIDTH;
  }
}
