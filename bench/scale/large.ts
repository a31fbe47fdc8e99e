import { figure, times } from "../figures.ts";
import { manyFiles, scatter } from "../haystack.ts";
import { cLikeLines, deepNesting, oneLineJson } from "../large_inputs.ts";
import {
  type Cost,
  costTable,
  type Generated,
  reduceGenerated,
  secondsOf,
} from "../reduce_generated.ts";
import type { Suite } from "../suite.ts";

const FILE_LIMIT = 256 * 2 ** 20;
const AT_LIMIT = "C-like lines, at the limit";

function neededFiles(count: number): Generated {
  const input = manyFiles(count);
  const test = scatter(input, 3, 1).map(({ path }) => `grep -q line ${path}`).join(" && ");
  return { input, test, flags: ["-j", "1"] };
}

/** Each is run at its `amount` and at ten times that. */
const SHAPES = [
  { name: "C-like lines", generate: cLikeLines, amount: 3e6 },
  { name: "one-line JSON", generate: oneLineJson, amount: 3e6 },
  { name: "deep nesting", generate: deepNesting, amount: 3e6 },
  { name: "many files", generate: neededFiles, amount: 2000 },
];

function idsOf({ name, amount }: (typeof SHAPES)[number]): string[] {
  return [amount, 10 * amount].map((n) => `${name}, ${n < 1e6 ? figure(n) : `${n / 1e6} MB`}`);
}

export const large: Suite<Cost> = {
  name: "large",
  about: "time and memory on 30 MB, on 20,000 files and at the limit of 256 MiB",
  async measure({ cap, small }, save) {
    const run = async (id: string, generated: Generated) =>
      save((await reduceGenerated(id, generated, cap)).cost);
    for (const shape of SHAPES) {
      for (const [power, id] of idsOf(shape).entries()) {
        await run(id, shape.generate(shape.amount * 10 ** power / (small ? 100 : 1)));
      }
    }
    await run(AT_LIMIT, cLikeLines(small ? 1e5 : FILE_LIMIT));
  },
  summarize(rows) {
    const growth = Math.max(
      ...SHAPES.map(idsOf).map(([less, more]) => secondsOf(rows, more) / secondsOf(rows, less)),
    );
    const peak = Math.max(
      ...rows.filter(({ id }) => id !== AT_LIMIT).map((row) => row.peakMegabytes),
    );
    return {
      tables: [costTable(rows)],
      targets: [{
        measure: "Time for ten times the input, worst shape",
        goal: "at most 10×",
        result: times(growth),
        met: growth <= 10,
      }, {
        measure: "Peak memory up to 30 MB",
        goal: "under 1,000 MB",
        result: `${figure(peak)} MB`,
        met: peak < 1000,
      }],
    };
  },
};
