import { join } from "@std/path";
import { VERSION } from "../src/app/api/version.ts";
import { ROOT, run } from "../tools/run.ts";
import { targetTable } from "./figures.ts";
import { headline } from "./headline.ts";
import { plot } from "./plot.ts";
import { dropReplacedRows, loadRows } from "./results.ts";
import type { Suite, Target } from "./suite.ts";
import type { CorpusRow } from "./suites/corpus.ts";

const PAGES = ["README.md", "docs/benchmarks.md", "docs/workers.md"].map((path) =>
  join(ROOT, path)
);
const PLOT = join(ROOT, "docs/size_against_calls.svg");

/** Fills each `<!-- generated NAME -->` part of the pages from the saved results. */
export async function writeDocs(suites: readonly Suite[], results: string): Promise<void> {
  const parts = new Map<string, string>();
  const targets: Target[] = [];
  for (const suite of suites) {
    dropReplacedRows(results, suite.name);
    const rows = loadRows<{ id: string; release?: string }>(results, suite.name);
    if (!rows.length) continue;
    const summary = suite.summarize(rows);
    const tables = [...summary.tables];
    if (suite.name === "virtual") parts.set("plateau", tables.pop()!);
    const older = rows.find(({ release }) => release !== VERSION)?.release;
    if (older) tables.push(`Measured with mbr ${older}, and not with this release.`);
    parts.set(suite.name, tables.join("\n\n"));
    const note = older ? ` (mbr ${older})` : "";
    targets.push(...summary.targets.map((one) => ({ ...one, result: one.result + note })));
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
