import { outlookText } from "../../report/progress_line.ts";
import {
  counted,
  formatBytes,
  formatCount,
  formatDuration,
  formatRemoved,
  formatShare,
} from "../../report/quantities.ts";
import type { ReportedShare } from "../../report/report.ts";
import { looksBinary, safeLine, shownText } from "../../report/safe_text.ts";
import type { FileSet } from "../../source/file_set.ts";
import { paint, type StyledLine, wrap } from "./line.ts";
import type { Standing } from "./tally.ts";

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

const BARS = "▁▂▃▄▅▆▇█";
const CHART_COLUMNS = 60;
const WORKER_ROWS = 6;
/** Rows left for what was printed before the view, such as the signature. */
const SPARED_ROWS = 4;

/** The lines of the live view. They always fit the screen. */
export function renderFrame(standing: Standing, best: FileSet, screen: Screen): string[] {
  const width = screen.columns - 1;
  const head: StyledLine[] = [
    sizeLine(standing),
    [[sparkline(standing.sizes, Math.min(width, CHART_COLUMNS)), "cyan"]],
    activityLine(standing),
    ...standing.stage ? [unstyled(outlookText(standing))] : [],
    ...workerLines(standing.workers ?? [], width),
  ];
  const text = textLines(best, width, screen.rows - 2 - SPARED_ROWS - head.length);
  return fit([...head, ...text], screen);
}

export function renderWaitingFrame(seconds: number, screen: Screen): string[] {
  return fit([[["checking the failure  "], [formatDuration(seconds), "dim"]]], screen);
}

function fit(lines: StyledLine[], { columns, rows, colour }: Screen): string[] {
  return lines.slice(0, Math.max(1, rows - 2)).map((line) => paint(line, columns - 1, colour));
}

function sizeLine({ originalBytes, bytes, originalFiles, files }: Standing): StyledLine {
  const fileCount = originalFiles > 1 ? `, ${counted(originalFiles, "file")}` : "";
  return [
    [formatBytes(bytes) + (originalFiles > 1 ? ` in ${counted(files, "file")}` : ""), "bold"],
    [`  ${formatRemoved(originalBytes, bytes)} removed`, "green"],
    [`  from ${formatBytes(originalBytes)}${fileCount}`, "dim"],
  ];
}

function activityLine(
  { seconds, tests, testsPerSecond, jobs, pass, workers }: Standing,
): StyledLine {
  const rate = testsPerSecond >= 10
    ? formatCount(testsPerSecond)
    : testsPerSecond.toFixed(testsPerSecond >= 1 ? 1 : 2);
  return [
    [`${formatDuration(seconds)}  ${counted(tests, "test")}  ${rate}/s  `],
    [safeLine(pass ?? "starting"), "cyan"],
    // Workers come and go, so the count of jobs at the start says nothing then.
    [jobs && !workers?.length ? `  ${counted(jobs, "job")}` : "", "dim"],
  ];
}

/** Size against tests. The scale is logarithmic, or all but the first cuts would be flat. */
function sparkline(sizes: readonly number[], width: number): string {
  const heights = sizes.map((size) => Math.log(size + 1));
  const top = Math.max(...heights);
  const range = Math.max(top - Math.min(...heights), Math.LN2);
  const columns = Math.min(width, heights.length);
  return Array.from({ length: columns }, (_, column) => {
    const height = heights[Math.round(column * (heights.length - 1) / Math.max(columns - 1, 1))];
    return BARS[Math.round((BARS.length - 1) * (1 - (top - height) / range))];
  }).join("");
}

function workerLines(workers: readonly ReportedShare[], width: number): StyledLine[] {
  const sum = (some: readonly ReportedShare[]) => some.reduce((all, { tests }) => all + tests, 0);
  const total = sum(workers);
  const rest = workers.slice(WORKER_ROWS - 1);
  const shown = rest.length > 1
    ? [...workers.slice(0, WORKER_ROWS - 1), { name: `${rest.length} more`, tests: sum(rest) }]
    : workers;
  const barWidth = width < 50 ? 0 : 10;
  return shown.map(({ name, tests }) => {
    const filled = Math.round(barWidth * tests / total);
    return [
      [`${formatShare(tests, total).padStart(4)} `],
      ["━".repeat(filled), "cyan"],
      ["─".repeat(barWidth - filled), "dim"],
      [` ${safeLine(name)}`],
    ];
  });
}

/** All of the current text, or nothing while it does not fit. */
function textLines(files: FileSet, width: number, rows: number): StyledLine[] {
  if (width < 10 || files.length > rows) return [];
  if (files.some(({ bytes }) => bytes.length > 4 * width * rows)) return [];
  const lines = files.flatMap(({ path, bytes }): StyledLine[] => {
    const title = `── ${safeLine(path)} `.padEnd(Math.min(width, CHART_COLUMNS), "─");
    const text = looksBinary(bytes) ? `(${formatBytes(bytes.length)} of binary)` : shownText(bytes);
    const body = text.replace(/\n$/, "").replaceAll("\t", "  ").split("\n");
    return [[[title, "dim"]], ...body.flatMap((line) => wrap(line, width)).map(unstyled)];
  });
  return lines.length <= rows ? lines : [];
}

function unstyled(text: string): StyledLine {
  return [[text]];
}
