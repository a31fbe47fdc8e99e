import { countLines, lineStart, NEWLINE } from "./lines.ts";

/** Whole lines that two texts share: `length` bytes, at offset `before` and at offset `after`. */
export interface CommonRun {
  readonly before: number;
  readonly after: number;
  readonly length: number;
}

/** Limits on the lines that are indexed and on the pairs of equal lines that are weighed. */
const MAX_LINES = 1 << 17;
const MAX_PAIRS = 1 << 20;

/** A pair of lines with one hash, and the longest chain of such pairs that comes before it. */
interface Anchor {
  readonly before: number;
  readonly after: number;
  readonly previous: Anchor | undefined;
}

/**
 * The lines that two texts share, in order. On small texts that is a longest common subsequence.
 * On large ones only a sample of the rarest lines is aligned, and each match is grown both ways, so
 * time stays linear and memory bounded. Hashes only suggest: every run is compared byte by byte.
 */
export function commonLines(before: Uint8Array, after: Uint8Array): CommonRun[] {
  const ends = { before: before.length, after: after.length };
  const runs: CommonRun[] = [];
  const done = { before: 0, after: 0 };
  for (const anchor of [{ before: 0, after: 0 }, ...alignedLines(before, after), ends]) {
    if (anchor.before < done.before || anchor.after < done.after) continue;
    const room = Math.min(anchor.before - done.before, anchor.after - done.after);
    const back = equalLinesBack(before, anchor.before, after, anchor.after, room);
    const length = back + equalLinesOn(before, anchor.before, after, anchor.after);
    if (length === 0) continue;
    runs.push({ before: anchor.before - back, after: anchor.after - back, length });
    done.before = anchor.before - back + length;
    done.after = anchor.after - back + length;
  }
  return runs;
}

function equalLinesOn(a: Uint8Array, inA: number, b: Uint8Array, inB: number): number {
  const room = Math.min(a.length - inA, b.length - inB);
  let equal = 0;
  while (equal < room && a[inA + equal] === b[inB + equal]) equal++;
  const bothEnd = inA + equal === a.length && inB + equal === b.length;
  return bothEnd ? equal : Math.max(0, lineStart(a, inA + equal) - inA);
}

function equalLinesBack(
  a: Uint8Array,
  inA: number,
  b: Uint8Array,
  inB: number,
  room: number,
): number {
  const startsLine = (bytes: Uint8Array, at: number) => at === 0 || bytes[at - 1] === NEWLINE;
  let equal = 0;
  while (equal < room && a[inA - equal - 1] === b[inB - equal - 1]) equal++;
  while (equal > 0 && !(startsLine(a, inA - equal) && startsLine(b, inB - equal))) equal--;
  return equal;
}

/** Hunt and Szymanski's method: a longest rising chain among the pairs of equal lines. */
function alignedLines(before: Uint8Array, after: Uint8Array): Anchor[] {
  const { places, lines } = rareLines(before, after);
  // tails[n] ends the chain of n + 1 pairs that uses the least of `after`.
  const tails: Anchor[] = [];
  for (const { hash, start } of lines) {
    const offsets = places.get(hash) ?? [];
    for (let index = offsets.length - 1; index >= 0; index--) {
      const offset = offsets[index];
      let low = 0;
      for (let high = tails.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (tails[middle].after < offset) low = middle + 1;
        else high = middle;
      }
      if (tails[low]?.after === offset) continue;
      tails[low] = { before: start, after: offset, previous: low ? tails[low - 1] : undefined };
    }
  }
  const chain: Anchor[] = [];
  for (let anchor = tails.at(-1); anchor; anchor = anchor.previous) chain.push(anchor);
  return chain.reverse();
}

/**
 * By hash, the offsets in `after` of the shared lines that make the fewest pairs, and the lines of
 * `before` that may be among them. Each text is hashed once, since a stopped run waits for this.
 */
function rareLines(before: Uint8Array, after: Uint8Array) {
  const shared = new Map<number, { offsets: number[]; pairs: number }>();
  // Sampling by hash picks the same lines in both texts.
  const sampled = 2 ** 30 * MAX_LINES / Math.max(countLines(after), MAX_LINES);
  eachLine(after, (hash, start) => {
    if (hash >= sampled) return;
    const offsets = shared.get(hash)?.offsets;
    if (!offsets) shared.set(hash, { offsets: [start], pairs: 0 });
    else if (offsets.length <= MAX_PAIRS) offsets.push(start);
  });
  const lines: { hash: number; start: number }[] = [];
  eachLine(before, (hash, start) => {
    const line = hash < sampled && shared.get(hash);
    if (line && (line.pairs += line.offsets.length) <= MAX_PAIRS && lines.length < MAX_PAIRS) {
      lines.push({ hash, start });
    }
  });

  const places = new Map<number, number[]>();
  let room = MAX_PAIRS;
  for (const [hash, { offsets, pairs }] of [...shared].sort((a, b) => a[1].pairs - b[1].pairs)) {
    if (pairs > 0 && (room -= pairs) >= 0) places.set(hash, offsets);
  }
  return { places, lines };
}

/** Hashes have 30 bits, so that they stay small integers for V8. */
function eachLine(bytes: Uint8Array, visit: (hash: number, start: number) => void): void {
  for (let at = 0; at < bytes.length;) {
    const start = at;
    let hash = 0;
    while (at < bytes.length) {
      const byte = bytes[at++];
      hash = Math.imul(hash ^ byte, 0x9e3779b1) + 1 | 0;
      if (byte === NEWLINE) break;
    }
    visit(hash >>> 2, start);
  }
}
