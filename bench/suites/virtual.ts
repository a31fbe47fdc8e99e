import { Session } from "../../src/search/session.ts";
import { forEachCase, listCases } from "../cases.ts";
import { figure, geometricMean, overCases, table } from "../figures.ts";
import { search } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";
import { simulate, type Simulated } from "../virtual_clock.ts";

/** More workers have stopped helping once the most that were tried save less than this share. */
const WORTHWHILE_GAIN = 0.1;

interface Row {
  readonly id: string;
  readonly case: string;
  /** By the number of workers. */
  readonly runs: Record<number, Simulated>;
}

export const virtual: Suite<Row> = {
  name: "virtual",
  about: "sequential steps on the corpus with many workers, on a virtual clock",
  measure: (options, save) =>
    forEachCase("corpus", options, async (ready) => {
      const { outcome, answers, hints } = await search(ready.input, new Verdicts(ready), {
        cap: options.cap,
      });
      if (!outcome.finished) return console.error(`${ready.name} reached the cap and is left out`);
      const runs: Row["runs"] = { 1: { steps: outcome.calls, calls: outcome.calls, wasted: 0 } };
      for (const workers of options.workers) {
        const session = new Session(ready.input, {}, { hints });
        runs[workers] = simulate(session, { workers, answerTo: ({ id }) => answers.get(id) });
      }
      save({ id: ready.name, case: ready.name, runs });
    }),
  summarize(rows) {
    const counts = Object.keys(rows[0].runs).map(Number)
      .filter((workers) => rows.every(({ runs }) => runs[workers]));
    const meanSteps = (workers: number) =>
      geometricMean(rows.map(({ runs }) => runs[workers]?.steps));
    const enough = counts.find((n) =>
      meanSteps(n) * (1 - WORTHWHILE_GAIN) < meanSteps(counts.at(-1)!)
    );
    const cell = ({ steps, wasted }: Simulated) => `${figure(steps)} (${figure(wasted)})`;
    return {
      tables: [
        "Steps, and in brackets the wasted calls, by the number of workers:",
        table(["Case", ...counts.map(String)], [
          ...rows.map((row) => [row.case, ...counts.map((workers) => cell(row.runs[workers]))]),
          ["geometric mean", ...counts.map((workers) => figure(meanSteps(workers)))],
        ]),
        enough === counts.at(-1)
          ? `More workers still help at ${enough}, the most that were tried.`
          : `Past ${enough} workers, more save less than a tenth of the steps.`,
      ],
      targets: overCases(rows.filter(({ runs }) => runs[64]).length, listCases("corpus").length, [{
        measure: "Sequential steps with 64 virtual workers, geometric mean",
        goal: "at most 120",
        result: figure(meanSteps(64)),
        met: meanSteps(64) <= 120,
      }]),
    };
  },
};
