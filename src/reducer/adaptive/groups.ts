import type { Lead } from "./lead.ts";
import type { Failure, History } from "./memory.ts";

/**
 * - `first`: all the units, or the only one, never tried.
 * - `half`: half of a run that failed.
 * - `group`: units of which nothing is known.
 * - `retry`: one unit that failed on an earlier revision.
 */
export type Attempt = "first" | "half" | "group" | "retry";

export interface Group {
  readonly from: number;
  readonly to: number;
  readonly attempt: Attempt;
  readonly failure?: Failure;
}

/** A group of this many needed units on average fails half the time, which tells the most. */
const NEEDED_PER_GROUP = Math.LN2;

/**
 * The disjoint runs of a proposal's units to try next. A run that failed is halved, later half
 * first, so that uses go before definitions. If that half goes, what is left of the run is still
 * known to fail, and is halved in turn with no call.
 */
export function groupsOf(lead: Lead, { failures, cleared }: History): Group[] {
  const { count, proposal } = lead;
  const runs = failures.map((failure) => ({ failure, range: lead.unitsIn(failure) }))
    .filter(({ range }) => range[0] < range[1]);
  const half = (from: number, to: number): Group => ({
    from: lead.boundary(from, to, 0.5),
    to,
    attempt: "half",
  });
  if (!runs.length) {
    if (proposal.keepsOne) return count > 1 ? [half(0, count)] : [];
    return [{ from: 0, to: count, attempt: "first" }];
  }

  const groups: Group[] = [];
  const examined = runs.reduce((sum, { range }) => sum + lead.mass(...range), cleared);
  // One failure is certain in any list that holds the bug, and says little about the rest.
  const groupMass = NEEDED_PER_GROUP * examined / (runs.length - 0.5);
  const divide = (from: number, to: number): void => {
    for (let parts = Math.max(1, Math.round(lead.mass(from, to) / groupMass)); from < to; parts--) {
      const end = parts > 1 && to - from > 1 ? lead.boundary(from, to, 1 / parts) : to;
      groups.push({ from, to: end, attempt: "group" });
      from = end;
    }
  };
  let unknown = 0;
  for (const { failure, range: [from, to] } of runs) {
    divide(unknown, from);
    groups.push(to - from > 1 ? half(from, to) : { from, to, attempt: "retry", failure });
    unknown = to;
  }
  divide(unknown, count);
  return groups.reverse();
}
