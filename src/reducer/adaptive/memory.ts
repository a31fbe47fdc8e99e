/** A run of units that could not all be changed at once, as a range of origins. */
export interface Failure {
  readonly from: number;
  readonly to: number;
  /** The revision that it failed on, and that revision's size. */
  readonly generation: number;
  readonly solid: number;
}

/** What has been learnt about one proposal. */
export interface History {
  /** In order and disjoint: a failure replaces any that it overlaps. */
  readonly failures: readonly Failure[];
  /** The mass of the units that were changed. */
  readonly cleared: number;
}

export interface Lesson {
  readonly key: string;
  readonly attemptKey: string;
  /** The sort of attempt that it counts towards; none if no test was needed. */
  readonly sort: string | undefined;
  /** For a lone unit: the class of its size, and the chance that its sort promised. */
  readonly scale: { readonly name: string; readonly expected: number } | undefined;
  readonly failure: Failure | undefined;
  readonly mass: number;
}

interface Tally {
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
const NO_TALLY: Tally = { tries: 0, successes: 0, streak: 0 };

/** All that a search has learnt from verdicts. It never changes; learning gives a new one. */
export class Memory {
  // Two layers, so that a round copies only the small one.
  readonly #settled: ReadonlyMap<string, History>;
  readonly #recent: ReadonlyMap<string, History>;
  readonly #tallies: ReadonlyMap<string, Tally>;
  /** Histories go by origins, which may collide. This is what makes each revision's work finite. */
  readonly #justFailed: ReadonlySet<string>;

  constructor(
    settled: ReadonlyMap<string, History> = new Map(),
    recent: ReadonlyMap<string, History> = new Map(),
    tallies: ReadonlyMap<string, Tally> = new Map(),
    justFailed: ReadonlySet<string> = new Set(),
  ) {
    this.#justFailed = justFailed;
    this.#settled = settled;
    this.#recent = recent;
    this.#tallies = tallies;
  }

  history(key: string): History {
    return this.#recent.get(key) ?? this.#settled.get(key) ?? NO_HISTORY;
  }

  /** Whether this attempt has failed since the last success. */
  hasJustFailed(attemptKey: string): boolean {
    return this.#justFailed.has(attemptKey);
  }

  chance(sort: string, prior: number): number {
    const { tries, successes } = this.#tallies.get(sort) ?? NO_TALLY;
    return (successes + prior * PRIOR_WEIGHT) / (tries + PRIOR_WEIGHT);
  }

  /** How attempts of about one size have fared, against what their sorts promised. */
  luck(scale: string): number {
    const { tries, successes } = this.#tallies.get(scale) ?? NO_TALLY;
    return Math.min(BEST_LUCK, (successes + LUCK_WEIGHT) / (tries + LUCK_WEIGHT));
  }

  streak(sort: string): number {
    return this.#tallies.get(sort)?.streak ?? 0;
  }

  after(lessons: readonly Lesson[]): Memory {
    const recent = new Map(this.#recent);
    const tallies = new Map(this.#tallies);
    for (const { key, sort, scale, failure, mass } of lessons) {
      const { failures, cleared } = recent.get(key) ?? this.history(key);
      recent.set(
        key,
        failure
          ? { failures: including(failures, failure), cleared }
          : { failures, cleared: cleared + mass },
      );
      if (scale) {
        const { tries, successes } = tallies.get(scale.name) ?? NO_TALLY;
        tallies.set(scale.name, {
          tries: tries * FADING + scale.expected,
          successes: successes * FADING + (failure ? 0 : 1),
          streak: 0,
        });
      }
      if (sort === undefined) continue;
      const { tries, successes, streak } = tallies.get(sort) ?? NO_TALLY;
      tallies.set(sort, {
        tries: tries * FADING + 1,
        successes: successes * FADING + (failure ? 0 : 1),
        streak: failure ? streak + 1 : 0,
      });
    }
    const justFailed = lessons.every(({ failure }) => failure)
      ? new Set([...this.#justFailed, ...lessons.map(({ attemptKey }) => attemptKey)])
      : new Set<string>();
    return recent.size > 128 + this.#settled.size / 16
      ? new Memory(new Map([...this.#settled, ...recent]), new Map(), tallies, justFailed)
      : new Memory(this.#settled, recent, tallies, justFailed);
  }
}

function including(failures: readonly Failure[], failure: Failure): Failure[] {
  return [
    ...failures.filter(({ to }) => to < failure.from),
    failure,
    ...failures.filter(({ from }) => from > failure.to),
  ];
}
