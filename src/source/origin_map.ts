import type { Edit } from "./edit.ts";
import { firstIndex } from "./first_index.ts";

/** Text that was copied from the original, or new text that stands for a range of it. */
interface Piece {
  readonly start: number;
  readonly origin: number;
  /** For new text only: the share of that range which each byte stands for. */
  readonly step?: number;
  /** The end of that range, if the new text only spells it another way. */
  readonly respells?: number;
}

/**
 * Maps offsets in an edited file back to the original, so that places keep a name. Later bytes have
 * greater origins, which for new text takes fractions.
 */
export class OriginMap {
  readonly #pieces: readonly Piece[];
  readonly #length: number;

  private constructor(pieces: readonly Piece[], length: number) {
    this.#pieces = pieces;
    this.#length = length;
  }

  static identity(length: number): OriginMap {
    return new OriginMap([{ start: 0, origin: 0 }], length);
  }

  origin(offset: number): number {
    const { start, origin, step = 1 } = this.#pieces[this.#indexAt(offset)];
    return origin + (offset - start) * step;
  }

  /** The map after these sorted, disjoint edits. What an edit only respells still survives. */
  after(edits: readonly Edit[], isRespelling = false): OriginMap {
    const pieces: Piece[] = [];
    let length = 0;
    const keep = (from: number, to: number): void => {
      for (let index = this.#indexAt(from), at = from; at < to; index++) {
        const end = Math.min(to, this.#end(index));
        pieces.push({ ...this.#pieces[index], start: length, origin: this.origin(at) });
        length += end - at;
        at = end;
      }
    };
    let at = 0;
    for (const { start, end, text } of edits) {
      keep(at, start);
      if (text?.length) {
        const isOriginal = this.#pieces[this.#indexAt(start)].step === undefined;
        const respells = isRespelling && isOriginal ? this.origin(start) + end - start : undefined;
        pieces.push({ start: length, ...this.#spread(start, end, text.length), respells });
        length += text.length;
      }
      at = end;
    }
    keep(at, this.#length);
    return pieces.length ? new OriginMap(pieces, length) : OriginMap.identity(0);
  }

  /** The ranges of the original that are still there. */
  *survivors(): Generator<{ start: number; end: number }> {
    for (const [index, { start, origin, step, respells }] of this.#pieces.entries()) {
      const length = this.#end(index) - start;
      if (step === undefined && length) yield { start: origin, end: origin + length };
      else if (respells !== undefined && length) yield { start: Math.floor(origin), end: respells };
    }
  }

  /** Origins for `count` new bytes, from that of the first replaced byte to that of the last. */
  #spread(start: number, end: number, count: number): { origin: number; step: number } {
    const [before, after] = [this.origin(end - 1), this.origin(end)];
    const origin = start < end ? this.origin(start) : (before + after) / 2;
    const last = start + 1 < end ? before : (origin + after) / 2;
    return { origin, step: (last - origin) / Math.max(1, count - 1) || (after - origin) / 2 };
  }

  #end(index: number): number {
    return this.#pieces[index + 1]?.start ?? this.#length;
  }

  #indexAt(offset: number): number {
    return Math.max(
      0,
      firstIndex(this.#pieces.length, (at) => this.#pieces[at].start > offset) - 1,
    );
  }
}
