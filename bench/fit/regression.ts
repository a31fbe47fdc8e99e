import { Model, type Outcome, type Weights } from "../../src/search/model/model.ts";

/** One test of a run: what the model knew of the candidate, and what came of it. */
export interface Example {
  readonly features: readonly string[];
  readonly outcome: Outcome;
}

export type Run = readonly Example[];

/** A feature gets a row only if so many runs have it, so that no row fits one case. */
const LEAST_RUNS = 6;
/** A row that moves no log-odds by this much is left out. */
const LEAST_WEIGHT = 0.5;
/** The precision of the prior that pulls each weight to zero. */
const PENALTY = 1;
const EPOCHS = 12;
const STEP = 0.3;

/**
 * Fits the weights with which runs should start. Each run is replayed with the model learning as
 * it did then, so what is peculiar to one run is taken up by that learning and not by the weights.
 *
 * No sample has every kind of edit or every sort of hint, so their weights are pulled to the `earlier` ones, and
 * stay so without evidence. All others are pulled to zero.
 */
export function fitWeights(runs: readonly Run[], earlier: Weights = {}): Weights {
  const runsWith = Map.groupBy(
    runs.flatMap((run) => [...new Set(run.flatMap(({ features }) => features))]),
    (feature) => feature,
  );
  const common = [...runsWith].filter(([, own]) => own.length >= LEAST_RUNS).filter(([name]) =>
    !name.startsWith("edit:")
  ).map(([name]) => name);
  const kept = Object.fromEntries(
    Object.entries(earlier).filter(([name]) =>
      /^any$|^(?:kind|rank|deletes|rewrites|breaks|error since):/.test(name)
    ),
  );
  const priors = {
    ...Object.fromEntries(common.map((name) => [name, [0, 0, 0]])),
    ...kept,
  };
  const all = descend(runs, priors);
  const strong = Object.entries(priors).filter(([name]) =>
    name in kept || all[name].some((w) => Math.abs(w) >= LEAST_WEIGHT)
  );
  const rows = Object.entries(descend(runs, Object.fromEntries(strong))).sort(([a], [b]) =>
    a < b ? -1 : 1
  );
  return Object.fromEntries(rows.map(([name, row]) => [name, row.map((w) => +w.toFixed(1))]));
}

/** The mean of -log(the chance that the model gave to each verdict), before it had seen that. */
export function logLoss(runs: readonly Run[], weights: Weights): number {
  const losses = runs.flatMap((run) =>
    Array.from(replay(run, weights), ([model, { features, outcome }]) => {
      const { chance } = model.predict(features);
      return -Math.log(outcome === "accepted" ? chance : 1 - chance);
    })
  );
  return losses.reduce((sum, loss) => sum + loss, 0) / losses.length;
}

export function* replay(run: Run, weights: Weights): Generator<[Model, Example]> {
  let model = new Model(weights);
  for (const example of run) {
    yield [model, example];
    model = model.after(example.features, example.outcome);
  }
}

/** Some features can only speak against a candidate. A later alternative always loses a little. */
function ceilingOf(feature: string): number {
  if (feature.startsWith("rank:")) return -0.1;
  return /^(?:new \w|unbalances|cuts|orphans|breaks|loses|deletes|rewrites)/.test(feature)
    ? 0
    : Infinity;
}

/** AdaGrad on the penalised log-likelihood, with one step a run. */
function descend(runs: readonly Run[], priors: Weights): Weights {
  const names = Object.keys(priors);
  const rows = (value: (name: string) => number[]) =>
    Object.fromEntries(names.map((name) => [name, value(name)]));
  const [weights, squares] = [rows((name) => [...priors[name]]), rows(() => [1, 1, 1])];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (let turn = 0; turn < runs.length; turn++) {
      const slopes = rows((name) =>
        weights[name].map((w, at) => PENALTY * (priors[name][at] - w) / runs.length)
      );
      // A prime stride mixes the languages, which come in order.
      for (
        const [model, { features, outcome }] of replay(runs[turn * 7919 % runs.length], weights)
      ) {
        for (const [at, { slope }] of model.gradient(features, outcome).entries()) {
          for (const feature of features) if (feature in slopes) slopes[feature][at] += slope;
        }
      }
      for (const name of names) {
        for (const [at, slope] of slopes[name].entries()) {
          const moved = weights[name][at] +
            STEP * slope / Math.sqrt(squares[name][at] += slope ** 2);
          weights[name][at] = Math.min(moved, ceilingOf(name));
        }
      }
    }
  }
  return weights;
}
