import type { RejectionClass } from "../../model/hints.ts";
import type { Answer } from "../../model/verdict.ts";
import { EMPTY, type LayeredMap, lookUp, updated } from "../layered_map.ts";

/**
 * A candidate is accepted if it passes three hurdles: it parses, its names and types are right, and
 * it still fails. Each has a logistic regression of its own, and this has a number for each.
 */
export type PerHurdle = readonly number[];

/** What each feature adds to the log-odds of passing each hurdle. */
export type Weights = Readonly<Record<string, PerHurdle>>;

/** What came of a test. A rejection with no class is just `rejected`. */
export type Outcome = "accepted" | RejectionClass | "rejected";

export function outcomeOf({ verdict, hints }: Answer): Outcome {
  return verdict === "interesting" ? "accepted" : hints?.rejection ?? "rejected";
}

export interface Prediction {
  /** The chance of passing each hurdle, for a candidate that reaches it. */
  readonly passing: PerHurdle;
  /** The chance of being accepted. */
  readonly chance: number;
  /** How many attempts of the same kind and basis, which make a sort, have failed in a row. */
  readonly streak: number;
  /**
   * The chance, or a share of that by the shipped weights if it is higher. The share falls fast
   * with the streak. No sort of attempt is thus given up only for the failures of others.
   */
  readonly hope: number;
}

/** How far this run has moved a feature's weights, and how uncertain they still are. */
interface Belief {
  readonly shift: PerHurdle;
  readonly variance: PerHurdle;
  /** How many candidates with the feature have been rejected since one was accepted. */
  readonly streak: number;
}

/** All that a model has learnt in a run, as plain data. */
export interface Learnt {
  readonly beliefs: LayeredMap<Belief>;
  /** The hurdles at which the test has reported an error, and so would report the next one too. */
  readonly reported: readonly boolean[];
}

const HURDLES = [0, 1, 2];
const FAILS_AT = { syntax: 0, name: 1, type: 1, valid: 2, accepted: 3 };
const NO_WEIGHT = [0, 0, 0];
/**
 * How much the weights of each family of features vary between runs. The larger the variance, the
 * more one verdict moves a weight. Those that all candidates share vary little, so that the failures
 * of one kind of edit do not condemn the others.
 */
const VARIANCES: Record<string, number> = {
  "pass": 0.1,
  "kind": 0.2,
  "sort": 0.5,
  "share": 0.1,
  "mend": 0.2,
  "cuts": 0.06,
  "edit": 0.75,
  "breaks": 0.3,
  "error since": 0.3,
  "new": 1.5,
  "orphans a name": 2,
  "loses places": 0.4,
};
const SHARED_VARIANCE = 0.03;
/** The variance is so many times larger for a feature that has no weights. */
const UNKNOWN_FACTOR = 2;
/** A variance falls no further than to this share, since what works changes as the text shrinks. */
const LEAST_VARIANCE_SHARE = 0.25;

/** Gives the chance of a candidate from its features. It never changes; learning gives a new one. */
export class Model {
  constructor(
    private readonly weights: Weights,
    readonly learnt: Learnt = { beliefs: EMPTY, reported: [false, false] },
  ) {}

  predict(features: readonly string[]): Prediction {
    const [shipped, now] = [[0, 0, 0], [0, 0, 0]];
    let streak = 0;
    for (const feature of features) {
      const weight = this.weights[feature] ?? NO_WEIGHT;
      const belief = lookUp(this.learnt.beliefs, feature);
      if (belief && feature.startsWith("sort:")) streak = belief.streak;
      for (const at of HURDLES) {
        shipped[at] += weight[at];
        now[at] += weight[at] + (belief?.shift[at] ?? 0);
      }
    }
    const passing = now.map(logistic);
    const chance = passing[0] * passing[1] * passing[2];
    const prior = shipped.reduce((product, logOdds) => product * logistic(logOdds), 1);
    return { passing, chance, streak, hope: Math.max(chance, prior / (1 + streak * streak)) };
  }

  /**
   * The chance that a candidate fell at each hurdle, and then that it passed all. A class settles
   * it; without one, the blame is shared by how likely each hurdle was to stop it.
   */
  blame({ passing: [parses, compiles, fails] }: Prediction, outcome: Outcome): number[] {
    if (outcome !== "rejected") return [0, 1, 2, 3].map((at) => Number(at === FAILS_AT[outcome]));
    const shares = [1 - parses, parses * (1 - compiles), parses * compiles * (1 - fails), 0]
      .map((share, at) => this.learnt.reported[at] ? 0 : share);
    return shares.map((share) => share / (shares[0] + shares[1] + shares[2]));
  }

  /** For each hurdle, the slope and the curvature of an outcome's log-likelihood in the log-odds. */
  gradient(features: readonly string[], outcome: Outcome): { slope: number; curve: number }[] {
    const prediction = this.predict(features);
    const blame = this.blame(prediction, outcome);
    let passed = 1;
    return prediction.passing.map((chance, at) => {
      const reached = passed;
      passed -= blame[at];
      return { slope: passed - reached * chance, curve: reached * chance * (1 - chance) };
    });
  }

  /** One step of Bayesian logistic regression, with each weight taken to be independent. */
  after(features: readonly string[], outcome: Outcome): Model {
    const gradient = this.gradient(features, outcome);
    const before = features.map((feature) =>
      lookUp(this.learnt.beliefs, feature) ?? this.#firstBelief(feature)
    );
    const damping = gradient.map(({ curve }, at) =>
      1 + curve * before.reduce((sum, { variance }) => sum + variance[at], 0)
    );
    const beliefs = features.map((feature, index): [string, Belief] => {
      const { streak, shift, variance } = before[index];
      const least = this.#firstBelief(feature).variance[0] * LEAST_VARIANCE_SHARE;
      const rate = HURDLES.map((at) => variance[at] / damping[at]);
      return [feature, {
        streak: outcome === "accepted" ? 0 : streak + 1,
        shift: gradient.map(({ slope }, at) => shift[at] + rate[at] * slope),
        variance: gradient.map(({ curve }, at) =>
          Math.max(least, variance[at] * (1 - rate[at] * curve))
        ),
      }];
    });
    const fell = outcome === "rejected" ? undefined : FAILS_AT[outcome];
    const reported = this.learnt.reported.map((was, at) => was || at === fell);
    return new Model(this.weights, { beliefs: updated(this.learnt.beliefs, beliefs), reported });
  }

  #firstBelief(feature: string): Belief {
    const own = VARIANCES[feature.split(":", 1)[0]] ?? SHARED_VARIANCE;
    const variance = feature in this.weights ? own : own * UNKNOWN_FACTOR;
    return { streak: 0, shift: NO_WEIGHT, variance: [variance, variance, variance] };
  }
}

/**
 * 1 / (1 + e^-x), kept off 0 and 1. The power is taken by squaring, since `Math.exp` may differ in
 * its last digit between machines, and the order of candidates must not.
 */
function logistic(logOdds: number): number {
  let power = 1 - Math.max(-12, Math.min(12, logOdds)) / 1024;
  for (let squarings = 0; squarings < 10; squarings++) power *= power;
  return 1 / (1 + power);
}
