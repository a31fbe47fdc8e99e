import type { Report } from "./report.ts";
import { sampleEvenly } from "./sample.ts";

const HISTORY_LIMIT = 500;

export function renderJson(report: Report): string {
  return safeJson({ ...report, history: sampleEvenly(report.history, HISTORY_LIMIT) });
}

/** JSON and a line end. With an `indent` of 0 it is one line. */
export function safeJson(value: unknown, indent = 2): string {
  // JSON lets these controls stand raw, but `--json` may print to a terminal.
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  ) + "\n";
}
