import { listCases } from "./cases.ts";
import { figure, geometricMean, table, times } from "./figures.ts";
import { loadRows } from "./results.ts";
import { againstPeers, type CorpusRow } from "./suites/corpus.ts";

const COLLECTIONS = {
  corpus: "The corpus, which mbr was tuned on",
  "held-out": "Other languages, mostly tuned on",
  unseen: "Ordinary programs that it had never seen",
};

/** The README's figures. */
export function headline(results: string): string {
  const lines = Object.entries(COLLECTIONS).map(([collection, title]) => {
    const smallest = new Map(listCases(collection).map(({ name, small }) => [name, small]));
    const own = loadRows<CorpusRow>(results, collection).filter(({ tool }) => tool === "mbr");
    const ratios = own.map((row) => row.final_nonws_bytes / smallest.get(row.case)!);
    return [
      title,
      `${own.length}`,
      times(geometricMean(ratios)),
      times(Math.max(...ratios)),
      figure(geometricMean(own.map(({ calls }) => calls))),
    ];
  });
  const corpus = listCases("corpus");
  const planted = corpus.filter(({ planted }) => planted).length;
  const { compared, larger, sharesOfCalls } = againstPeers(loadRows(results, "corpus"));
  return [
    "Size against the smallest reproducer known, and test calls, by geometric mean at one job:",
    table(["Cases", "Count", "Size", "Worst size", "Calls"], lines),
    `The corpus has ${corpus.length - planted} bugs of real tools, and ${planted} failures that ` +
    `were planted or chosen for the purpose. Peers were run on ${compared} of them, and mbr's ` +
    `result is larger than the best peer's on ${larger.length || "none"}. A peer finished on ` +
    `${sharesOfCalls.length}; there mbr needs ${times(geometricMean(sharesOfCalls))} the calls ` +
    `of the finished peer with the smallest result.`,
  ].join("\n\n");
}
