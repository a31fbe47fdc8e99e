import { figure, table, times } from "../figures.ts";
import { numberedLines, scatter, textFile } from "../haystack.ts";
import { type Cost, reduceGenerated, secondsOf } from "../reduce_generated.ts";
import type { Suite } from "../suite.ts";
import { MBR } from "../supervise.ts";

const WORKER = `${MBR.map((word) => `'${word}'`).join(" ")} worker -j 4`;
const [ONE, LOCAL, REMOTE] = ["1 job", "16 jobs", "4 workers of 4 jobs"];
const SETUPS = {
  [ONE]: ["-j", "1"],
  [LOCAL]: ["-j", "16"],
  [REMOTE]: ["-j", "0", "--worker", `4*${WORKER}`],
};

/** The workers are processes on this machine, so this measures the protocol and not a network. */
export const jobs: Suite<Cost> = {
  name: "jobs",
  about: "one job, sixteen, and sixteen on four workers, with a test that sleeps 200 ms",
  async measure({ cap, small }, save) {
    const lines = numberedLines(small ? 10 : 3000);
    const needed = scatter(lines, small ? 1 : 24, 1).join("\n");
    const test = `sleep ${small ? 0.01 : 0.2}; ! grep -qvxFf lines.txt <<END\n${needed}\nEND`;
    for (const [id, flags] of Object.entries(SETUPS)) {
      save(
        (await reduceGenerated(id, { input: textFile("lines.txt", lines), test, flags }, cap)).cost,
      );
    }
  },
  summarize(rows) {
    const speedUp = (id: string): number => secondsOf(rows, ONE) / secondsOf(rows, id);
    const isSame = new Set(rows.map(({ result }) => result)).size === 1;
    return {
      tables: [table(
        ["Run", "Calls", "Seconds", "Speed"],
        rows.map((
          { id, calls, seconds },
        ) => [id, figure(calls), figure(seconds, 1), times(speedUp(id))]),
      )],
      targets: [{
        measure: "Speed of 16 jobs against one",
        goal: "at least 8×, with the same result",
        result: `${times(speedUp(LOCAL))}, ${isSame ? "the same" : "another"} result`,
        met: speedUp(LOCAL) >= 8 && isSame,
      }],
    };
  },
};
