import type { Edit } from "./edit.ts";
import { firstIndex } from "./first_index.ts";

/** Text that was copied from the original, or new text that stands for a range of it. */
interface Piece {
  readonly start: number;
  readonly origin: number;
  /** For new text only. */
  readonly originEnd?: number;
}

/** Maps offsets in an edited file back to the original, in order, so that places keep a name. */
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
    const piece = this.#pieces[this.#indexAt(offset)];
    return piece.originEnd === undefined ? piece.origin + offset - piece.start : piece.origin;
  }

  /** The origin of a range's end, which goes by the byte before it. */
  originEnd(offset: number): number {
    const piece = this.#pieces[this.#indexAt(offset - 1)];
    return piece.originEnd ?? piece.origin + offset - piece.start;
  }

  /** The map after these sorted, disjoint edits. */
  after(edits: readonly Edit[]): OriginMap {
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
        pieces.push({ start: length, origin: this.origin(start), originEnd: this.originEnd(end) });
        length += text.length;
      }
      at = end;
    }
    keep(at, this.#length);
    return pieces.length ? new OriginMap(pieces, length) : OriginMap.identity(0);
  }

  /** The ranges of the original that are still there. */
  *survivors(): Generator<{ start: number; end: number }> {
    for (const [index, { start, origin, originEnd }] of this.#pieces.entries()) {
      const length = this.#end(index) - start;
      if (originEnd === undefined && length) yield { start: origin, end: origin + length };
    }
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
