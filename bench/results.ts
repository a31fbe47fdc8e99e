import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fromFileUrl } from "@std/path";
import { ROOT } from "../tools/run.ts";

export const RESULTS = fromFileUrl(new URL("results", import.meta.url));

/** The commit that a checkout is at. */
export function commitOf(checkout: string): string {
  return execFileSync("git", ["-C", checkout, "rev-parse", "--short=7", "HEAD"]).toString().trim();
}

export function readJsonLines<Row>(path: string): Row[] {
  if (!existsSync(path)) return [];
  return Deno.readTextFileSync(path).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** The latest row of each id, in the order of ids. */
export function loadRows<Row extends { id: string }>(folder: string, suite: string): Row[] {
  const rows = readJsonLines<Row>(`${folder}/${suite}.jsonl`);
  return [...new Map(rows.map((row) => [row.id, row])).values()]
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
}

/** Read once: the code that is loaded stays the same if the checkout moves on. */
let commit: string | undefined;

/** Each row notes the load and the commit. Appending lets runs go on side by side. */
export function saveRow(folder: string, suite: string, row: { id: string }): void {
  const load = Number(Deno.loadavg()[0].toFixed(1));
  const line = JSON.stringify({ ...row, load, commit: commit ??= commitOf(ROOT) });
  Deno.writeTextFileSync(`${folder}/${suite}.jsonl`, `${line}\n`, { append: true });
}

export function dropReplacedRows(folder: string, suite: string): void {
  const lines = loadRows(folder, suite).map((row) => `${JSON.stringify(row)}\n`);
  if (lines.length) Deno.writeTextFileSync(`${folder}/${suite}.jsonl`, lines.join(""));
}
