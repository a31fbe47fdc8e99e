import { delay } from "@std/async/delay";
import { basename } from "@std/path";
import { figure, table } from "../figures.ts";
import type { Suite } from "../suite.ts";
import { interruption } from "../supervise.ts";
import { examine } from "../sweep/examine.ts";
import { excerpt, INSTALLED, type Sample, sampleFiles } from "../sweep/installed_files.ts";
import { problemOf } from "../sweep/problem.ts";

const FILES = 500;
/** Every proposal is built on an excerpt of this size. The work grows with the square of it. */
const MOST_BYTES = 1024;
/** A larger file is also reduced whole, up to this size. */
const MOST_WHOLE_BYTES = 64 * 1024;
/** One problem in so many has a second file, for the passes that work across files. */
const PAIR_EVERY = 7;

export interface SweepRow {
  /** The language. */
  readonly id: string;
  readonly files: number;
  readonly proposals: number;
  readonly calls: number;
  readonly faults: readonly string[];
}

/** Examines files of one language. Each file's seed is its place in the list, plus `seed`. */
export function sweepLanguage(id: string, samples: readonly Sample[], seed: number): SweepRow {
  const row = { id, files: samples.length, proposals: 0, calls: 0, faults: [] as string[] };
  for (const [index, { path }] of samples.entries()) {
    const own = seed + index;
    const paths = [path, ...own % PAIR_EVERY || !index ? [] : [samples[index - 1].path]];
    const isLarge = Deno.statSync(path).size > MOST_BYTES;
    for (const bytes of isLarge ? [MOST_BYTES, MOST_WHOLE_BYTES] : [MOST_BYTES]) {
      const files = paths.map((each) => excerpt(each, bytes / paths.length, own));
      if (files[1]?.path === files[0].path) files.pop();
      const { proposals, calls, faults } = examine(problemOf(files, own), bytes > MOST_BYTES);
      row.proposals += proposals;
      row.calls += calls;
      row.faults.push(
        ...Array.from(faults, (fault) => `${fault} (${basename(path)}, seed ${own})`),
      );
    }
  }
  return row;
}

export const sweep: Suite<SweepRow> = {
  name: "sweep",
  about: "every proposal of every pass on installed files: no fault, no broken promise",
  async measure({ small }, save) {
    const samples = sampleFiles(INSTALLED, small ? 40 : FILES, 1);
    for (const [language, own] of Map.groupBy(samples, ({ language }) => language)) {
      save(sweepLanguage(language, own, 1));
      // A signal is heard only when the event loop turns.
      await delay(0);
      interruption.signal.throwIfAborted();
    }
  },
  summarize(rows) {
    const total = (count: (row: SweepRow) => number) =>
      figure(rows.reduce((sum, row) => sum + count(row), 0));
    const faults = rows.flatMap((row) => row.faults);
    const files = rows.reduce((sum, row) => sum + row.files, 0);
    const totals = [
      figure(files),
      total(({ calls }) => calls),
      total(({ proposals }) => proposals),
      figure(faults.length),
    ];
    return {
      tables: [
        table(["Files", "Calls", "Candidates built", "Faults"], [totals]),
        ...faults.length ? [table(["Fault"], faults.map((fault) => [fault]))] : [],
      ],
      targets: [{
        measure: "Faults",
        goal: "none",
        result: `${faults.length} in ${figure(files)} files`,
        met: files < FILES && !faults.length ? undefined : !faults.length,
      }],
    };
  },
};
