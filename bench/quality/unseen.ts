import { forEachCase, isInteresting, listCases } from "../cases.ts";
import { callsOf, figure, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes } from "../files.ts";
import { reduceCase } from "../reduce_case.ts";
import { mbr } from "../reducers.ts";
import { meanRatio, type Sized, sizeRatio } from "../sized.ts";
import type { Suite } from "../suite.ts";

/** The results themselves are not saved: once read, a case would no longer be unseen. */
interface Row extends Sized {
  /** Whether the result passes the test when run again. */
  readonly verified: boolean;
}

export const unseen: Suite<Row> = {
  name: "unseen",
  about: "ordinary programs, of which half have results that nobody has read",
  measure: (options, save) =>
    forEachCase("unseen", options, async (ready) => {
      const { result, calls, exitCode } = await reduceCase(mbr, ready, options.cap);
      save({
        id: ready.name,
        case: ready.name,
        smallest: ready.small,
        size: nonWhitespaceBytes(result),
        calls: calls.length,
        finished: exitCode === 0,
        verified: await isInteresting(ready, result),
      });
    }),
  summarize: (rows) => ({
    tables: [table(
      ["Case", "Smallest known", "mbr", "Ratio", "Calls"],
      rows.map((row) => [
        row.case,
        figure(row.smallest),
        `${figure(row.size)}${row.verified ? "" : ", fails its test"}`,
        times(sizeRatio(row)),
        callsOf(row.calls, row.finished),
      ]),
    )],
    targets: overCases(rows.length, listCases("unseen").length, [{
      measure: "Size against the smallest known",
      goal: "at most 1.50×",
      result: times(meanRatio(rows)),
      met: meanRatio(rows) <= 1.5 && rows.every(({ verified }) => verified),
    }]),
  }),
};
