import { join } from "@std/path";
import { ROOT, run } from "../tools/run.ts";
import { targetTable } from "./figures.ts";
import { headline } from "./headline.ts";
import type { CorpusRow } from "./peers/corpus.ts";
import { plot } from "./peers/plot.ts";
import { dropReplacedRows, loadRows } from "./results.ts";
import type { Suite, Target } from "./suite.ts";

const PAGES = ["README.md", "docs/benchmarks.md"].map((path) => join(ROOT, path));
const PLOT = join(ROOT, "docs/size_against_calls.svg");

/** Fills each `<!-- generated NAME -->` part of the pages from the saved results. */
export async function writeDocs(suites: readonly Suite[], results: string): Promise<void> {
  const parts = new Map<string, string>();
  const targets: Target[] = [];
  for (const suite of suites) {
    dropReplacedRows(results, suite.name);
    const rows = loadRows<{ id: string; commit: string }>(results, suite.name);
    if (!rows.length) continue;
    const summary = suite.summarize(rows);
    const commits = [...new Set(rows.map(({ commit }) => commit))].join(", ");
    parts.set(suite.name, [...summary.tables, `Measured at ${commits}.`].join("\n\n"));
    targets.push(...summary.targets.map((target) => ({
      ...target,
      measure: `\`${suite.name}\`: ${target.measure[0].toLowerCase()}${target.measure.slice(1)}`,
      result: `${target.result} (${commits})`,
    })));
  }
  if (targets.length) parts.set("targets", targetTable(targets));
  if (parts.has("corpus")) {
    await Deno.writeTextFile(PLOT, plot(loadRows<CorpusRow>(results, "corpus")));
    parts.set("headline", headline(results));
    parts.set("plot", "![Size against calls on each case](size_against_calls.svg)");
  }

  for (const path of PAGES) {
    const page = (await Deno.readTextFile(path)).replace(
      /(<!-- generated (\S+) -->)[^]*?(<!-- end -->)/g,
      (_, start, name, end) => `${start}\n\n${parts.get(name) ?? "Not measured."}\n\n${end}`,
    );
    await Deno.writeTextFile(path, page);
  }
  await run([Deno.execPath(), "fmt", ...PAGES]);
}
