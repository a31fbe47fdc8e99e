import { Refusal } from "../../src/model/refusal.ts";
import { totalBytes } from "../../src/source/file_set.ts";
import { type Case, forEachCase, isInteresting, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts } from "../files.ts";
import { curveOf, reduceCase } from "../reduce_case.ts";
import { aflTmin, isChosen, mbr, versionOf, wasmReduce } from "../reducers.ts";
import { sizeInCalls } from "../search.ts";
import { meanRatio, type Sized, sizeRatio } from "../sized.ts";
import type { Options, Suite, Target } from "../suite.ts";

const PEERS = [aflTmin, wasmReduce];

export interface FormatRow extends Sized {
  readonly tool: string;
  readonly version: string;
  readonly original_bytes: number;
  /** Whether the result passes the test when run again. */
  readonly verified: boolean;
  readonly result?: Record<string, string>;
}

function measure(options: Options, save: (row: FormatRow) => void): Promise<void> {
  return forEachCase("formats", options, async (ready) => {
    const isText = ready.language !== "binary";
    for (const reducer of [mbr, ...PEERS]) {
      if (!isChosen(reducer, options) || !reducer.accepts(ready)) continue;
      const { calls, result, exitCode } = await reduceCase(reducer, ready, options.cap);
      if (!calls.length) throw new Refusal(`${reducer.name} never ran the test of ${ready.name}`);
      const original = totalBytes(ready.input);
      const own = isText ? nonWhitespaceBytes(result) : totalBytes(result);
      save({
        id: `${ready.name} ${reducer.name}`,
        case: ready.name,
        tool: reducer.name,
        version: await versionOf(reducer),
        // A peer is credited with the smallest candidate that passed, also if it was stopped.
        size: reducer === mbr ? own : curveOf(original, calls).at(-1)![1],
        smallest: ready.small,
        calls: calls.length,
        finished: exitCode !== null,
        original_bytes: original,
        verified: await isInteresting(ready, result),
        result: isText ? shortTexts(result) : undefined,
      });
    }
  });
}

function targets(cases: readonly Case[], rows: readonly FormatRow[]): Target[] {
  const own = rows.filter(({ tool }) => tool === mbr.name);
  const calls = geometricMean(own.map((row) => row.calls));
  const isBeaten = (row: FormatRow) =>
    rows.some((peer) => peer.case === row.case && peer.size < row.size);
  return overCases(own.length, cases.length, [
    {
      measure: "Size against the smallest known",
      goal: "at most 1.50×",
      result: times(meanRatio(own)),
      met: meanRatio(own) <= 1.5,
    },
    {
      measure: "Results over 3×",
      goal: "none",
      ...exceptions(own.filter((row) => sizeRatio(row) > 3)),
    },
    { measure: "Calls", goal: "at most 500", result: figure(calls), met: calls <= 500 },
    {
      measure: "Results that are capped, unverified, or larger than a peer's",
      goal: "none",
      ...exceptions(own.filter((row) => !row.finished || !row.verified || isBeaten(row))),
    },
  ]);
}

export const formats: Suite<FormatRow> = {
  name: "formats",
  about: "archives, binary records and counted lists, beside afl-tmin and wasm-reduce",
  measure,
  summarize(rows) {
    const cases = listCases("formats");
    const titles = PEERS.map(({ name }) =>
      `${name} ${rows.find(({ tool }) => tool === name)?.version ?? ""}`.trim()
    );
    const lines = cases.flatMap(({ name, small }) => {
      const own = rows.filter((row) => row.case === name);
      const cells = [mbr, ...PEERS].map((one) =>
        sizeInCalls(own.find(({ tool }) => tool === one.name))
      );
      return own.length ? [[name, figure(own[0].original_bytes), figure(small), ...cells]] : [];
    });
    return {
      tables: [
        "Bytes left, in how many calls:",
        table(["Case", "Input", "Smallest known", "mbr", ...titles], lines),
      ],
      targets: targets(cases, rows),
    };
  },
};
