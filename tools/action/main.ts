// The step of action.yml: reduces, writes the job's summary, and packs the result for the upload.

import { existsSync } from "node:fs";
import { join } from "@std/path";
import { splitWords } from "../../src/app/startup/split_words.ts";
import { EXIT_CODES, reportFailure } from "../../src/cli/failure.ts";
import { main } from "../../src/cli/main.ts";
import { Refusal } from "../../src/model/refusal.ts";
import type { Report } from "../../src/report/report.ts";
import { run } from "../run.ts";

/** GitHub drops a larger summary whole. */
const MOST_SUMMARY_BYTES = 2 ** 20;
/** A line with none of these, and no `NAME=value` at its start, means the same without a shell. */
const NEEDS_SHELL = /[|&;<>()$`*?[{~#!\n]|^\w+=/;

function input(name: string): string {
  const value = Deno.env.get(`MBR_${name}`) ?? "";
  Deno.env.delete(`MBR_${name}`);
  return value.trim();
}

function append(variable: string, text: string): void {
  Deno.writeTextFileSync(Deno.env.get(variable)!, `${text}\n`, { append: true });
}

/** mbr can tell more of a command that it sees itself, such as which compiler it calls. */
function commandOf(line: string): string[] {
  if (!line) throw new Refusal("the action needs the input `command`");
  return NEEDS_SHELL.test(line.replaceAll("{}", ""))
    ? ["bash", "-e", "-c", line]
    : splitWords(line);
}

async function reduce(folder: string): Promise<number> {
  const [paths, options] = [input("PATHS"), input("OPTIONS")].map((line) => splitWords(line));
  const limits = ["--max-time", input("TIME"), "--output", folder];
  return await main([...limits, ...options, ...paths, "--", ...commandOf(input("COMMAND"))]);
}

function summaryOf(folder: string, exitCode: number): string {
  const path = join(folder, "report.md");
  if (!existsSync(path)) return `mbr ended with exit code ${exitCode}. The step's log says why.`;
  return Deno.statSync(path).size < MOST_SUMMARY_BYTES
    ? Deno.readTextFileSync(path)
    : "The report is too large for a summary. It is `report.md` in the artifact.";
}

/** An upload of the folder itself would follow its symbolic links, and lose its run bits. */
async function pack(top: string, folder: string): Promise<string> {
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => `mbr-out/${name}`)
    .filter((name) => name !== "mbr-out/state");
  await run(["tar", "czf", "mbr-out.tar.gz", ...names], { cwd: top });
  return join(top, "mbr-out.tar.gz");
}

const top = Deno.makeTempDirSync({ dir: Deno.env.get("RUNNER_TEMP"), prefix: "mbr-action-" });
const folder = join(top, "mbr-out");
// The log quotes the files and their output, where a line may look like a command to the runner.
const token = crypto.randomUUID();
console.log(`::stop-commands::${token}`);
const exitCode = await reduce(folder).catch(reportFailure);
console.log(`\n::${token}::`);

append("GITHUB_STEP_SUMMARY", summaryOf(folder, exitCode));
if (existsSync(join(folder, "report.json"))) {
  const { status }: Report = JSON.parse(Deno.readTextFileSync(join(folder, "report.json")));
  append("GITHUB_OUTPUT", `status=${status}\nfolder=${folder}`);
}
if (existsSync(join(folder, "reduced"))) {
  append("GITHUB_OUTPUT", `archive=${await pack(top, folder)}`);
}
Deno.exit(exitCode === EXIT_CODES["budget-exhausted"] ? 0 : exitCode);
