import { totalBytes } from "../../src/source/file_set.ts";
import { forEachCase, isInteresting, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts } from "../files.ts";
import { type CorpusResult, RECORDED, RECORDED_VERSIONS } from "./recorded.ts";
import { curveOf, reduceCase } from "../reduce_case.ts";
import { isChosen, REDUCERS, versionOf } from "../reducers.ts";
import { sizeInCalls } from "../search.ts";
import type { Sized } from "../sized.ts";
import type { Options, Suite, Target } from "../suite.ts";

const CHECKPOINTS = [100, 300, 1000, 3000, 10000];

export interface CorpusRow extends CorpusResult {
  readonly id: string;
  readonly version: string;
  readonly exit_code: number | null;
  /** Whether the result passes the test when run again. */
  readonly verified: boolean;
  /** `[calls, bytes]` at the start and at each new best. */
  readonly curve: readonly (readonly [number, number])[];
  readonly result?: Record<string, string>;
}

function measure(options: Options, save: (row: CorpusRow) => void): Promise<void> {
  return forEachCase("corpus", options, async (ready) => {
    for (const reducer of REDUCERS) {
      if (!isChosen(reducer, options) || !reducer.accepts(ready)) continue;
      const run = await reduceCase(reducer, ready, options.cap);
      const finished = run.exitCode !== null;
      const curve = curveOf(totalBytes(ready.input), run.calls);
      const after = (calls: number) =>
        finished || calls <= run.calls.length ? curve.findLast(([at]) => at <= calls)![1] : null;
      save({
        id: `${ready.name} ${reducer.name}`,
        tool: reducer.name,
        version: await versionOf(reducer),
        case: ready.name,
        final_nonws_bytes: nonWhitespaceBytes(run.result),
        calls: run.calls.length,
        wall_s: Number(run.seconds.toFixed(1)),
        finished,
        exit_code: run.exitCode,
        verified: await isInteresting(ready, run.result),
        result: shortTexts(run.result),
        best_bytes: curve.at(-1)![1],
        best_after: Object.fromEntries(CHECKPOINTS.map((calls) => [calls, after(calls)])),
        curve,
      });
    }
  });
}

/** A column for each reducer that was run here, then one for each recorded peer. */
function sideBySide(rows: readonly CorpusRow[]): string {
  const cases = listCases("corpus").filter(({ name }) => rows.some((row) => row.case === name));
  const columns = [rows, RECORDED].flatMap((source: readonly CorpusResult[]) =>
    REDUCERS.map(({ name, title }) => ({
      title: source === RECORDED
        ? `${title} ${RECORDED_VERSIONS[name]}, recorded`
        : name === "mbr"
        ? title
        : `${title} ${rows.find(({ tool }) => tool === name)?.version}`,
      results: cases.map((each) => source.find((r) => r.tool === name && r.case === each.name)),
    }))
  ).filter(({ results }) => results.some(Boolean));
  return table(
    ["Case", "Smallest known", ...columns.map(({ title }) => title)],
    cases.map(({ name, small }, at) => [
      name,
      figure(small),
      ...columns.map(({ results }) => results[at] ? outcomeCell(results[at]) : ""),
    ]),
  );
}

function outcomeCell({ final_nonws_bytes: size, calls, finished }: CorpusResult): string {
  return sizeInCalls({ size, calls, finished });
}

/** The smallest result first. */
function peersOf(row: CorpusRow, rows: readonly CorpusRow[]): CorpusResult[] {
  return [...RECORDED, ...rows].filter((peer) => peer.case === row.case && peer.tool !== "mbr")
    .sort((a, b) => a.final_nonws_bytes - b.final_nonws_bytes);
}

export function againstPeers(
  rows: readonly CorpusRow[],
): { compared: number; larger: CorpusRow[]; sharesOfCalls: number[] } {
  const own = rows.filter((row) => row.tool === "mbr" && peersOf(row, rows).length);
  return {
    compared: own.length,
    larger: own.filter((row) => row.final_nonws_bytes > peersOf(row, rows)[0].final_nonws_bytes),
    sharesOfCalls: own.flatMap((row) => {
      const finisher = peersOf(row, rows).find(({ finished }) => finished);
      return finisher ? [row.calls / finisher.calls] : [];
    }),
  };
}

export function sizedRows(rows: readonly CorpusRow[]): Sized[] {
  return listCases("corpus").flatMap(({ name, small }) =>
    rows.filter((row) => row.tool === "mbr" && row.case === name)
      .map((row) => ({ ...row, size: row.final_nonws_bytes, smallest: small }))
  );
}

function targets(rows: readonly CorpusRow[]): Target[] {
  const own = rows.filter(({ tool }) => tool === "mbr");
  const { larger, sharesOfCalls } = againstPeers(rows);
  const failed = own.filter((row) => row.exit_code !== 0 || !row.verified);
  const shareOfCalls = geometricMean(sharesOfCalls);
  return overCases(own.length, listCases("corpus").length, [{
    measure: "Results that are capped, unverified, or larger than a peer's",
    goal: "none",
    ...exceptions([...new Set([...failed, ...larger])]),
  }, {
    measure: "Calls against the finished peer with the smallest result",
    goal: "at most 0.20×",
    result: `${times(shareOfCalls)}, on ${sharesOfCalls.length} cases`,
    met: shareOfCalls <= 0.2,
  }]);
}

export const corpus: Suite<CorpusRow> = {
  name: "corpus",
  about: "size and calls on thirteen failures, beside C-Reduce, C-Vise and Shrink Ray",
  measure,
  summarize: (rows) => ({
    tables: ["Non-whitespace bytes left, in how many calls:", sideBySide(rows)],
    targets: targets(rows),
  }),
};
