import type { ResumeOptions } from "../app/api/command_options.ts";
import { Stop } from "../app/run/meter.ts";
import { replayTriage, type TriageEnding, type TriageHooks } from "../app/triage/triage.ts";
import { safeJson } from "../report/json.ts";
import { pasteable } from "../report/pasteable.ts";
import { counted, formatBytes, formatCount, formatDuration } from "../report/quantities.ts";
import { safeLine } from "../report/safe_text.ts";
import type { TriageEvent, TriageReport } from "../report/triage/report.ts";
import { apartOf, costOf, headline, resultSize } from "../report/triage/text.ts";
import type { Arguments } from "./arguments/options.ts";
import { EXIT_CODES, reportFailure } from "./failure.ts";
import { listenForSignals } from "./signals.ts";
import { writeStdout } from "./terminal/stdout.ts";
import { noticeText, writeStderr } from "./terminal/stream.ts";

/** Progress is told ever less often as a triage ages, within these seconds. */
const PAUSE = { least: 2, most: 60 };
const OPENINGS: Record<string, string> = {
  "budget-exhausted": "the budget is used up; so far ",
  "cancelled": "stopped; so far ",
  "execution-failed": "so far ",
};

/** Runs a triage under the signal handlers, says how it ended, and gives the exit code. */
export async function watchTriage(
  shown: Arguments,
  work: (hooks: TriageHooks) => Promise<[ending: TriageEnding, folder: string]>,
): Promise<number> {
  const interruption = listenForSignals();
  const hooks = { signal: interruption.signal, onEvent: display(shown), began: 0 };
  const [{ report, refusal }, folder] = await work(hooks);
  const inFolder = (path: string) => `${folder.replace(/\/+$/, "")}/${path}`;
  writeStdout(shown.json ? safeJson(report) : asLines(bugLines(report, inFolder)));
  const exitCode = refusal && reportFailure(refusal);
  const { status, notRun, apart } = report;
  if (!shown.quiet || status !== "completed") {
    const others = apartOf(report).map(({ label }) => label);
    if (notRun) others.push(`${formatCount(notRun)} not run yet`);
    writeStderr(asLines([
      `${OPENINGS[status] ?? ""}found ${headline(report)}, in ${costOf(report)}`,
      ...others.length ? [`  other inputs: ${others.join("; ")}`] : [],
      ...apart.rejected && status === "baseline-failed"
        ? ["  hint: errors such as any broken input gets count as bugs with --expect nonzero"]
        : [],
      `  report: ${inFolder("report.md")}, ${inFolder("report.html")}`,
      ...status in OPENINGS ? [`  continue with: mbr resume ${pasteable([folder])}`] : [],
    ]));
  }
  return exitCode ?? (status === "cancelled" && interruption.exitCode || EXIT_CODES[status]);
}

/** As with one result, the exit code is 0 while anything still fails. */
export async function showReplay(
  folder: string,
  anew: ResumeOptions,
  shown: Arguments,
): Promise<number> {
  const interruption = listenForSignals();
  try {
    const bugs = await replayTriage(folder, anew, { ...interruption, onEvent: display(shown) });
    const fixed = bugs.filter(({ verdict }) => verdict === "fixed").length;
    if (!shown.quiet) {
      writeStdout(
        asLines(
          bugs.map(({ verdict, name, now }) =>
            `${verdict.padEnd(7)}  ${name}${now ? `, now: ${now}` : ""}`
          ),
        ),
      );
      writeStderr(`${fixed} of ${counted(bugs.length, "bug")} fixed\n`);
    }
    return fixed < bugs.length ? 0 : EXIT_CODES["baseline-failed"];
  } catch (error) {
    if (error instanceof Stop) return interruption.exitCode ?? EXIT_CODES[error.status];
    throw error;
  }
}

function bugLines({ bugs }: TriageReport, inFolder: (path: string) => string): string[] {
  return bugs.flatMap((bug) => [
    bug.title,
    `  ${bug.count ? counted(bug.count, "input") : "new"}, ${resultSize(bug)}` +
    (bug.reproducer ? `: ${inFolder(bug.reproducer.path)}` : ""),
    ...bug.problem ? [`  ${bug.problem}`] : [],
  ]);
}

function display({ quiet }: Arguments): (event: TriageEvent) => void {
  let due = PAUSE.least;
  return (event) => {
    if (event.type === "notice") return writeStderr(noticeText(event.message));
    if (quiet) return;
    if (event.type === "reduced") {
      const { name, original } = event.bug;
      return writeStderr(`${name}: ${formatBytes(original!.bytes)} to ${resultSize(event.bug)}\n`);
    }
    const { seconds, done, inputs, bugs, tests, stage } = event;
    if (seconds < due || stage !== "running") return;
    due = seconds + Math.min(PAUSE.most, Math.max(PAUSE.least, seconds / 4));
    writeStderr(
      `[${formatDuration(seconds)}] ran ${formatCount(done)} of ${counted(inputs, "input")}, ` +
        `${counted(bugs, "bug")}, ${counted(tests, "test")}\n`,
    );
  };
}

function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${safeLine(line)}\n`).join("");
}
