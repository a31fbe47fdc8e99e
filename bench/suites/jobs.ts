import { times } from "../figures.ts";
import { numberedLines, scatter, textFile } from "../haystack.ts";
import { type Cost, costTable, reduceGenerated, secondsOf } from "../reduce_generated.ts";
import type { Suite } from "../suite.ts";

export const jobs: Suite<Cost> = {
  name: "jobs",
  about: "16 jobs against one, with a test that sleeps 200 ms",
  async measure({ cap, small }, save) {
    const lines = numberedLines(small ? 30 : 3000);
    const needed = scatter(lines, small ? 1 : 24, 1);
    const test = `sleep 0.2; ! grep -qvxFf lines.txt <<END\n${needed.join("\n")}\nEND`;
    for (const count of ["1", "16"]) {
      const run = { input: textFile("lines.txt", lines), test, flags: ["-j", count] };
      save((await reduceGenerated(`-j ${count}`, run, cap)).cost);
    }
  },
  summarize(rows) {
    const speedUp = secondsOf(rows, "-j 1") / secondsOf(rows, "-j 16");
    const measure = "Speed of 16 jobs against one";
    return {
      tables: [costTable(rows)],
      targets: [{ measure, goal: "at least 8×", result: times(speedUp), met: speedUp >= 8 }],
    };
  },
};
