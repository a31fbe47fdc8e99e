import { listCases } from "./cases.ts";
import { figure, geometricMean, table, times } from "./figures.ts";
import { FAR } from "./findings/score.ts";
import { againstPeers, type CorpusRow, sizedRows } from "./peers/corpus.ts";
import type { FormatRow } from "./peers/formats.ts";
import type { RealRow } from "./peers/real.ts";
import { type FindingRow, scoreOf } from "./quality/findings.ts";
import { loadRows } from "./results.ts";
import { meanRatio, type Sized, sizeRatio } from "./sized.ts";

function line(title: string, rows: readonly Sized[]): string[] {
  return [
    title,
    figure(rows.length),
    times(meanRatio(rows)),
    figure(rows.filter((row) => sizeRatio(row) > FAR).length),
    figure(geometricMean(rows.map(({ calls }) => calls))),
  ];
}

/** The cases of real size that have a smallest known reproducer. */
function sizedReal(rows: readonly RealRow[]): Sized[] {
  return listCases("real").flatMap(({ name, small }) =>
    rows.filter((row) => small && row.tool === "mbr" && row.case === name)
      .map((row) => ({ ...row, smallest: small }))
  );
}

/** Each peer's mean size and calls, beside mbr's on the same cases. */
function peerTable(rows: readonly (RealRow | FormatRow)[]): string {
  const ownOf = (peer: { case: string }) =>
    rows.filter((row) => row.tool === "mbr" && row.case === peer.case);
  const peers = rows.filter((row) => row.tool !== "mbr" && ownOf(row).length);
  const means = (some: typeof rows) =>
    (["size", "calls"] as const).map((key) => figure(geometricMean(some.map((row) => row[key]))))
      .join(" in ");
  return table(
    ["Peer", "Cases", "Capped", "Its bytes and calls", "mbr's"],
    Array.from(Map.groupBy(peers, ({ tool, version }) => `${tool} ${version}`), ([name, runs]) => [
      name,
      figure(runs.length),
      figure(runs.filter(({ finished }) => !finished).length),
      means(runs),
      means(runs.flatMap(ownOf)),
    ]),
  );
}

/** The README's figures. */
export function headline(results: string): string {
  const { files, ratio, far, calls } = scoreOf(loadRows<FindingRow>(results, "findings"));
  const corpus = loadRows<CorpusRow>(results, "corpus");
  const { compared, larger, sharesOfCalls } = againstPeers(corpus);
  const real = loadRows<RealRow>(results, "real");
  const formats = loadRows<FormatRow>(results, "formats");
  const fresh = "Fresh: real files in 11 languages, keeping a linter's finding";
  return [
    "Size against the smallest reproducer known, and test calls, by geometric mean at one job:",
    table(["Cases", "Count", "Size", `Over ${FAR}×`, "Calls"], [
      [fresh, figure(files), times(ratio), figure(far), figure(calls)],
      line(
        "Half fresh: failing programs, some in languages with no profile",
        loadRows(results, "unseen"),
      ),
      line("Tuned on: inputs of real size", sizedReal(real)),
      line(
        "Tuned on: archives, binary records and counted lists",
        formats.filter(({ tool }) => tool === "mbr"),
      ),
      line("Tuned on: compiler bugs and planted failures", sizedRows(corpus)),
    ]),
    `Peers were run on ${compared} of the last set, and mbr's result is larger than the best ` +
    `peer's on ${larger.length || "none"}. A peer finished on ${sharesOfCalls.length}; there mbr ` +
    `needs ${times(geometricMean(sharesOfCalls))} the calls of the finished peer with the ` +
    `smallest result. These were run side by side, on inputs of real size and binary files:`,
    peerTable([...real, ...formats]),
  ].join("\n\n");
}
