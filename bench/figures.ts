import type { Target } from "./suite.ts";

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** A number with thousands separators, or nothing when it is unknown. */
export function figure(value: number | null | undefined, decimals = 0): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString("en-US", digits);
}

export function times(ratio: number): string {
  return Number.isNaN(ratio) ? "unknown" : `${figure(ratio, 2)}×`;
}

export function percent(share: number): string {
  return `${figure(100 * share)}%`;
}

/** A Markdown table that also lines up on a terminal. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, at) =>
    Math.max(title.length, ...rows.map((r) => r[at].length))
  );
  const line = (cells: readonly string[]) =>
    `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export function targetTable(targets: readonly Target[]): string {
  const verdict = (met?: boolean) => met === undefined ? "incomplete" : met ? "met" : "**missed**";
  return table(
    ["Measure", "Target", "Result", "Verdict"],
    targets.map(({ measure, goal, result, met }) => [measure, goal, result, verdict(met)]),
  );
}

/** Targets over a set of cases have no verdict until every case has been measured. */
export function overCases(measured: number, all: number, targets: Target[]): Target[] {
  if (measured >= all) return targets;
  const note = ` (${measured} of ${all} cases measured)`;
  return targets.map((target) => ({ ...target, result: target.result + note, met: undefined }));
}

/** `none`, or the names of the cases that break a rule. */
export function exceptions(rows: readonly { case: string }[]): { result: string; met: boolean } {
  return { result: rows.map((row) => row.case).join(", ") || "none", met: rows.length === 0 };
}

/** The calls of a run, and whether its time ran out before it ended. */
export function callsOf(calls: number, finished: boolean): string {
  return `${figure(calls)}${finished ? "" : ", capped"}`;
}
