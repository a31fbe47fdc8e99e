import { Session } from "../../src/search/session.ts";
import { forEachCase, listCases, type ReadyCase } from "../cases.ts";
import { figure, geometricMean, table, times } from "../figures.ts";
import { KEPT, search } from "../search.ts";
import type { Options, Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";
import { simulate, type Simulated } from "../virtual_clock.ts";

const JOBS = 16;
const WORKERS = { corpus: [4, JOBS, 64, 256], real: [JOBS] };
/** The cases of the corpus whose tests are cheap, and all of real size that have been read. */
const CASES = "c-project js-library python-module sql-wrong-result xml-catalog real".split(" ");

interface Row {
  readonly id: string;
  readonly case: string;
  /** By the number of workers. */
  readonly runs: Record<number, Simulated>;
  /** What the verdicts told, beyond the model's chances. */
  readonly bits?: number;
}

async function measured(ready: ReadyCase, counts: number[], { cap }: Options): Promise<Row | void> {
  const { outcome, answers, hints, bits } = await search(ready.input, new Verdicts(ready), { cap });
  if (!outcome.finished) return console.error(`${ready.name} reached the cap and is left out`);
  const runs: Row["runs"] = { 1: { steps: outcome.calls, calls: outcome.calls, wasted: 0 } };
  for (const workers of counts) {
    const session = new Session(ready.input, {}, { hints, kept: KEPT });
    runs[workers] = simulate(session, { workers, answerTo: ({ id }) => answers.get(id) });
  }
  return { id: ready.name, case: ready.name, runs, bits: Math.round(bits) };
}

const speed = ({ runs }: Row): number => runs[1].steps / runs[JOBS].steps;
const bitsPerCall = ({ runs, bits = NaN }: Row): number => bits / runs[1].calls;

export const virtual: Suite<Row> = {
  name: "virtual",
  about: "sequential steps with many workers, on a virtual clock",
  async measure(options, save) {
    for (const [collection, counts] of Object.entries(WORKERS)) {
      const cases = options.cases ?? CASES;
      await forEachCase(collection, { ...options, cases }, async (ready) => {
        const row = await measured(ready, counts, options);
        if (row) save(row);
      });
    }
  },
  summarize(rows) {
    const real = listCases("real").flatMap(({ name }) => rows.filter((row) => row.case === name));
    const corpus = rows.filter((row) => !real.includes(row));
    const byWorkers = [1, ...WORKERS.corpus].map((workers) => {
      const mean = (field: keyof Simulated) =>
        geometricMean(corpus.map(({ runs }) => runs[workers][field]));
      return [workers, mean("steps"), mean("calls")].map((value) => figure(value));
    });
    const byCase = real.map((row) => [
      row.case,
      figure(row.runs[1].steps),
      figure(row.runs[JOBS].steps),
      times(speed(row)),
      figure(bitsPerCall(row), 2),
    ]);
    const mean = geometricMean(real.map(speed));
    return {
      tables: [
        ...corpus.length ? [table(["Workers", "Steps", "Calls"], byWorkers)] : [],
        ...real.length
          ? [table(["Case", "Steps at 1", `Steps at ${JOBS}`, "Speed", "Bits a verdict"], byCase)]
          : [],
      ],
      targets: real.length
        ? [{
          measure: `Speed of ${JOBS} jobs against one, on inputs of real size`,
          goal: "at least 10×",
          result: times(mean),
          met: mean >= 10,
        }]
        : [],
    };
  },
};
