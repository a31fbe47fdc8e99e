import { forEachCase, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes } from "../files.ts";
import { firstCallWithin, reduceCase, type Reduction } from "../reduce_case.ts";
import { cvise, isChosen, mbr, versionOf } from "../reducers.ts";
import type { Suite } from "../suite.ts";

interface Row {
  readonly id: string;
  readonly case: string;
  /** The seconds are those until it first found its last size, not until it ended. */
  readonly cvise: {
    version: string;
    size: number;
    seconds: number;
    finished: boolean;
    cap: number;
  };
  /** Null if mbr never got that small. */
  readonly mbrSeconds?: number | null;
}

function secondsToReach(run: Reduction, size: number): number | null {
  const call = firstCallWithin(run.calls, size);
  return call ? Number((call.end - run.startedAt).toFixed(2)) : null;
}

export const race: Suite<Row> = {
  name: "race",
  about: "time to reach C-Vise's size at two jobs; `--tools mbr` reuses the saved C-Vise runs",
  measure: (options, save, saved) =>
    forEachCase("corpus", { ...options, parallel: 1 }, async (ready) => {
      const limits = { jobs: 2, cap: options.cap };
      let row = saved.find(({ id }) => id === ready.name);
      if (isChosen(cvise, options) && cvise.accepts(ready)) {
        const run = await reduceCase(cvise, ready, limits);
        const size = nonWhitespaceBytes(run.result);
        const seconds = secondsToReach(run, size) ?? run.seconds;
        const ending = { finished: run.exitCode !== null, cap: options.cap };
        const version = await versionOf(cvise);
        save(
          row = { id: ready.name, case: ready.name, cvise: { version, size, seconds, ...ending } },
        );
      }
      if (row && isChosen(mbr, options)) {
        const run = await reduceCase(mbr, ready, { ...limits, smallEnough: row.cvise.size });
        save({ ...row, mbrSeconds: secondsToReach(run, row.cvise.size) });
      }
    }),
  summarize(rows) {
    const raced = rows.filter(({ mbrSeconds }) => mbrSeconds !== undefined);
    const speedUp = (row: Row) => row.cvise.seconds / (row.mbrSeconds ?? Infinity);
    const mean = geometricMean(raced.map(speedUp));
    const lines = rows.map((row) => [
      row.case,
      figure(row.cvise.size) + (row.cvise.finished ? "" : `, capped at ${row.cvise.cap} s`),
      figure(row.cvise.seconds, 1),
      row.mbrSeconds === null ? "never" : figure(row.mbrSeconds, 1),
      row.mbrSeconds ? times(speedUp(row)) : "",
    ]);
    const peer = `C-Vise ${rows[0].cvise.version}`;
    return {
      tables: [
        table(["Case", `Size of ${peer}`, "Its seconds", "mbr's seconds", "Faster by"], lines),
      ],
      targets: overCases(raced.length, listCases("corpus").filter(cvise.accepts).length, [{
        measure: "Speed to C-Vise's size at two jobs, geometric mean",
        goal: "at least 10×",
        result: times(mean),
        met: mean >= 10,
      }, {
        measure: "Cases where C-Vise gets there first",
        goal: "none",
        ...exceptions(raced.filter((row) => speedUp(row) < 1)),
      }]),
    };
  },
};
