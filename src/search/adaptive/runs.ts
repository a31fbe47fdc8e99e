import type { FailedRun, History } from "./memory.ts";
import type { TrackedProposal } from "./tracked_proposal.ts";

/**
 * - `first`: all the units, or the only one, never tried.
 * - `half`: half of a run that failed.
 * - `group`: units of which nothing is known.
 * - `retry`: one unit that failed on an earlier revision.
 * - `named`: one unit that holds a place which the failure names.
 * - `beside`: what is left of a run without those.
 */
type Basis = "first" | "half" | "group" | "retry" | "named" | "beside";

/** Units `from` up to `to` of a proposal, and why they are next. */
export interface Run {
  readonly from: number;
  readonly to: number;
  readonly basis: Basis;
  readonly failure?: FailedRun;
}

/** A group of this many needed units on average fails half the time, which tells the most. */
const NEEDED_PER_GROUP = Math.LN2;

/**
 * The disjoint runs of a proposal's units to try next. A run that failed is halved, later half
 * first, so that uses go before definitions. If that half goes, what is left of the run is still
 * known to fail, and is halved in turn with no call.
 */
export function runsOf(tracked: TrackedProposal, { failures, cleared }: History): Run[] {
  const { count, proposal } = tracked;
  const failed = failures.map((failure) => ({ failure, range: tracked.unitsIn(failure) }))
    .filter(({ range }) => range[0] < range[1]);
  const half = (from: number, to: number): Run => ({
    from: tracked.boundary(from, to, 0.5),
    to,
    basis: "half",
  });
  if (!failed.length) {
    if (proposal.keepsOne) return count > 1 ? [half(0, count)] : [];
    return [{ from: 0, to: count, basis: "first" }];
  }

  const runs: Run[] = [];
  const examined = failed.reduce((sum, { range }) => sum + tracked.mass(...range), cleared);
  // One failure is certain in any list that holds the bug, and says little about the rest.
  const groupMass = NEEDED_PER_GROUP * examined / (failed.length - 0.5);
  const divide = (from: number, to: number): void => {
    for (
      let parts = Math.max(1, Math.round(tracked.mass(from, to) / groupMass));
      from < to;
      parts--
    ) {
      const end = parts > 1 && to - from > 1 ? tracked.boundary(from, to, 1 / parts) : to;
      runs.push({ from, to: end, basis: "group" });
      from = end;
    }
  };
  let unknown = 0;
  for (const { failure, range: [from, to] } of failed) {
    divide(unknown, from);
    runs.push(to - from > 1 ? half(from, to) : { from, to, basis: "retry", failure });
    unknown = to;
  }
  divide(unknown, count);
  return runs.reverse();
}

/** Takes the units that the failure names out of a run, since they would spoil the others' test. */
export function* apartFrom(run: Run, named: readonly number[]): Generator<Run> {
  const inside = named.filter((unit) => run.from <= unit && unit < run.to);
  if (!inside.length || run.basis === "retry") return yield run;
  let { to } = run;
  for (const unit of inside.reverse()) {
    if (unit + 1 < to) yield { from: unit + 1, to, basis: "beside" };
    yield { from: unit, to: unit + 1, basis: "named" };
    to = unit;
  }
  if (run.from < to) yield { from: run.from, to, basis: "beside" };
}
