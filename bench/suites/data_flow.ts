import type { Hints } from "../../src/model/hints.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { forEachCase, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { shortTexts } from "../files.ts";
import { type Outcome, search, sizeInCalls } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

/** What reaches the search of a test's output. A probe's own file gets past a silent script. */
const HEARINGS = {
  loud: (hints?: Hints) => hints,
  silenced: (hints?: Hints) => ({ probed: hints?.probed }),
  sealed: () => ({}),
} as const;

type Hearing = keyof typeof HEARINGS;

interface Row extends Outcome {
  readonly id: string;
  readonly case: string;
  readonly hearing: Hearing;
  readonly smallest: number;
  readonly result?: Record<string, string>;
}

const ratio = ({ size, smallest }: Row): number => size / smallest;

export const dataFlow: Suite<Row> = {
  name: "data-flow",
  about: "programs whose failure comes from a value, with their scripts loud and silenced",
  measure: measureWith(["loud", "silenced"]),
  summarize(rows) {
    const [loud, silenced] = [heard(rows, "loud"), heard(rows, "silenced")];
    const [size, calls, silentSize] = [
      loud.map(ratio),
      loud.map((row) => row.calls),
      silenced.map(ratio),
    ]
      .map(geometricMean);
    return {
      tables: [outcomes(rows, ["loud", "silenced"])],
      targets: overCases(Math.min(loud.length, silenced.length), listCases("data-flow").length, [{
        measure: "Data flow: size against the smallest known, geometric mean",
        goal: "at most 1.5×",
        result: times(size),
        met: size <= 1.5,
      }, {
        measure: "Data flow: results over four times the smallest known",
        goal: "none",
        ...exceptions(loud.filter((row) => ratio(row) > 4)),
      }, {
        measure: "Data flow: calls, geometric mean",
        goal: "at most 500",
        result: figure(calls),
        met: calls <= 500,
      }, {
        measure: "Data flow: size with the scripts silenced, geometric mean",
        goal: "at most 3×",
        result: times(silentSize),
        met: silentSize <= 3,
      }]),
    };
  },
};

export const sealed: Suite<Row> = {
  name: "sealed",
  about: "the data-flow cases by verdicts alone, as when the test is a function or in a container",
  measure: measureWith(["sealed"]),
  summarize: (rows) => ({ tables: [outcomes(rows, ["sealed"])], targets: [] }),
};

function measureWith(hearings: readonly Hearing[]): Suite<Row>["measure"] {
  return (options, save) =>
    forEachCase("data-flow", options, async (ready) => {
      const verdicts = new Verdicts(ready);
      for (const hearing of hearings) {
        const test = async (files: FileSet) => {
          const { verdict, hints } = await verdicts.test(files);
          return { verdict, hints: HEARINGS[hearing](hints) };
        };
        const { outcome, best } = await search(ready.input, { test }, { cap: options.cap });
        const id = `${ready.name} ${hearing}`;
        save({
          id,
          case: ready.name,
          hearing,
          smallest: ready.small,
          ...outcome,
          result: shortTexts(best),
        });
      }
    });
}

function heard(rows: readonly Row[], hearing: Hearing): Row[] {
  return rows.filter((row) => row.hearing === hearing);
}

function outcomes(rows: readonly Row[], hearings: readonly Hearing[]): string {
  return table(
    ["Case", "Smallest known", ...hearings.map((hearing) => `Bytes in calls, ${hearing}`)],
    [...Map.groupBy(rows, (row) => row.case)].map(([name, own]) => [
      name,
      figure(own[0].smallest),
      ...hearings.map((hearing) => sizeInCalls(heard(own, hearing)[0])),
    ]),
  );
}
