import type { Edit } from "./edit.ts";
import { firstIndex } from "./first_index.ts";

// A piece is text that was copied from the original, or new text that stands for a range of it. A
// large file comes to have a million pieces, so each is a row of five numbers in one array.
const START = 0;
const ORIGIN = 1;
/** For new text: the share of that range which each byte stands for. */
const STEP = 2;
/** Where the user wrote the text, wherever it has moved since, or else the text that it replaces. */
const SOURCE = 3;
/** `SAME` or `NONE`, or where that text ends if this only spells it another way. */
const SOURCE_END = 4;
const WIDTH = 5;
const NONE = -1;
const SAME = -2;

/** Where some bytes come from. An offset counts through all the original files, laid end to end. */
export interface Source {
  readonly length: number;
  readonly offset: number;
  readonly end: number;
}

const NO_SOURCES: readonly Source[] = [];

/** The sources of the runs of an edit's text. A run that is only a length is made up. */
export type Tracer = (edit: Edit, text: Uint8Array) => Iterable<Source | number>;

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

  static identity(length: number, source = 0): OriginMap {
    return new OriginMap(Float64Array.of(0, 0, NONE, source, SAME), length);
  }

  origin(offset: number): number {
    return this.#originIn(this.#rowAt(offset), offset);
  }

  /** Where a byte was written, and whether it is the user's own, if only in another spelling. */
  source(offset: number): { offset: number; isKept: boolean } {
    const row = this.#rowAt(offset);
    return { offset: this.#sourceIn(row, offset), isKept: this.rows[row + SOURCE_END] !== NONE };
  }

  /** The sources of a range, for a copy of it to take along. */
  *sources(from: number, to: number): Generator<Source> {
    for (let row = this.#rowAt(from), at = from; at < to; row += WIDTH) {
      const end = Math.min(to, this.#end(row));
      yield { length: end - at, offset: this.#sourceIn(row, at), end: this.rows[row + SOURCE_END] };
      at = end;
    }
  }

  /** The map after these sorted, disjoint edits. What an edit only respells still survives. */
  after(edits: readonly Edit[], isRespelling = false, trace?: Tracer): OriginMap {
    const old = this.rows;
    const sources = edits.map((edit) => this.#sourcesOf(edit, isRespelling, trace));
    const added = sources.reduce((sum, { length }) => sum + length + 1, 0);
    const rows = new Float64Array(old.length + WIDTH * added);
    let used = 0;
    let length = 0;
    const add = (size: number, origin: number, step: number, source: number, end: number): void => {
      rows[used + START] = length;
      rows[used + ORIGIN] = origin;
      rows[used + STEP] = step;
      rows[used + SOURCE] = source;
      rows[used + SOURCE_END] = end;
      used += WIDTH;
      length += size;
    };
    const keep = (from: number, to: number): void => {
      for (let row = this.#rowAt(from), at = from; at < to; row += WIDTH) {
        const end = Math.min(to, this.#end(row));
        add(
          end - at,
          this.#originIn(row, at),
          old[row + STEP],
          this.#sourceIn(row, at),
          old[row + SOURCE_END],
        );
        at = end;
      }
    };
    let at = 0;
    for (const [index, { start, end, text }] of edits.entries()) {
      keep(at, start);
      if (text?.length) {
        const [origin, step] = this.#spread(start, end, text.length);
        const first = length;
        for (const run of sources[index]) {
          add(run.length, origin + (length - first) * step, step, run.offset, run.end);
        }
      }
      at = end;
    }
    keep(at, this.length);
    return used
      ? new OriginMap(rows.subarray(0, used), length)
      : OriginMap.identity(0, old[SOURCE]);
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

  /** The ranges of the originals that are here, if only in another spelling or place. */
  *survivors(): Generator<{ start: number; end: number }> {
    const { rows } = this;
    for (let row = 0; row < rows.length; row += WIDTH) {
      const length = this.#end(row) - rows[row + START];
      const start = rows[row + SOURCE];
      const end = rows[row + SOURCE_END] === SAME ? start + length : rows[row + SOURCE_END];
      if (length && end !== NONE) yield { start, end };
    }
  }

  #sourcesOf(edit: Edit, isRespelling: boolean, trace: Tracer | undefined): readonly Source[] {
    const { start, end, text } = edit;
    if (!text?.length) return NO_SOURCES;
    // What is added at the very end goes with the last byte.
    const at = Math.max(0, Math.min(start, this.length - 1));
    const row = this.#rowAt(at);
    let offset = this.#sourceIn(row, at);
    if (isRespelling) {
      const known = this.rows[row + SOURCE_END];
      return [{
        length: text.length,
        offset,
        end: known === SAME ? offset + Math.min(end, this.#end(row)) - start : known,
      }];
    }
    const runs = [...trace?.(edit, text) ?? [text.length]];
    // What is made up goes with the moved text before it, or else with that after it.
    offset = runs.find((run) => typeof run !== "number")?.offset ?? offset;
    return runs.map((run) => {
      if (typeof run === "number") return { length: run, offset, end: NONE };
      offset = run.offset + (run.end === SAME ? run.length - 1 : 0);
      return run;
    });
  }

  #sourceIn(row: number, offset: number): number {
    const { rows } = this;
    return rows[row + SOURCE] + (rows[row + SOURCE_END] === SAME ? offset - rows[row + START] : 0);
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
