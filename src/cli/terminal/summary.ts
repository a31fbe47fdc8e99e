import type { Ending } from "../../app/run/ending.ts";
import { hasStalled } from "../../app/run/stall.ts";
import { abbreviated, describeCulprit } from "../../report/culprit.ts";
import { renderJson } from "../../report/json.ts";
import {
  counted,
  formatBytes,
  formatChange,
  formatDuration,
  formatRemoved,
} from "../../report/quantities.ts";
import { looksBinary, safeLine, shownText } from "../../report/safe_text.ts";
import { pasteable } from "../../report/pasteable.ts";
import { rateSentence } from "../../report/rate_text.ts";
import { reportFailure } from "../failure.ts";
import type { Arguments } from "../arguments/options.ts";
import { writeStdout } from "./stdout.ts";
import { writeStderr } from "./stream.ts";

const SHORT = { bytes: 4096, files: 10 };
const OPENINGS: Record<string, string> = {
  "completed": "reduced",
  "budget-exhausted": "the budget is used up; so far reduced",
  "cancelled": "stopped; so far reduced",
};

/** Says how a run ended, and where its result is. It gives the exit code of a refusal. */
export function printEnding(
  { report, files, env = {}, diff, refusal, abandoned, rescuedTo }: Ending,
  typedFolder: string,
  { json, quiet }: Arguments,
): number | undefined {
  const { status, original, final, tests, seconds, otherFailures, since, reducedCommand } = report;
  if (json) writeStdout(renderJson(report));
  else if (!refusal && diff) printFiles([{ path: "", bytes: diff }], false);
  else if (!refusal) printFiles(files, original.files > 1);
  const exitCode = refusal && reportFailure(refusal);
  if (abandoned || quiet && status === "completed") return exitCode;

  const folder = rescuedTo ?? typedFolder;
  const inFolder = (path: string) => `${folder.replace(/\/+$/, "")}/${path}`;
  const size = ({ bytes, files }: typeof final) =>
    formatBytes(bytes) + (original.files > 1 ? ` in ${counted(files, "file")}` : "");
  const gain = since
    ? `the change from ${formatChange(since.originalHunks, original.files)} ` +
      `to ${formatChange(since.finalHunks, final.files)}`
    : `${size(original)} to ${size(final)} (${formatRemoved(original.bytes, final.bytes)} removed)`;
  const isFutile = !refusal && hasStalled(tests.executed, original.bytes, final.bytes);
  const rate = rateSentence(report);
  const variables = Object.keys(env);
  const lines = [
    `${OPENINGS[status] ?? "so far reduced"} ${gain} ` +
    `in ${counted(tests.executed, "test")} and ${formatDuration(seconds)}`,
    since
      ? `  result: ${inFolder("reduction.diff")}, applied in ${inFolder("reduced/")}`
      : `  result: ${inFolder(`reduced/${files.length === 1 ? files[0].path : ""}`)}`,
    ...report.decoded && !refusal
      ? [
        `  decoded: ${inFolder(`decoded/${report.decoded.length === 1 ? report.decoded[0] : ""}`)}`,
      ]
      : [],
    ...since?.culprit
      ? [
        `  at fault: ${describeCulprit(since.culprit)}`,
        `  the diff applies to commit ${abbreviated(since.commit)}`,
      ]
      : [],
    ...rate ? [`  ${rate}`] : [],
    ...reducedCommand ? [`  command: ${pasteable(reducedCommand)}`] : [],
    ...reducedCommand && variables.length ? [`  with --env: ${variables.join(", ")}`] : [],
    ...refusal ? [] : [`  report: ${inFolder("report.md")}, ${inFolder("report.html")}`],
    ...otherFailures.map(({ path, signature }) => `  also found ${inFolder(path)}: ${signature}`),
    ...status === "completed" || status === "final-failed" || isFutile
      ? []
      : [`  continue with: mbr resume ${pasteable([folder])}`],
  ];
  writeStderr(lines.map((line) => `${safeLine(line)}\n`).join(""));
  return exitCode;
}

/** A pipe gets the very bytes of a single file; a terminal gets them as harmless text. */
function printFiles(files: Ending["files"], named: boolean): void {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (size > SHORT.bytes || files.length > SHORT.files) return;
  if (files.some(({ bytes }) => looksBinary(bytes))) return;
  for (const { path, bytes } of files) {
    if (named) writeStdout(`==> ${safeLine(path)} <==\n`);
    const terminal = Deno.stdout.isTerminal();
    writeStdout(terminal ? shownText(bytes) : bytes);
    if (bytes.length && bytes.at(-1) !== 10) (named || terminal ? writeStdout : writeStderr)("\n");
  }
}
