import { join } from "@std/path";
import { forEachCase, listCases, type ReadyCase } from "../cases.ts";
import { exceptions, figure, overCases, table } from "../figures.ts";
import { writeFiles } from "../files.ts";
import { eventsIn } from "../resumption.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

/** The collections whose tests run the candidate, which is where hangs come from. */
const COLLECTIONS = ["data-flow", "projects"];
const MOST_SHARE = 0.2;

interface Row {
  readonly id: string;
  readonly case: string;
  readonly exitCode: number | null;
  readonly calls: number;
  readonly timeouts: number;
  readonly seconds: number;
  /** With the runs of the best result that check whether the machine has slowed down. */
  readonly hungSeconds: number;
}

function timeHangs(ready: ReadyCase, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const { name, file, command, env } = ready;
    writeFiles(work, ready.input);
    const cwd = command ? join(work, file) : work;
    const args = command
      ? [".", "--", ...command.map((word) => word === "{moonc}" ? env.MOONC : word)]
      : [file, "--expect", "0", "--", ready.test];
    if (ready.setup) await supervise(["sh", "-c", ready.setup], cwd, { cap, env });
    const { exitCode } = await supervise([...MBR, "-j", "1", ...args], cwd, { cap, env });
    // With one job, a test lasts from the event before it to its own.
    const events = eventsIn(cwd);
    const hangs = events.flatMap((event, at) =>
      event.type === "tested" && event.verdict === "timeout"
        ? [event.seconds - events[at - 1].seconds]
        : []
    );
    const { tests: calls, seconds } = events[events.length - 1];
    const hungSeconds = Number(hangs.reduce((sum, each) => sum + each, 0).toFixed(2));
    return { id: name, case: name, exitCode, calls, timeouts: hangs.length, seconds, hungSeconds };
  });
}

const share = (row: Row): number => row.hungSeconds / row.seconds;

export const hangs: Suite<Row> = {
  name: "hangs",
  about: "the share of a run's time that goes to candidates that hang",
  async measure(options, save) {
    for (const collection of COLLECTIONS) {
      await forEachCase(collection, options, async (ready) => {
        save(await timeHangs(ready, options.cap));
      });
    }
  },
  summarize: (rows) => ({
    tables: [table(
      ["Case", "Calls", "Timeouts", "Seconds", "Share in hangs"],
      rows.map((row) => [
        row.case,
        ...[row.calls, row.timeouts, row.seconds].map((value) => figure(value)),
        `${figure(100 * share(row))}%`,
      ]),
    )],
    targets: overCases(rows.length, COLLECTIONS.flatMap(listCases).length, [{
      measure: "Runs that spend over 20% of their time on candidates that hang",
      goal: "none",
      ...exceptions(rows.filter((row) => share(row) > MOST_SHARE)),
    }]),
  }),
};
