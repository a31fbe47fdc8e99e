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
  readonly workers?: readonly ReportedShare[];
}

/** One line for a log, without its newline. */
export function renderProgressLine(progress: ProgressFigures): string {
  const { originalBytes, bytes, tests, seconds, pass, workers = [] } = progress;
  const total = workers.reduce((sum, worker) => sum + worker.tests, 0);
  const shares = workers.map(({ name, tests }) => `${name} ${formatShare(tests, total)}`);
  return safeLine(
    `[${formatDuration(seconds)}] ${formatBytes(bytes)}, ` +
      `${formatRemoved(originalBytes, bytes)} removed, ${counted(tests, "test")}` +
      (pass ? `, ${pass}` : "") + (shares.length ? ` (${shares.join(", ")})` : ""),
  );
}
