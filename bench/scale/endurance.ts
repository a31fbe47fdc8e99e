import { exceptions, figure, median, table } from "../figures.ts";
import { numberedLines, textFile } from "../haystack.ts";
import { type Cost, reduceGenerated } from "../reduce_generated.ts";
import { resumeAndStop, type Resumption } from "../resumption.ts";
import type { Suite } from "../suite.ts";
import type { Usage } from "../supervise.ts";

const BUDGET_EXHAUSTED = 4;
/** A run counts only if it makes all its calls, so `--cap` does not apply. */
const CAP_SECONDS = 1800;
const FLAT_MEMORY = 1.25;
/** A sample may catch the pipes of the runs in flight. A leak would add one or more for each call. */
const DESCRIPTORS_IN_FLIGHT = 8;

/** Medians over the second and the last quarter of the run, which leaves out warming up. */
interface Row extends Cost, Partial<Resumption> {
  readonly early: Usage;
  readonly late: Usage;
}

function quarter(usage: readonly Usage[], index: number): Usage {
  const part = usage.slice(usage.length * index / 4, usage.length * (index + 1) / 4);
  return {
    megabytes: Math.round(median(part.map(({ megabytes }) => megabytes))),
    descriptors: median(part.map(({ descriptors }) => descriptors)),
  };
}

export const endurance: Suite<Row> = {
  name: "endurance",
  about: "memory and descriptors over 20,000 calls, and with a test that prints without end",
  async measure({ small }, save) {
    // Only the original is interesting, so the search goes on until its budget ends.
    const lines = numberedLines(small ? 100 : 1250);
    const input = ["a", "b"].flatMap((name) => textFile(`input/${name}.txt`, lines));
    const isOriginal = 'diff -rq input "$ORIGINALS/input"';
    const runs = {
      "20,000 calls": {
        test: `exec ${isOriginal}`,
        flags: ["--effort", "max", "--max-tests", small ? "500" : "20000"],
      },
      "endless output": {
        test: `${isOriginal} || exec yes`,
        flags: ["--timeout", "200ms", "--max-tests", small ? "20" : "100"],
      },
    };
    for (const [id, run] of Object.entries(runs)) {
      const { cost, usage, afterwards } = await reduceGenerated(
        id,
        { input, ...run },
        CAP_SECONDS,
        resumeAndStop,
      );
      save({ ...cost, ...afterwards, early: quarter(usage, 1), late: quarter(usage, 3) });
    }
  },
  summarize(rows) {
    const lines = rows.map(({ id, calls, early, late, resumeSeconds }) => [
      id,
      figure(calls),
      `${figure(early.megabytes)} to ${figure(late.megabytes)}`,
      `${early.descriptors} to ${late.descriptors}`,
      figure(resumeSeconds, 2) || "never",
    ]);
    const growing = rows.filter(({ early, late, exitCode }) =>
      exitCode !== BUDGET_EXHAUSTED || late.megabytes > early.megabytes * FLAT_MEMORY ||
      late.descriptors > early.descriptors + DESCRIPTORS_IN_FLIGHT
    );
    return {
      tables: [table(["Run", "Calls", "MB", "Descriptors", "Seconds to resume"], lines)],
      targets: [{
        measure: "Runs that end early, or whose memory or descriptors grow",
        goal: "none",
        ...exceptions(growing.map(({ id }) => ({ case: id }))),
      }],
    };
  },
};
