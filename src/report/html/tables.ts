import type { PassStatistics } from "../../model/pass_statistics.ts";
import { type Markup, markup } from "./markup.ts";
import { formatBytes, formatCount, formatShare } from "../quantities.ts";
import type { OtherFailure, ReportedShare } from "../report.ts";

export function passTable(passes: readonly PassStatistics[]): Markup | false {
  const used = passes.filter(({ tests, accepted }) => tests || accepted)
    .sort((a, b) => b.bytesRemoved - a.bytesRemoved || b.tests - a.tests);
  const mostBytes = Math.max(...used.map((pass) => pass.bytesRemoved));
  const mostTests = Math.max(...used.map((pass) => pass.tests));
  return table(
    markup`<th>Pass</th><th colspan="2">Removed</th><th colspan="2">Tests</th><th class="number">Accepted</th>`,
    used.map(({ name, tests, accepted, bytesRemoved }) => [
      markup`<td class="name"><code>${name}</code></td>`,
      numberCell(formatBytes(bytesRemoved)),
      barCell(bytesRemoved, mostBytes, "gain"),
      numberCell(formatCount(tests)),
      barCell(tests, mostTests, "cost"),
      numberCell(formatCount(accepted)),
    ]),
  );
}

export function workerTable(workers: readonly ReportedShare[]): Markup | false {
  const total = workers.reduce((sum, { tests }) => sum + tests, 0);
  return table(
    markup`<th>Worker</th><th colspan="2">Tests</th><th class="number">Share</th>`,
    workers.map(({ name, tests }) => [
      markup`<td><code>${name}</code></td>`,
      numberCell(formatCount(tests)),
      barCell(tests, total, "gain"),
      numberCell(formatShare(tests, total)),
    ]),
  );
}

export function otherFailureTable(failures: readonly OtherFailure[]): Markup | false {
  return table(
    markup`<th>Signature</th><th>Input</th><th class="number">Size</th>`,
    failures.map(({ signature, path, bytes }) => [
      markup`<td><code>${signature}</code></td><td class="name"><code>${path}</code></td>`,
      numberCell(formatBytes(bytes)),
    ]),
  );
}

export function table(head: Markup, rows: readonly Markup[][]): Markup | false {
  return rows.length > 0 &&
    markup`<div class="card scrolls"><table><thead><tr>${head}</tr></thead><tbody>\n${
      rows.map((cells) => markup`<tr>${cells}</tr>\n`)
    }</tbody></table></div>`;
}

export function numberCell(text: string): Markup {
  return markup`<td class="number">${text}</td>`;
}

function barCell(value: number, most: number, kind: "gain" | "cost"): Markup {
  return markup`<td class="bar">${
    value > 0 && markup`<i class="${kind}" style="width:${(100 * value / most).toFixed(1)}%"></i>`
  }</td>`;
}
