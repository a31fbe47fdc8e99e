import { totalBytes } from "../../src/source/file_set.ts";
import { type Case, forEachCase, isInteresting, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, percent, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts } from "../files.ts";
import { type Call, curveOf, reduceCase } from "../reduce_case.ts";
import { creduce, cvise, isChosen, llvmReduce, mbr, versionOf } from "../reducers.ts";
import { type Outcome, sizeInCalls } from "../search.ts";
import type { Options, Suite, Target } from "../suite.ts";

const PEERS = [creduce, { ...cvise, accepts: creduce.accepts }, llvmReduce];

/** The exit status of a test whose candidate did not parse or compile. */
const INVALID = 2;
const EARLY_CALLS = 100;

export interface RealRow extends Outcome {
  readonly id: string;
  readonly case: string;
  readonly tool: string;
  readonly version: string;
  /** Whether the result passes the test when run again. */
  readonly verified: boolean;
  readonly original_bytes: number;
  /** The best size after `EARLY_CALLS` calls. */
  readonly early_bytes: number;
  readonly invalid_calls: number;
  /** The mean time from the end of one call to the start of the next. */
  readonly own_ms: number;
  /** The processor time of the reducer's own process, start-up included, for each call. */
  readonly processor_ms?: number;
  readonly result?: Record<string, string>;
}

function millisecondsBetween(calls: readonly Call[]): number {
  const gaps = calls.slice(1).map(({ start }, previous) => start - calls[previous].end);
  return Number((1000 * gaps.reduce((a, b) => a + b, 0) / gaps.length).toFixed(1));
}

function measure(options: Options, save: (row: RealRow) => void): Promise<void> {
  return forEachCase("real", options, async (ready) => {
    for (const reducer of [mbr, ...PEERS]) {
      if (!isChosen(reducer, options) || !reducer.accepts(ready)) continue;
      const { calls, result, exitCode, processorSeconds } = await reduceCase(
        reducer,
        ready,
        options.cap,
      );
      const original = totalBytes(ready.input);
      save({
        id: `${ready.name} ${reducer.name}`,
        case: ready.name,
        tool: reducer.name,
        version: await versionOf(reducer),
        size: nonWhitespaceBytes(result),
        calls: calls.length,
        finished: exitCode !== null,
        verified: !exitCode && await isInteresting(ready, result),
        original_bytes: original,
        early_bytes: curveOf(original, calls.slice(0, EARLY_CALLS)).at(-1)![1],
        invalid_calls: calls.filter(({ status }) => status === INVALID).length,
        own_ms: millisecondsBetween(calls),
        processor_ms: Number((1000 * processorSeconds / calls.length).toFixed(1)),
        result: ready.unread ? undefined : shortTexts(result),
      });
    }
  });
}

const leftEarly = (row: RealRow) => row.early_bytes / row.original_bytes;
const invalidShare = (row: RealRow) => row.invalid_calls / row.calls;

function peersOf(name: string, rows: readonly RealRow[]): RealRow[] {
  return rows.filter((row) => row.case === name && row.tool !== mbr.name);
}

function line({ name, unread, small }: Case, rows: readonly RealRow[]): string[] {
  const own = rows.find((row) => row.case === name && row.tool === mbr.name);
  const peers = peersOf(name, rows);
  const title = ({ tool }: RealRow) => PEERS.find((peer) => peer.name === tool)!.title;
  return [
    unread ? `${name} (unread)` : name,
    figure((own ?? peers[0]).original_bytes / 1000),
    figure(small),
    sizeInCalls(own),
    ...own
      ? [
        percent(1 - leftEarly(own)),
        percent(invalidShare(own)),
        figure(own.own_ms, 1),
        figure(own.processor_ms, 1),
      ]
      : ["", "", "", ""],
    peers.map((peer) => `${title(peer)} ${peer.version}: ${sizeInCalls(peer)}`).join("; "),
  ];
}

function targets(cases: readonly Case[], rows: readonly RealRow[]): Target[] {
  const own = rows.filter(({ tool }) => tool === mbr.name);
  if (!own.length) return [];
  const described = (row: RealRow) => cases.find(({ name }) => name === row.case)!;
  const unread = own.filter((row) => described(row).unread);
  const mean = (of: (row: RealRow) => number, show: (value: number) => string, limit: number) => {
    const [all, fresh] = [own, unread].map((some) => geometricMean(some.map(of)));
    return {
      result: show(all) + (unread.length ? `; unread ${show(fresh)}` : ""),
      met: all <= limit,
    };
  };
  const ratios = own.map((row) => row.size / described(row).small).filter(Number.isFinite);
  const [ratio, worst] = [geometricMean(ratios), Math.max(...ratios)];
  // A capped peer would have gone on, so its calls are no bar.
  const isBeaten = (row: RealRow) =>
    peersOf(row.case, rows).some((peer) =>
      peer.size <= row.size || (peer.finished && peer.calls <= row.calls)
    );
  return overCases(own.length, cases.length, [
    { measure: "Calls", goal: "at most 700", ...mean((row) => row.calls, figure, 700) },
    {
      measure: `Bytes left after ${EARLY_CALLS} calls`,
      goal: "at most 10%",
      ...mean(leftEarly, percent, 0.1),
    },
    {
      measure: "Calls that did not parse or compile",
      goal: "under 30%",
      ...mean(invalidShare, percent, 0.3),
    },
    {
      measure: "Size against the smallest known",
      goal: "at most 1.30×, none over 2×",
      result: `${times(ratio)}, at worst ${times(worst)}`,
      met: ratio <= 1.3 && worst <= 2,
    },
    {
      measure: "Results that are capped, unverified, or not smaller and sooner than a peer's",
      goal: "none",
      ...exceptions(own.filter((row) => !row.finished || !row.verified || isBeaten(row))),
    },
    {
      measure: "Cases where mbr's own time is 10 ms a call or more",
      goal: "none",
      ...exceptions(own.filter((row) => row.own_ms >= 10)),
    },
  ]);
}

export const real: Suite<RealRow> = {
  name: "real",
  about: "size and calls on inputs of real size, beside C-Reduce, C-Vise and llvm-reduce",
  measure,
  summarize(rows) {
    const cases = listCases("real");
    const header = ["Case", "KB", "Smallest known", "mbr", `Gone after ${EARLY_CALLS}`, "Invalid"];
    const lines = cases.filter(({ name }) => rows.some((row) => row.case === name))
      .map((each) => line(each, rows));
    return {
      tables: [
        "Non-whitespace bytes left, in how many calls:",
        table([...header, "Own ms a call", "Processor ms", "Peers"], lines),
      ],
      targets: targets(cases, rows),
    };
  },
};
