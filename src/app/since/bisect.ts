import type { Commit } from "./repository.ts";

/** A commit is `unclear` if it neither passes nor shows the failure, as when it does not build. */
export type Standing = "good" | "bad" | "unclear";

/** Two tested commits with the fault between them. */
export interface Bounds {
  readonly good: string;
  readonly bad: string;
  /** How many commits may be at fault: `bad`, and those before it that could not be told. */
  readonly suspects: number;
}

/**
 * Finds the first bad commit, unless no good one comes before it. The first of `commits` is known to
 * be bad, and the others lead to it. It follows first parents, and then the branch that a bad merge
 * brought in. `test` may be asked again about a commit.
 */
export async function bisect(
  commits: readonly Commit[],
  test: (hash: string) => Promise<Standing>,
): Promise<Bounds | undefined> {
  const open = new Map(commits.map((commit) => [commit.hash, commit]));
  let found: Bounds | undefined;
  for (let tip: string | undefined = commits[0].hash; tip !== undefined;) {
    const line = [tip];
    for (let parent; (parent = open.get(line.at(-1)!)?.parents[0]);) line.push(parent);
    const bounds = await bisectLine(line.reverse(), test);
    if (bounds?.suspects !== 1) return bounds ?? found;
    found = bounds;
    const merged = open.get(bounds.bad)!.parents.slice(1);
    for (const pending = [bounds.good]; pending.length;) {
      const hash = pending.pop()!;
      pending.push(...open.get(hash)?.parents ?? []);
      open.delete(hash);
    }
    tip = undefined;
    for (const parent of merged) {
      if (!tip && open.has(parent) && await test(parent) === "bad") tip = parent;
    }
  }
  return found;
}

/** `line` is oldest first. Its last is bad, and its first is tested only if no other is good. */
async function bisectLine(
  line: readonly string[],
  test: (hash: string) => Promise<Standing>,
): Promise<Bounds | undefined> {
  let [good, bad] = [-1, line.length - 1];
  let unclear: number[] = [];
  while (true) {
    // What lies between two unclear commits is taken to be unclear, which bounds the tests.
    const gaps = [[Math.max(good, ...unclear), bad], [good, Math.min(bad, ...unclear)]];
    const [from, to] = gaps.find(([from, to]) => to - from > 1) ?? [];
    if (from === undefined) break;
    const middle = Math.ceil((from + to) / 2);
    const standing = await test(line[middle]);
    if (standing === "good") good = middle;
    else if (standing === "bad") bad = middle;
    else unclear.push(middle);
    unclear = unclear.filter((at) => good < at && at < bad);
  }
  return good < 0 ? undefined : { good: line[good], bad: line[bad], suspects: bad - good };
}
