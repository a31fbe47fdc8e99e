/** A run of the old bytes, or new bytes. */
export type Piece = readonly [start: number, end: number] | Uint8Array;

const BLOCK = 32;

/** Describes `after` by the runs that it shares with `before`, in time linear in their sizes. */
export function delta(before: Uint8Array, after: Uint8Array): Piece[] {
  const bits = 32 - Math.clz32(before.length / BLOCK | 1);
  const blocks = new Int32Array(2 ** bits);
  const slotAt = (bytes: Uint8Array, at: number) => {
    let hash = 0;
    for (let i = 0; i < BLOCK; i++) hash = Math.imul(hash + bytes[at + i], 0x9e3779b1);
    return hash >>> 32 - bits;
  };
  // Backwards, so that of equal blocks the first wins: it starts the longest run of repeats.
  for (let at = before.length - BLOCK; at >= 0; at -= BLOCK) blocks[slotAt(before, at)] = at;

  const pieces: Piece[] = [];
  let described = 0;
  for (let at = 0; at + BLOCK <= after.length;) {
    let start = blocks[slotAt(after, at)];
    let end = start;
    let next = at;
    while (next < after.length && before[end] === after[next]) end++, next++;
    if (end - start < BLOCK) {
      at++;
      continue;
    }
    while (at > described && start > 0 && before[start - 1] === after[at - 1]) start--, at--;
    if (at > described) pieces.push(after.subarray(described, at));
    pieces.push([start, end]);
    described = at = next;
  }
  if (described < after.length) pieces.push(after.subarray(described));
  return pieces;
}
