import type { RunSummary } from "./run_summary.ts";

export function renderHtml({ report }: RunSummary): string {
  return `${report.status}\n`;
}
