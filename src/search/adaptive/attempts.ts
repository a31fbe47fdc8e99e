import type { Spot } from "../../edit/clues.ts";
import type { Outlook } from "../../model/event.ts";
import { priorOf } from "../priors.ts";
import type { Memory, Scale, Suspicion } from "./memory.ts";
import { apartFrom, type Run, runsOf } from "./runs.ts";
import type { TrackedProposal } from "./tracked_proposal.ts";

/** A run of a proposal's units to try, and what trying it is worth. */
export interface Attempt extends Run {
  readonly tracked: TrackedProposal;
  /** Attempts of one sort share a learnt chance. */
  readonly sort: string;
  readonly scale: Scale | undefined;
  readonly chance: number;
  /** The bytes that the test is expected to save, for the time of one ordinary test. */
  readonly score: number;
  /** What spoke against its candidate, and has lowered both. */
  readonly doubt?: Suspicion;
  /** It is tested, however little chance that leaves. */
  readonly isInsisted?: boolean;
  readonly isInLastLap?: boolean;
  readonly outlook?: Outlook;
}

/** What has failed on an earlier revision, or loses a place of the failure, is this likely to work. */
const RETRY_CHANCE = 0.05;
/** A test that hangs is taken to cost as much as this many that end. */
const HANG_COST = 16;

/** All that can be tried with these proposals and has not failed on their revision. */
export function* attemptsOn(
  proposals: readonly TrackedProposal[],
  memory: Memory,
  spots: readonly Spot[] = [],
): Generator<Attempt> {
  for (const tracked of proposals) {
    const runs = runsOf(tracked, memory.history(tracked.key));
    const named = spots.length ? tracked.unitsAt(spots) : [];
    for (const run of named.length ? runs.flatMap((one) => [...apartFrom(one, named)]) : runs) {
      if (run.failure && tracked.hasFailedHere(run.failure)) continue;
      if (!memory.hasJustFailed(tracked.runKey(run.from, run.to))) yield rate(tracked, run, memory);
    }
  }
}

function rate(tracked: TrackedProposal, run: Run, memory: Memory): Attempt {
  const { basis, from, to } = run;
  const sort = `${tracked.kind} ${basis}`;
  const guess = priorOf(tracked.pass.name, tracked.proposal);
  const prior = basis === "retry" || basis === "named"
    ? RETRY_CHANCE * Math.min(1, 3 * guess)
    : guess;
  const expected = memory.chance(sort, prior);
  const gain = tracked.gain(from, to);
  const scale = to - from === 1 ? { name: `${Math.round(Math.log2(gain))}`, expected } : undefined;
  const chance = expected * (scale ? memory.luck(scale.name) : 1);
  const cost = 1 + HANG_COST * memory.hangRisk(tracked.kind, () => tracked.extent(from, to));
  return {
    ...run,
    tracked,
    sort,
    scale,
    chance: Math.min(0.95, chance),
    score: chance * gain / cost,
  };
}
