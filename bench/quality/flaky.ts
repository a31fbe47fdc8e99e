import { figure, median, table } from "../figures.ts";
import {
  inputOf,
  type Outcome,
  type Problem,
  runForReal,
  SHAPES,
  simulate,
} from "../flaky_tests.ts";
import type { Suite } from "../suite.ts";

const RATES = [0.3, 0.5, 0.7, 0.9, 0.98];
/** The checks were tuned on seeds below 200. */
const SEEDS = Array.from({ length: 20 }, (_, at) => 201 + at);
/** A slope takes a hundred times the calls of the other shapes. */
const SLOPE_SEEDS = 4;
const REAL = [["even", 0.3], ["even", 0.7], ["cliff", 0.7], ["cliff", 0.98]] as const;
const REAL_SEEDS = 1;
const LEAST_KEPT = 0.8;
const MOST_EXTRA = 0.03;
/** The runs of the original and of the result that any simulated reduction makes. */
const USUAL_CALLS = 4;

/** One problem, with a figure for each seed. */
interface Row {
  readonly id: string;
  readonly completed: readonly boolean[];
  /** The true rate of the result, over that of the original. */
  readonly kept: readonly number[];
  readonly bytes: readonly number[];
  readonly calls: readonly number[];
  /** For the steady test: the share that the checks add to the calls. */
  readonly extra?: readonly number[];
  /** For the steady test: whether eight jobs gave the bytes of one. */
  readonly isSame?: readonly boolean[];
}

async function measureRow(
  id: string,
  problems: readonly Problem[],
  run: (problem: Problem) => Promise<Outcome>,
): Promise<{ row: Row; outcomes: Outcome[] }> {
  const outcomes: Outcome[] = [];
  for (const problem of problems) outcomes.push(await run(problem));
  const keptBy = (problem: Problem, { text }: Outcome) =>
    inputOf(problem).rateOf(text) / problem.rate;
  const row = {
    id,
    completed: outcomes.map(({ isCompleted }) => isCompleted),
    kept: outcomes.map((outcome, at) => Number(keptBy(problems[at], outcome).toFixed(3))),
    bytes: outcomes.map(({ text }) => text.replace(/\s/g, "").length),
    calls: outcomes.map(({ calls }) => calls),
  };
  return { row, outcomes };
}

const share = (holds: readonly boolean[]) => `${holds.filter(Boolean).length} of ${holds.length}`;
const keepsRate = ({ kept }: Row) => kept.map((one) => one >= LEAST_KEPT);

export const flaky: Suite<Row> = {
  name: "flaky",
  about: "results and calls under tests that fail by chance, with no flag",
  async measure({ cap, small }, save) {
    const seeded = (shape: Problem["shape"], rate: number, count = SEEDS.length) =>
      SEEDS.slice(0, small ? 1 : count).map((seed) => ({ shape, rate, seed }));
    const steady = await measureRow("steady", seeded("even", 1), simulate);
    const parallel = await measureRow("", seeded("even", 1), (problem) => simulate(problem, 8));
    save({
      ...steady.row,
      extra: steady.outcomes.map(({ calls, verdicts }) =>
        Number((calls / (verdicts + USUAL_CALLS) - 1).toFixed(4))
      ),
      isSame: steady.outcomes.map(({ text }, at) => text === parallel.outcomes[at].text),
    });
    for (const shape of Object.keys(SHAPES) as Problem["shape"][]) {
      for (const rate of small ? [0.9] : RATES) {
        const problems = seeded(shape, rate, shape === "slope" ? SLOPE_SEEDS : undefined);
        save((await measureRow(`${shape}, ${100 * rate}%`, problems, simulate)).row);
      }
    }
    for (const [shape, rate] of small ? REAL.slice(-1) : REAL) {
      const id = `${shape}, ${100 * rate}%, real processes`;
      save(
        (await measureRow(id, seeded(shape, rate, REAL_SEEDS), (one) => runForReal(one, cap))).row,
      );
    }
  },
  summarize(rows) {
    const unsteady = rows.filter(({ extra }) => !extra);
    const all = (measure: string, holds: readonly boolean[]) => (
      { measure, goal: "all", result: share(holds), met: holds.every(Boolean) }
    );
    const extra = Math.max(...rows.flatMap((row) => row.extra ?? []));
    return {
      tables: [table(
        ["Failure", "Completed", "Keep 80% of the rate", "Median bytes", "Median calls"],
        rows.map((row) => [
          row.id,
          share(row.completed),
          share(keepsRate(row)),
          figure(median(row.bytes)),
          figure(median(row.calls)),
        ]),
      )],
      targets: [
        all(
          "Flaky failures, from 30% up, that reduce with no flag",
          unsteady.flatMap((row) => row.completed),
        ),
        all("Their results that keep 80% of the rate", unsteady.flatMap(keepsRate)),
        {
          measure: "Calls that checks add under a steady test, worst seed",
          goal: "at most 3%",
          result: `${figure(100 * extra, 1)}%`,
          met: extra <= MOST_EXTRA,
        },
        all(
          "Steady results that are the same at 1 and 8 jobs",
          rows.flatMap((row) => row.isSame ?? []),
        ),
      ],
    };
  },
};
