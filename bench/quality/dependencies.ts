import { forEachCase, listCases } from "../cases.ts";
import { exceptions, figure, overCases, table, times } from "../figures.ts";
import { meanRatio, sizeRatio } from "../sized.ts";
import type { Suite } from "../suite.ts";
import { reduceCommand, type Row } from "./reduce_command.ts";

const COLLECTION = "dependencies";
const MOST_CALLS = 300;
const MOST_RATIO = 1.5;

export const dependencies: Suite<Row> = {
  name: COLLECTION,
  about: "whether a failure in a real package ends as one small file that calls only that package",
  measure: (options, save) =>
    forEachCase(COLLECTION, options, async (ready) => {
      const flags = ["--max-tests", `${MOST_CALLS}`];
      save(await reduceCommand(COLLECTION, { ...ready, flags }, options.cap));
    }),
  summarize(rows) {
    const lines = rows.map((row) => [
      row.case,
      ...[row.sourceFiles, row.size, row.smallest].map((count) => figure(count)),
      times(sizeRatio(row)),
      figure(row.calls),
    ]);
    const mean = meanRatio(rows);
    return {
      tables: [table(["Package", "Files", "Size", "Smallest known", "Ratio", "Calls"], lines)],
      targets: overCases(rows.length, listCases(COLLECTION).length, [{
        measure: "Failures in a dependency that are lost, or end as several files",
        goal: "none",
        ...exceptions(rows.filter(({ sameBug, sourceFiles }) => !sameBug || sourceFiles !== 1)),
      }, {
        measure: `Their size against the smallest known, within ${MOST_CALLS} calls`,
        goal: `at most ${times(MOST_RATIO)}`,
        result: times(mean),
        met: mean <= MOST_RATIO,
      }]),
    };
  },
};
