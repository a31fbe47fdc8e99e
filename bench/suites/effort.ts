import { forEachCase, listCases } from "../cases.ts";
import { exceptions, geometricMean, overCases, table, times } from "../figures.ts";
import { type Outcome, search, sizeInCalls } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

const EFFORTS = ["quick", "normal", "max"] as const;

type Row = { id: string; case: string } & Record<typeof EFFORTS[number], Outcome>;

export const effort: Suite<Row> = {
  name: "effort",
  about: "size and calls on the corpus at quick, normal and max effort",
  measure: (options, save) =>
    forEachCase("corpus", options, async (ready) => {
      const verdicts = new Verdicts(ready);
      const at = async (effort: typeof EFFORTS[number]) =>
        (await search(ready.input, verdicts, { effort, cap: options.cap })).outcome;
      const [quick, normal, max] = [await at("quick"), await at("normal"), await at("max")];
      save({ id: ready.name, case: ready.name, quick, normal, max });
    }),
  summarize(rows) {
    const share = geometricMean(rows.map(({ quick, normal }) => quick.calls / normal.calls));
    const over = rows.filter(({ quick, normal }) => quick.calls * 3 > normal.calls);
    const lines = rows.map((row) => [
      row.case,
      ...EFFORTS.map((effort) => sizeInCalls(row[effort])),
    ]);
    return {
      tables: [table(["Case", ...EFFORTS], lines)],
      targets: overCases(rows.length, listCases("corpus").length, [{
        measure: "Results larger at `max` effort than at `normal`",
        goal: "none",
        ...exceptions(rows.filter(({ normal, max }) => max.size > normal.size)),
      }, {
        measure: "Calls at `quick` effort against `normal`, geometric mean",
        goal: "at most 0.33×",
        result: times(share),
        met: share <= 1 / 3,
      }, {
        measure: "Cases where `quick` takes over a third of the calls of `normal`",
        goal: "none",
        ...exceptions(over),
      }]),
    };
  },
};
