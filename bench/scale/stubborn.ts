import { figure, table } from "../figures.ts";
import { type Cost, reduceGenerated } from "../reduce_generated.ts";
import { eventsIn, resumeAndStop, type Resumption } from "../resumption.ts";
import { STUBBORN } from "../stubborn_inputs.ts";
import type { Suite, Target } from "../suite.ts";

const BUDGET_SECONDS = 10;
const BUDGET_EXHAUSTED = 4;
const MEGABYTES = 10;

interface Row extends Cost, Resumption {
  /** The longest time from one event of the search to the next, a test's own time included. */
  readonly pauseSeconds: number;
  /** From the end of `--max-time`, counted from the start of the process, to its end. */
  readonly overrunSeconds: number;
}

function longestPause(work: string): number {
  const events = eventsIn(work);
  const times = events.slice(events.findIndex(({ type }) => type === "started"))
    .filter(({ type }) => type !== "improved").map(({ seconds }) => seconds);
  return Number(Math.max(0, ...times.slice(1).map((time, at) => time - times[at])).toFixed(2));
}

export const stubborn: Suite<Row> = {
  name: "stubborn",
  about: "pauses, memory, stopping and resuming on large inputs of which little can go",
  async measure({ small }, save) {
    const budget = small ? 2 : BUDGET_SECONDS;
    for (const [shape, generate] of Object.entries(STUBBORN)) {
      const generated = generate(MEGABYTES * (small ? 1000 : 10_000));
      const { cost, afterwards } = await reduceGenerated(
        shape,
        { ...generated, flags: ["--max-time", `${budget}s`] },
        budget + 5,
        async (work, env) => ({
          pauseSeconds: longestPause(work),
          ...await resumeAndStop(work, env),
        }),
      );
      save({ ...cost, ...afterwards!, overrunSeconds: Number((cost.seconds - budget).toFixed(2)) });
    }
  },
  summarize(rows) {
    const worst = (measure: string, most: number, unit: string, values: number[]): Target => ({
      measure,
      goal: `under ${most} ${unit}`,
      result: `${figure(Math.max(...values), unit === "s" ? 2 : 0)} ${unit}`,
      met: rows.every(({ exitCode }) => exitCode === BUDGET_EXHAUSTED) &&
        Math.max(...values) < most,
    });
    const header = ["Input", "Bytes before", "Bytes after", "Calls", "Peak MB"];
    return {
      tables: [table(
        [...header, "Longest pause", "Past `--max-time`", "After a signal", "To resume"],
        rows.map((row) => [
          row.id,
          ...[row.inputBytes, row.finalBytes, row.calls, row.peakMegabytes].map((n) => figure(n)),
          ...[row.pauseSeconds, row.overrunSeconds, row.signalSeconds, row.resumeSeconds]
            .map((seconds) => seconds === null ? "never" : `${figure(seconds, 2)} s`),
        ]),
      )],
      targets: [
        worst(
          "Longest pause, or time to stop",
          1,
          "s",
          rows.flatMap((row) => [row.pauseSeconds, row.overrunSeconds, row.signalSeconds]),
        ),
        worst("Peak memory", 500, "MB", rows.map((row) => row.peakMegabytes)),
      ],
    };
  },
};
