import { EMPTY, type LayeredMap, lookUp, updated } from "../layered_map.ts";
import type { Breakage } from "../model/breakage.ts";
import type { Extent } from "../model/losses.ts";
import type { Outcome } from "../model/model.ts";

/** A group of units that could not all be changed at once, by where they were in the original. */
export interface Failure extends Extent {
  /** It is `skipped` if the candidate was of no use, or had too little chance for a test, and `faulty` if its text spared it one. */
  readonly outcome: Outcome | "timeout" | "skipped" | "faulty";
  /** The revision that it failed on, and that revision's size. */
  readonly generation: number;
  readonly serial: number;
  readonly solid: number;
  /** Of its first unit, in bytes. */
  readonly length: number;
  readonly breakage?: Breakage;
}

/** What is known of one proposal. */
export interface TrackRecord {
  /** In order and disjoint: a failure replaces any that it overlaps. */
  readonly failures: readonly Failure[];
  /** The mass of the units that were changed. */
  readonly cleared: number;
}

/** An attempt that is over. */
export interface Trial {
  readonly kind: string;
  readonly proposalKey: string;
  readonly groupKey: string;
  readonly units: number;
  readonly mass: number;
  readonly failure: Failure | undefined;
}

/** What has been tried where, as plain data. Places are origins, which other edits do not move. */
export interface History {
  readonly records: LayeredMap<TrackRecord>;
  /**
   * The groups that have failed since the text last changed. Two groups may share their origins and
   * so a record, and this keeps them from taking turns forever.
   */
  readonly justFailed: ReadonlySet<string>;
  /** The latest places where an edit made the test hang. */
  readonly hangs: readonly Extent[];
  /** For each kind of edit that has hung, a moving average of how often it does. */
  readonly hangRates: ReadonlyMap<string, number>;
}

export const NO_HISTORY: History = {
  records: EMPTY,
  justFailed: new Set(),
  hangs: [],
  hangRates: new Map(),
};

const NO_RECORD: TrackRecord = { failures: [], cleared: 0 };
const MOST_HANGS = 32;
/** The weight of the latest test in a rate of hangs. */
const HANG_WEIGHT = 0.2;
/** An edit inside a place where one hung is this likely to hang too. */
const HANG_AGAIN = 0.5;

export function recordOf({ records }: History, proposalKey: string): TrackRecord {
  return lookUp(records, proposalKey) ?? NO_RECORD;
}

/** How likely an edit is to hang, by its kind and by its place. */
export function hangRisk({ hangs, hangRates }: History, kind: string, place: () => Extent): number {
  const extent = hangs.length ? place() : undefined;
  const isWhereOneHung = hangs.some(({ from, to }) => from <= extent!.from && extent!.to <= to);
  return Math.max(hangRates.get(kind) ?? 0, isWhereOneHung ? HANG_AGAIN : 0);
}

/** The history for a text that has changed by other means than a round. */
export function onNewText(history: History): History {
  return { ...history, justFailed: new Set() };
}

/** The history for a text on which nothing has been tried. Only what hangs is still known. */
export function withoutFailures(history: History): History {
  return { ...onNewText(history), records: EMPTY };
}

export function afterTrials(history: History, trials: readonly Trial[]): History {
  const records = new Map<string, TrackRecord>();
  const hangs = [...history.hangs];
  const hangRates = new Map(history.hangRates);
  for (const { kind, proposalKey, units, mass, failure } of trials) {
    const { failures, cleared } = records.get(proposalKey) ?? recordOf(history, proposalKey);
    records.set(
      proposalKey,
      failure
        ? { failures: including(failures, failure), cleared }
        : { failures, cleared: cleared + mass },
    );
    const hung = failure?.outcome === "timeout";
    // Of several units at once, it is unknown which one hung.
    if (hung && units === 1) hangs.push(failure);
    const rate = hangRates.get(kind) ?? 0;
    if (hung || rate && failure?.outcome !== "skipped") {
      hangRates.set(kind, rate + HANG_WEIGHT * (Number(hung) - rate));
    }
  }
  return {
    records: updated(history.records, records),
    justFailed: trials.every(({ failure }) => failure)
      ? new Set([...history.justFailed, ...trials.map(({ groupKey }) => groupKey)])
      : new Set(),
    hangs: hangs.slice(-MOST_HANGS),
    hangRates,
  };
}

function including(failures: readonly Failure[], failure: Failure): Failure[] {
  return [
    ...failures.filter(({ to }) => to < failure.from),
    failure,
    ...failures.filter(({ from }) => from > failure.to),
  ];
}
