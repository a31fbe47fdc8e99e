import type { Outlook } from "../model/event.ts";
import { counted, formatBytes, formatDuration, formatRemoved, formatShare } from "./quantities.ts";
import type { ReportedShare } from "./report.ts";
import { safeLine } from "./safe_text.ts";

/** Where a run stands. */
export interface ProgressFigures {
  readonly originalBytes: number;
  readonly bytes: number;
  readonly tests: number;
  readonly seconds: number;
  readonly pass?: string;
  readonly stage?: Outlook["stage"];
  readonly secondsLeft?: number;
  readonly workers?: readonly ReportedShare[];
}

const STAGE_NUMBERS = { cutting: 1, polishing: 2, checking: 3 };
/** Less than this is over before anybody has read it. */
const LEAST_SECONDS_LEFT = 5;

/** The stage, and the time left to one digit: `stage 2 of 3, polishing, about 40s left`. */
export function outlookText({ stage, secondsLeft = 0 }: ProgressFigures): string {
  if (!stage) return "";
  const [size, unit] = secondsLeft >= 3600 ? [3600, "h"] : secondsLeft >= 55 ? [60, "m"] : [1, "s"];
  const amount = Math.round(Number((secondsLeft / size).toPrecision(1)));
  const left = secondsLeft < LEAST_SECONDS_LEFT ? "" : `, about ${amount}${unit} left`;
  return `stage ${STAGE_NUMBERS[stage]} of 3, ${stage}${left}`;
}

/** One line for a log, without its newline. */
export function renderProgressLine(progress: ProgressFigures): string {
  const { originalBytes, bytes, tests, seconds, pass, workers = [] } = progress;
  const total = workers.reduce((sum, worker) => sum + worker.tests, 0);
  const shares = workers.map(({ name, tests }) => `${name} ${formatShare(tests, total)}`);
  return safeLine(
    `[${formatDuration(seconds)}] ${formatBytes(bytes)}, ` +
      `${formatRemoved(originalBytes, bytes)} removed, ${counted(tests, "test")}` +
      (pass ? `, ${pass}` : "") + (shares.length ? ` (${shares.join(", ")})` : "") +
      (progress.stage ? `; ${outlookText(progress)}` : ""),
  );
}
