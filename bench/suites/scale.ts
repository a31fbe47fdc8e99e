import { figure, times } from "../figures.ts";
import { manyFiles, scatter } from "../haystack.ts";
import { cLikeLines, deepNesting, oneLineJson } from "../large_inputs.ts";
import { type Cost, costTable, reduceGenerated, secondsOf } from "../reduce_generated.ts";
import type { Suite, Target } from "../suite.ts";

const SHAPES = {
  "C-like lines": cLikeLines,
  "one-line JSON": oneLineJson,
  "deep nesting": deepNesting,
};
const FILE_LIMIT = 256 * 2 ** 20;

function growth(rows: readonly Cost[], measure: string, smaller: string, larger: string): Target {
  const ratio = secondsOf(rows, larger) / secondsOf(rows, smaller);
  return { measure, goal: "at most 10×", result: times(ratio), met: ratio <= 10 };
}

function memory(rows: readonly Cost[], measure: string, gigabytes: number): Target {
  const peak = Math.max(...rows.map(({ peakMegabytes }) => peakMegabytes));
  const completed = rows.every(({ exitCode }) => exitCode === 0);
  return {
    measure,
    goal: `under ${gigabytes} GB`,
    result: `${figure(peak)} MB${completed ? "" : ", not completed"}`,
    met: completed && peak < gigabytes * 1000,
  };
}

export const size: Suite<Cost> = {
  name: "size",
  about: "time and memory on 3 MB against 30 MB, in three shapes",
  async measure({ cap, small }, save) {
    for (const [shape, generate] of Object.entries(SHAPES)) {
      for (const megabytes of [3, 30]) {
        const run = generate(megabytes * (small ? 1e4 : 1e6));
        save((await reduceGenerated(`${shape}, ${megabytes} MB`, run, cap)).cost);
      }
    }
  },
  summarize: (rows) => ({
    tables: [costTable(rows)],
    targets: [
      ...Object.keys(SHAPES).map((shape) =>
        growth(rows, `Time for 30 MB against 3 MB: ${shape}`, `${shape}, 3 MB`, `${shape}, 30 MB`)
      ),
      memory(rows, "Peak memory at 30 MB", 1),
    ],
  }),
};

export const limit: Suite<Cost> = {
  name: "limit",
  about: "a file at the 256 MiB limit, and one a byte past it",
  async measure({ cap, small }, save) {
    save((await reduceGenerated("at the limit", cLikeLines(small ? 1e5 : FILE_LIMIT), cap)).cost);
    const input = [{ path: "input.c", bytes: new Uint8Array(FILE_LIMIT + 1) }];
    save((await reduceGenerated("past the limit", { input, test: "true" }, cap)).cost);
  },
  summarize(rows) {
    const [at, past] = rows;
    return {
      tables: [costTable(rows)],
      targets: [memory([at], "Peak memory for a file of 256 MiB", 4), {
        measure: "Time to refuse a file one byte larger",
        goal: "under 1 s",
        result: `${figure(past?.seconds, 2)} s`,
        met: past && past.exitCode === 2 && past.seconds < 1,
      }],
    };
  },
};

export const files: Suite<Cost> = {
  name: "files",
  about: "time on 2,000 against 20,000 files, three of them needed",
  async measure({ cap, small }, save) {
    for (const count of [2000, 20_000]) {
      const input = manyFiles(small ? count / 100 : count);
      const test = scatter(input, 3, 1).map(({ path }) => `grep -q line ${path}`).join(" && ");
      const run = { input, test, flags: ["-j", "1"] };
      save((await reduceGenerated(`${count} files`, run, cap)).cost);
    }
  },
  summarize: (rows) => ({
    tables: [costTable(rows)],
    targets: [growth(rows, "Time for 20,000 files against 2,000", "2000 files", "20000 files")],
  }),
};
