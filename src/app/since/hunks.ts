import { type Difference, differences, tokensOf } from "./differences.ts";

/** So many unchanged lines may be in one hunk of `git diff`. */
const LONGEST_GAP = 6;
/** How many differences apart two may be, to be joined as one hunk. */
const JOINING_REACH = 8;
/** A shorter line, such as `return x;`, may well go here and come there by chance. */
const SHORTEST_MOVED_BYTES = 16;

/**
 * The differences between two lists of lines, with those joined that make no sense apart: they are
 * close together in one outermost statement, one opens a bracket that another closes, or one removes
 * a line that another adds. Half of such a hunk would be code that nobody wrote.
 */
export function hunksOf(before: readonly string[], after: readonly string[]): Difference[][] {
  const all = differences(before, after);
  const openings = all.map(({ removed, added }) => depthOf(added) - depthOf(removed));
  const telling = (lines: readonly string[]) =>
    new Set(
      lines.map((line) => line.trim()).filter(({ length }) => length >= SHORTEST_MOVED_BYTES),
    );
  const lines = all.map(({ removed, added }) => {
    const [old, now] = [telling(removed), telling(added)];
    return { gone: old.difference(now), come: now.difference(old) };
  });
  const moves = (from: number, to: number) => !lines[from].gone.isDisjointFrom(lines[to].come);
  const hunks: Difference[][] = [];
  let [joinedUpTo, closedAt] = [-1, -1];
  for (const [at, difference] of all.entries()) {
    if (at > joinedUpTo && !(at > 0 && continues(all[at - 1], difference, before))) hunks.push([]);
    hunks.at(-1)!.push(difference);
    let depth = at > closedAt ? openings[at] : 0;
    for (let next = at + 1; next < Math.min(all.length, at + 1 + JOINING_REACH); next++) {
      if (depth !== 0 && (depth += openings[next]) === 0) closedAt = next;
      if (closedAt === next || moves(at, next) || moves(next, at)) {
        joinedUpTo = Math.max(joinedUpTo, next);
      }
    }
  }
  return hunks;
}

/** Whether a difference is near the one before it, with no new outermost statement up to it. */
function continues(previous: Difference, next: Difference, before: readonly string[]): boolean {
  const gap = before.slice(previous.at + previous.removed.length, next.at);
  const firstLines = [next.removed, next.added].flatMap((lines) =>
    lines.find((line) => line.trim()) ?? []
  );
  return gap.length <= LONGEST_GAP &&
    [...gap, ...firstLines].every((line) => /^[\s)\]}]/.test(line));
}

/** How many more brackets these lines open than they close. */
function depthOf(lines: readonly string[]): number {
  return tokensOf(lines.join("")).reduce(
    (sum, token) => sum + +/^[([{]/.test(token) - +/^[)\]}]/.test(token),
    0,
  );
}
