import { forEachCase, listCases } from "../cases.ts";
import { exceptions, figure, median, overCases, percent, table } from "../figures.ts";
import type { Suite } from "../suite.ts";
import { reduceCommand, type Row } from "./reduce_command.ts";

const COLLECTION = "planted";
const GOAL = { share: 0.9, size: 0.5, calls: 250 };

const shareOf = ({ size, original }: Row) => size / original!;

/** The results that are judged by mending their fault, if there are any. */
export function causeTable(all: readonly Row[]): string[] {
  const groups = Map.groupBy(
    all.filter(({ original }) => original),
    ({ collection }) => collection,
  );
  const header = [
    "Cases",
    "Count",
    "Pass once mended",
    "Median size",
    "Under half",
    "Median calls",
    "Most calls",
  ];
  const lines = [...groups].map(([collection, rows]) => [
    `\`${collection}\``,
    figure(rows.length),
    figure(rows.filter(({ sameBug }) => sameBug).length),
    percent(median(rows.map(shareOf))),
    figure(rows.filter((row) => shareOf(row) < GOAL.size).length),
    figure(median(rows.map(({ calls }) => calls))),
    figure(Math.max(...rows.map(({ calls }) => calls))),
  ]);
  return lines.length ? [table(header, lines)] : [];
}

export const causes: Suite<Row> = {
  name: "causes",
  about: "whether the result for a fault in the user's own program passes once that is mended",
  measure: (options, save) =>
    forEachCase(COLLECTION, options, async (ready) => {
      save(await reduceCommand(COLLECTION, ready, options.cap));
    }),
  summarize(rows) {
    const most = (measure: string, holds: (row: Row) => boolean) => {
      const share = rows.filter(holds).length / rows.length;
      return {
        measure,
        goal: percent(GOAL.share),
        result: percent(share),
        met: share >= GOAL.share,
      };
    };
    return {
      tables: causeTable(rows),
      targets: overCases(rows.length, listCases(COLLECTION).length, [
        most("Results that pass once mended", ({ sameBug }) => sameBug),
        most(
          "Results that do so at under half the size",
          (row) => row.sameBug && shareOf(row) < GOAL.size,
        ),
        {
          measure: `Runs of over ${GOAL.calls} calls`,
          goal: "none",
          ...exceptions(rows.filter(({ calls, finished }) => calls > GOAL.calls || !finished)),
        },
      ]),
    };
  },
};
