import type { RunSummary } from "./run_summary.ts";

export function renderMarkdown({ report }: RunSummary): string {
  return `${report.status}\n`;
}
