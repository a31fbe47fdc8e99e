import { totalBytes } from "../../src/source/file_set.ts";
import { type Collection, forEachCase, isInteresting, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts } from "../files.ts";
import { bestAfter, type CorpusResult, RECORDED, RECORDED_VERSIONS } from "../peers.ts";
import { type Call, reduceCase } from "../reduce_case.ts";
import { isChosen, REDUCERS, versionOf } from "../reducers.ts";
import type { Suite, Target } from "../suite.ts";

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

function curveOf(original: number, calls: readonly Call[]): [number, number][] {
  const curve: [number, number][] = [[1, original]];
  calls.forEach(({ interesting, bytes }, at) => {
    if (interesting && bytes < curve.at(-1)![1]) curve.push([at + 1, bytes]);
  });
  return curve;
}

function measureOn(collection: Collection): Suite<CorpusRow>["measure"] {
  return (options, save) =>
    forEachCase(collection, options, async (ready) => {
      for (const reducer of REDUCERS) {
        if (!isChosen(reducer, options) || !reducer.accepts(ready)) continue;
        const run = await reduceCase(reducer, ready, { jobs: 1, cap: options.cap });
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
function sideBySide(
  collection: Collection,
  rows: readonly CorpusRow[],
  cell: (result: CorpusResult) => string,
): string {
  const cases = listCases(collection).filter(({ name }) => rows.some((row) => row.case === name));
  const columns = [rows, RECORDED].flatMap((source: readonly CorpusResult[]) =>
    REDUCERS.map(({ name, title }) => ({
      title: source === RECORDED
        ? `${title} ${RECORDED_VERSIONS[name]}, recorded`
        : `${title} ${rows.find(({ tool }) => tool === name)?.version}`,
      results: cases.map((each) => source.find((r) => r.tool === name && r.case === each.name)),
    }))
  ).filter(({ results }) => results.some(Boolean));
  return table(
    ["Case", ...columns.map(({ title }) => title)],
    cases.map(({ name }, at) => [
      name,
      ...columns.map(({ results }) => results[at] ? cell(results[at]) : ""),
    ]),
  );
}

function outcomeCell({ final_nonws_bytes, calls, wall_s, finished }: CorpusResult): string {
  const time = wall_s === undefined ? "" : `, ${figure(wall_s)} s`;
  return `${figure(final_nonws_bytes)} in ${figure(calls)}${time}${finished ? "" : ", capped"}`;
}

function progressCell(result: CorpusResult): string {
  return [300, 1000].map((calls) => figure(bestAfter(result, calls))).join(" / ");
}

function completion(own: readonly CorpusRow[], measure: string): Target {
  return {
    measure,
    goal: "none",
    ...exceptions(own.filter((r) => r.exit_code !== 0 || !r.verified)),
  };
}

/** The smallest result first. */
function peersOf(row: CorpusRow, rows: readonly CorpusRow[]): CorpusResult[] {
  return [...RECORDED, ...rows].filter((peer) => peer.case === row.case && peer.tool !== "mbr")
    .sort((a, b) => a.final_nonws_bytes - b.final_nonws_bytes);
}

export function againstPeers(
  rows: readonly CorpusRow[],
): { compared: number; ahead: CorpusRow[]; larger: CorpusRow[]; sharesOfCalls: number[] } {
  const own = rows.filter((row) => row.tool === "mbr" && peersOf(row, rows).length);
  const isAhead = (row: CorpusRow, peer: CorpusResult): boolean =>
    [300, 1000].every((calls) => bestAfter(row, calls) < bestAfter(peer, calls));
  return {
    compared: own.length,
    ahead: own.filter((row) => peersOf(row, rows).every((peer) => isAhead(row, peer))),
    larger: own.filter((row) => row.final_nonws_bytes > peersOf(row, rows)[0].final_nonws_bytes),
    sharesOfCalls: own.flatMap((row) => {
      const finisher = peersOf(row, rows).find(({ finished }) => finished);
      return finisher ? [row.calls / finisher.calls] : [];
    }),
  };
}

function corpusTargets(rows: readonly CorpusRow[]): Target[] {
  const cases = listCases("corpus");
  const own = rows.filter(({ tool }) => tool === "mbr");
  const { ahead, larger, sharesOfCalls } = againstPeers(rows);
  const toSmallest = geometricMean(
    own.map((row) => row.final_nonws_bytes / cases.find(({ name }) => name === row.case)!.small),
  );
  const shareOfCalls = geometricMean(sharesOfCalls);
  const mostCalls = Math.max(0, ...own.map(({ calls }) => calls));

  return overCases(own.length, cases.length, [completion(own, "Cases without a verified result"), {
    measure: "Cases ahead of every peer after 300 and after 1,000 calls",
    goal: "at least 10",
    result: `${ahead.length}`,
    met: ahead.length >= 10,
  }, {
    measure: "Results larger than the smallest peer's",
    goal: "none",
    ...exceptions(larger),
  }, {
    measure: "Size against the smallest known, geometric mean",
    goal: "at most 1.25×",
    result: times(toSmallest),
    met: toSmallest <= 1.25,
  }, {
    measure: "Most calls on one case",
    goal: "at most 3,000",
    result: figure(mostCalls),
    met: mostCalls <= 3000,
  }, {
    measure: "Calls against the finished peer with the smallest result, geometric mean",
    goal: "at most 0.20×",
    result: `${times(shareOfCalls)}, on ${sharesOfCalls.length} cases`,
    met: shareOfCalls <= 0.2,
  }]);
}

function smallestKnown(collection: Collection, rows: readonly CorpusRow[]): string {
  return table(
    ["Case", "Input bytes", "Smallest known", "mbr", "Ratio"],
    listCases(collection).flatMap(({ name, small }) =>
      rows.filter((row) => row.case === name && row.tool === "mbr").map((row) => [
        name,
        ...[row.curve[0][1], small, row.final_nonws_bytes].map((bytes) => figure(bytes)),
        times(row.final_nonws_bytes / small),
      ])
    ),
  );
}

function outcomeTables(collection: Collection, rows: readonly CorpusRow[]): string[] {
  return [
    "Non-whitespace bytes left, in how many calls and how long:",
    sideBySide(collection, rows, outcomeCell),
    "Against the smallest reproducer known:",
    smallestKnown(collection, rows),
  ];
}

export const corpus: Suite<CorpusRow> = {
  name: "corpus",
  about: "size, calls and time on thirteen failures, beside the peers",
  measure: measureOn("corpus"),
  summarize: (rows) => ({
    tables: [
      ...outcomeTables("corpus", rows),
      "Bytes of the best result after 300 / after 1,000 calls:",
      sideBySide("corpus", rows, progressCell),
    ],
    targets: corpusTargets(rows),
  }),
};

export const heldOut: Suite<CorpusRow> = {
  name: "held-out",
  about: "the same on six cases in languages that the corpus lacks",
  measure: measureOn("held-out"),
  summarize: (rows) => ({ tables: outcomeTables("held-out", rows), targets: [] }),
};

export const unseen: Suite<CorpusRow> = {
  name: "unseen",
  about: "the same on ordinary programs, whose results nobody has read",
  measure: measureOn("unseen"),
  summarize: (rows) => ({ tables: outcomeTables("unseen", rows), targets: [] }),
};
