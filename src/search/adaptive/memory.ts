/** A range of origins, both ends included. */
export interface Extent {
  readonly from: number;
  readonly to: number;
}

/** A run of units that could not all be changed at once. */
export interface FailedRun extends Extent {
  /** The revision that it failed on, and that revision's size. */
  readonly generation: number;
  readonly serial: number;
  readonly solid: number;
  /** Whether its test timed out. */
  readonly hung: boolean;
}

/** What has been learnt about one proposal. */
export interface History {
  /** In order and disjoint: a failure replaces any that it overlaps. */
  readonly failures: readonly FailedRun[];
  /** The mass of the units that were changed. */
  readonly cleared: number;
}

/** For a lone unit: the class of its size, and the chance that its sort promised. */
export interface Scale {
  readonly name: string;
  readonly expected: number;
}

/** A doubt about a candidate, the chance promised without it, and the share of that which it left. */
export interface Suspicion extends Scale {
  readonly share: number;
}

/** A place whose code could not go, and the size of the files then. */
export interface Need extends Extent {
  readonly solid: number;
}

/** What one attempt has taught. */
export interface Lesson {
  readonly key: string;
  readonly runKey: string;
  readonly failure: FailedRun | undefined;
  readonly mass: number;
  /** The tallies that it counts towards; none if it had no verdict. */
  readonly counts: Tallies | undefined;
  readonly need?: Need;
}

interface Tallies {
  readonly kind: string;
  readonly sort: string;
  readonly scale: Scale | undefined;
  readonly doubt?: Suspicion;
}

interface TrackRecord {
  readonly tries: number;
  readonly successes: number;
  /** Failures since the last success. */
  readonly streak: number;
}

/** A pass's guess at a chance counts as much as this many verdicts. */
const PRIOR_WEIGHT = 4;
/** Old verdicts fade, since what works on a large file differs from what works on a small one. */
const FADING = 0.95;
/** Luck starts as this many successes that came as promised. */
const LUCK_WEIGHT = 2;
const BEST_LUCK = 1.5;
const NO_HISTORY: History = { failures: [], cleared: 0 };
const NO_TALLY: TrackRecord = { tries: 0, successes: 0, streak: 0 };
/** So many of the latest places where an edit hung are remembered. */
const HANGS = 32;
/** And so many of those that were needed. */
const NEEDS = 256;
/** An edit inside a place where one hung is this likely to hang too. */
const HANG_AGAIN = 0.5;

export interface Records {
  // Histories lie in two layers, so that a round copies only the small one.
  readonly settled: ReadonlyMap<string, History>;
  readonly recent: ReadonlyMap<string, History>;
  readonly tallies: ReadonlyMap<string, TrackRecord>;
  /** Two runs may share their origins and so a history. This keeps them from taking turns forever. */
  readonly justFailed: ReadonlySet<string>;
  readonly hangs: readonly Extent[];
  readonly needs: readonly Need[];
}

const NO_RECORDS: Records = {
  settled: new Map(),
  recent: new Map(),
  tallies: new Map(),
  justFailed: new Set(),
  hangs: [],
  needs: [],
};

/** All that a search has learnt from verdicts. It never changes; learning gives a new one. */
export class Memory {
  constructor(readonly records: Records = NO_RECORDS) {}

  history(key: string): History {
    return this.records.recent.get(key) ?? this.records.settled.get(key) ?? NO_HISTORY;
  }

  /** Whether this run has failed since the text last changed. */
  hasJustFailed(runKey: string): boolean {
    return this.records.justFailed.has(runKey);
  }

  chance(sort: string, prior: number): number {
    const { tries, successes } = this.#tally(sort);
    return (successes + prior * PRIOR_WEIGHT) / (tries + PRIOR_WEIGHT);
  }

  /** How attempts of one size, or under one doubt, have fared against what their sorts promised. */
  luck(name: string, prior = 1): number {
    const { tries, successes } = this.#tally(name);
    return Math.min(BEST_LUCK, (successes + prior * LUCK_WEIGHT) / (tries + LUCK_WEIGHT));
  }

  streak(sort: string): number {
    return this.#tally(sort).streak;
  }

  /** How likely an edit is to hang, by its kind and by its place. */
  hangRisk(kind: string, extent: () => Extent): number {
    const { hangs } = this.records;
    if (!hangs.length) return 0;
    const { from, to } = extent();
    const isWhereOneHung = hangs.some((hang) => hang.from <= from && to <= hang.to);
    return Math.max(this.chance(`${kind} hangs`, 0), isWhereOneHung ? HANG_AGAIN : 0);
  }

  /** For text that changed with no success of a round. */
  onNewText(): Memory {
    return new Memory({ ...this.records, justFailed: new Set() });
  }

  /** For other text altogether, to which only the chances carry over. */
  withoutPlaces(): Memory {
    return new Memory({ ...NO_RECORDS, tallies: this.records.tallies });
  }

  after(lessons: readonly Lesson[]): Memory {
    const { settled } = this.records;
    const recent = new Map(this.records.recent);
    const tallies = new Map(this.records.tallies);
    let { hangs } = this.records;
    for (const { key, counts, failure, mass } of lessons) {
      const { failures, cleared } = recent.get(key) ?? this.history(key);
      recent.set(
        key,
        failure
          ? { failures: including(failures, failure), cleared }
          : { failures, cleared: cleared + mass },
      );
      if (!counts) continue;
      const { scale, doubt } = counts;
      const share = doubt?.share ?? 1;
      count(tallies, counts.sort, !failure, failure ? share : 1);
      count(tallies, `${counts.kind} hangs`, !!failure?.hung);
      if (scale) count(tallies, scale.name, !failure, scale.expected * share);
      if (doubt) count(tallies, doubt.name, !failure, doubt.expected);
      // Of several units at once, it is unknown which one hung.
      if (scale && failure?.hung) hangs = [...hangs.slice(1 - HANGS), failure];
    }
    const justFailed = lessons.every(({ failure }) => failure)
      ? new Set([...this.records.justFailed, ...lessons.map(({ runKey }) => runKey)])
      : new Set<string>();
    const histories = recent.size > 128 + settled.size / 16
      ? { settled: new Map([...settled, ...recent]), recent: new Map() }
      : { settled, recent };
    const needs = [...this.records.needs, ...lessons.flatMap(({ need }) => need ?? [])];
    return new Memory({ ...histories, tallies, justFailed, hangs, needs: needs.slice(-NEEDS) });
  }

  #tally(name: string): TrackRecord {
    return this.records.tallies.get(name) ?? NO_TALLY;
  }
}

function count(
  tallies: Map<string, TrackRecord>,
  name: string,
  isSuccess: boolean,
  weight = 1,
): void {
  const { tries, successes, streak } = tallies.get(name) ?? NO_TALLY;
  tallies.set(name, {
    tries: tries * FADING + weight,
    successes: successes * FADING + Number(isSuccess),
    streak: isSuccess ? 0 : streak + 1,
  });
}

function including(failures: readonly FailedRun[], failure: FailedRun): FailedRun[] {
  return [
    ...failures.filter(({ to }) => to < failure.from),
    failure,
    ...failures.filter(({ from }) => from > failure.to),
  ];
}
