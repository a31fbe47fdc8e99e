import { Session } from "../../src/search/session.ts";
import { forEachCase } from "../cases.ts";
import { figure, geometricMean, table } from "../figures.ts";
import { KEPT, search } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";
import { simulate, type Simulated } from "../virtual_clock.ts";

const WORKERS = [4, 16, 64, 256];
/** The cases of the corpus whose tests are cheap. */
const CASES = ["c-project", "js-library", "python-module", "sql-wrong-result", "xml-catalog"];

interface Row {
  readonly id: string;
  readonly case: string;
  /** By the number of workers. */
  readonly runs: Record<number, Simulated>;
}

export const virtual: Suite<Row> = {
  name: "virtual",
  about: "sequential steps with many workers, on a virtual clock",
  measure: (options, save) =>
    forEachCase("corpus", { ...options, cases: options.cases ?? CASES }, async (ready) => {
      const { outcome, answers, hints } = await search(ready.input, new Verdicts(ready), {
        cap: options.cap,
      });
      if (!outcome.finished) return console.error(`${ready.name} reached the cap and is left out`);
      const runs: Row["runs"] = { 1: { steps: outcome.calls, calls: outcome.calls, wasted: 0 } };
      for (const workers of WORKERS) {
        const session = new Session(ready.input, {}, { hints, kept: KEPT });
        runs[workers] = simulate(session, { workers, answerTo: ({ id }) => answers.get(id) });
      }
      save({ id: ready.name, case: ready.name, runs });
    }),
  summarize(rows) {
    const lines = [1, ...WORKERS].map((workers) => {
      const mean = (field: keyof Simulated) =>
        geometricMean(rows.map(({ runs }) => runs[workers][field]));
      return [workers, mean("steps"), mean("calls")].map((value) => figure(value));
    });
    return { tables: [table(["Workers", "Steps", "Calls"], lines)], targets: [] };
  },
};
