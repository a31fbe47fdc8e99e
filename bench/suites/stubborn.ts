import { figure, table } from "../figures.ts";
import { type Cost, reduceGenerated } from "../reduce_generated.ts";
import { eventsIn, resumeAndStop, type Resumption } from "../resumption.ts";
import { STUBBORN } from "../stubborn_inputs.ts";
import type { Suite, Target } from "../suite.ts";

const BUDGET_SECONDS = 20;
const BUDGET_EXHAUSTED = 4;
/** The inputs, in megabytes. */
const RUNS = [
  ...Object.keys(STUBBORN).map((shape) => ({ shape, megabytes: 10 })),
  { shape: "one-line JSON", megabytes: 0.4 },
  { shape: "JSON records", megabytes: 30 },
];
const idOf = ({ shape, megabytes }: (typeof RUNS)[number]) => `${shape}, ${megabytes} MB`;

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
    for (const run of RUNS) {
      const generated = STUBBORN[run.shape](run.megabytes * (small ? 1000 : 10_000));
      const { cost, afterwards } = await reduceGenerated(
        idOf(run),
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
    const stated = rows.filter(({ inputBytes }) => inputBytes < 15e6);
    const worst = (measure: string, most: number, unit: string, values: number[]): Target => ({
      measure: `Up to 10 MB of which little can go: ${measure}`,
      goal: `under ${most} ${unit}`,
      result: `${figure(Math.max(...values), unit === "s" ? 2 : 0)} ${unit}`,
      met: stated.every(({ exitCode }) => exitCode === BUDGET_EXHAUSTED) &&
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
        worst("longest pause", 1, "s", stated.map((row) => row.pauseSeconds)),
        worst("peak memory", 500, "MB", stated.map((row) => row.peakMegabytes)),
        worst("time to stop", 1, "s", stated.flatMap((r) => [r.overrunSeconds, r.signalSeconds])),
        worst("time to resume", 5, "s", stated.map((row) => row.resumeSeconds ?? Infinity)),
      ],
    };
  },
};
