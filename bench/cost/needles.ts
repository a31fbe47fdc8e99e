import type { Answer } from "../../src/model/verdict.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { figure, table } from "../figures.ts";
import { manyFiles, numberedLines, scatter, textFile } from "../haystack.ts";
import { search } from "../search.ts";
import type { Suite } from "../suite.ts";

const SEEDS = [1, 2, 3];

const PROBLEMS = [
  {
    name: "50 lines among 10,000",
    items: 10_000,
    needed: 50,
    allowed: 750,
    input: (count: number) => textFile("lines.txt", numberedLines(count)),
  },
  { name: "3 files among 2,000", items: 2000, needed: 3, allowed: 400, input: manyFiles },
];

interface Row {
  readonly id: string;
  readonly problem: string;
  readonly seed: number;
  /** Calls until nothing else is left, or null if that never happens. */
  readonly isolatedAfter: number | null;
  readonly calls: number;
}

function linesOf(files: FileSet): string[] {
  return files.flatMap(({ bytes }) => new TextDecoder().decode(bytes).match(/.+/g) ?? []);
}

export const needles: Suite<Row> = {
  name: "needles",
  about: "calls to find a few needed lines or files among thousands",
  async measure({ cap, small }, save) {
    for (const { name, items, needed, input } of PROBLEMS) {
      for (const seed of small ? [1] : SEEDS) {
        const wanted = scatter(numberedLines(items), needed, seed);
        // The first test is of the input itself.
        let calls = -1;
        let isolatedAfter: number | null = null;
        const test = (files: FileSet): Answer => {
          calls++;
          const lines = linesOf(files);
          const present = new Set(lines);
          if (!wanted.every((line) => present.has(line))) return { verdict: "uninteresting" };
          if (lines.length === needed && files.length <= needed) isolatedAfter ??= calls;
          return { verdict: "interesting" };
        };
        await search(input(items), { test }, { cap });
        save({ id: `${name} ${seed}`, problem: name, seed, isolatedAfter, calls });
      }
    }
  },
  summarize(rows) {
    const of = (name: string) => rows.filter(({ problem }) => problem === name);
    const lines = PROBLEMS.map(({ name }) => [
      name,
      of(name).map(({ isolatedAfter }) => figure(isolatedAfter) || "never").join(" / "),
      of(name).map(({ calls }) => figure(calls)).join(" / "),
    ]);
    return {
      tables: [table(["Problem", "Calls to isolate them, by seed", "Calls to finish"], lines)],
      targets: PROBLEMS.map(({ name, allowed }) => {
        const worst = Math.max(...of(name).map((row) => row.isolatedAfter ?? Infinity));
        const measure = `Calls to isolate ${name}, worst seed`;
        return {
          measure,
          goal: `at most ${allowed}`,
          result: figure(worst),
          met: worst <= allowed,
        };
      }),
    };
  },
};
