import { figure, geometricMean, table, times } from "./figures.ts";
import { FAR } from "./findings/score.ts";
import { againstPeers, type CorpusRow, sizedRows } from "./peers/corpus.ts";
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

/** The README's figures. */
export function headline(results: string): string {
  const { files, ratio, far, calls } = scoreOf(loadRows<FindingRow>(results, "findings"));
  const corpus = loadRows<CorpusRow>(results, "corpus");
  const { compared, larger, sharesOfCalls } = againstPeers(corpus);
  const fresh = "Fresh: real files in 11 languages, keeping a linter's finding";
  return [
    "Size against the smallest reproducer known, and test calls, by geometric mean at one job:",
    table(["Cases", "Count", "Size", `Over ${FAR}×`, "Calls"], [
      [fresh, figure(files), times(ratio), figure(far), figure(calls)],
      line(
        "Fresh: failing programs, half in languages with no profile",
        loadRows(results, "unseen"),
      ),
      line("Tuned on: compiler bugs and planted failures", sizedRows(corpus)),
    ]),
    `Peers were run on ${compared} of the last set, and mbr's result is larger than the best ` +
    `peer's on ${larger.length || "none"}. A peer finished on ${sharesOfCalls.length}; there mbr ` +
    `needs ${times(geometricMean(sharesOfCalls))} the calls of the finished peer with the ` +
    `smallest result.`,
  ].join("\n\n");
}
