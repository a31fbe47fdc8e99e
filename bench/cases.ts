import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { fromFileUrl, join } from "@std/path";
import { logsIn } from "../src/evaluator/logs_left.ts";
import { reportsPath, withReports } from "../src/evaluator/probe_reports.ts";
import { PROBE_VARIABLE } from "../src/model/hints.ts";
import { Refusal } from "../src/model/refusal.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { withMoonc } from "../tools/moonc/with_moonc.ts";
import { readFiles, writeFiles } from "./files.ts";
import type { Options } from "./suite.ts";
import { interruption, withScratch } from "./supervise.ts";

/** Derived inputs, npm tools and remembered verdicts. */
export const CACHE = join(Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "mbr/bench");
const TOOLS = join(CACHE, "tools");

const CASES = fromFileUrl(new URL("cases", import.meta.url));

/** The name of a folder under `cases/`. */
export type Collection = string;

export const COLLECTIONS: readonly Collection[] = [...Deno.readDirSync(CASES)]
  .filter(({ isDirectory }) => isDirectory).map(({ name }) => name).sort();

/** The word that chooses the unread cases of a collection. */
export const UNREAD = "unread";

/** A folder of a collection, as its `case.json` describes it. */
export interface Case {
  readonly name: string;
  readonly folder: string;
  /** The file or folder to reduce. */
  readonly file: string;
  readonly language?: string;
  readonly needs: {
    readonly apt: string[];
    readonly npm?: string[];
    readonly conda?: string[];
    readonly moonc?: boolean;
  };
  readonly sha256?: string;
  /** The failure was put there or chosen for the benchmark, and is no bug of a tool. */
  readonly planted?: boolean;
  /** Kept from tuning: it is run only when `UNREAD` is among the chosen cases. */
  readonly unread?: boolean;
  /** The non-whitespace bytes of the smallest reproducer known. */
  readonly small: number;
  /** The failing command and its support files, in a case without a script. */
  readonly command?: string[];
  readonly with?: string[];
  /** Options for mbr, where the case needs some. */
  readonly flags?: string[];
  /** For a fault in the case's own program: the edit that mends it, in a file of its folder. */
  readonly mend?: { readonly path: string; readonly from: string; readonly to: string };
  /** In a project: the extensions of its source files, and a shell line that installs what it needs. */
  readonly source?: string;
  readonly setup?: string;
}

export interface ReadyCase extends Case {
  readonly input: FileSet;
  /** The script that exits 0 beside files that show the bug. */
  readonly test: string;
  readonly env: Record<string, string>;
}

export function listCases(collection: Collection): Case[] {
  const root = join(CASES, collection);
  return [...Deno.readDirSync(root)].filter(({ isDirectory }) => isDirectory)
    .map(({ name }) => join(root, name)).sort()
    .map((folder) => ({ ...JSON.parse(Deno.readTextFileSync(join(folder, "case.json"))), folder }));
}

/** Runs a case's test on these files, in a fresh folder. The output calls that folder `.`. */
export function runTest(
  ready: ReadyCase,
  files: FileSet,
): Promise<{ interesting: boolean; output: string }> {
  return withScratch(async (cwd) => {
    const given = [...files, ...supportFiles(ready)];
    writeFiles(cwd, given);
    const env = { ...ready.env, [PROBE_VARIABLE]: reportsPath(cwd) };
    const run = await new Deno.Command(ready.test, { cwd, env, stdin: "null" }).output();
    if (run.signal === "SIGINT") interruption.abort();
    interruption.signal.throwIfAborted();
    const stderr = withReports({ bytes: run.stderr, truncated: false }, cwd, cwd).bytes;
    const output = [stderr, run.stdout].map((bytes) => new TextDecoder().decode(bytes)).join("");
    const said = output || run.success
      ? output
      : logsIn(cwd, new Set(given.map(({ path }) => path))).join("");
    return { interesting: run.success, output: said.replaceAll(cwd, ".") };
  });
}

export async function isInteresting(ready: ReadyCase, files: FileSet): Promise<boolean> {
  return (await runTest(ready, files)).interesting;
}

export function supportFiles(described: Case): FileSet {
  return (described.with ?? []).flatMap((name) => readFiles(described.folder, name));
}

/** Prepares each chosen case and hands it to `work`, `options.parallel` cases at a time. */
export async function forEachCase(
  collection: Collection,
  options: Pick<Options, "cases" | "parallel">,
  work: (ready: ReadyCase) => Promise<void>,
): Promise<void> {
  const all = listCases(collection);
  const named = (word: string) =>
    all.filter(({ name, unread }) => unread ? word === UNREAD : [name, collection].includes(word));
  const waiting = (options.cases ?? [collection]).flatMap(named);
  await installTools(waiting.flatMap(({ needs }) => needs.npm ?? []));
  for (const pinned of waiting.flatMap(({ needs }) => needs.conda ?? [])) {
    await installFromConda(pinned);
  }
  async function drain(): Promise<void> {
    for (let next; (next = waiting.shift());) {
      const described = next;
      const run = async (MOONC: string) =>
        await work(await prepare(described, { MOONC, CORPUS_TOOLS: TOOLS, LC_ALL: "C" }));
      await (described.needs.moonc ? withMoonc(run) : run(""));
    }
  }
  const lanes = await Promise.allSettled(Array.from({ length: options.parallel }, drain));
  for (const lane of lanes) if (lane.status === "rejected") throw lane.reason;
}

/** `zod@3.23.8` → `zod`, and the alias `old@npm:zod@1.0.0` → `old`. */
const packageName = (pinned: string): string => pinned.replace(/(?!^)@.*/, "");

async function installTools(packages: string[]): Promise<void> {
  const folderOf = (pinned: string) => join(TOOLS, "node_modules", packageName(pinned));
  if (packages.every((pinned) => existsSync(folderOf(pinned)))) return;
  const flags = ["--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", TOOLS];
  const args = ["install", ...flags, ...new Set(packages)];
  const { success } = await new Deno.Command("npm", { args, stderr: "inherit" }).output();
  if (!success) throw new Refusal(`npm could not install ${packages.join(", ")}`);
}

/** Installs `ruff=0.1.7` in `conda/ruff-0.1.7`. */
async function installFromConda(pinned: string): Promise<void> {
  const prefix = join(TOOLS, "conda", pinned.replace("=", "-"));
  if (existsSync(join(prefix, "bin"))) return;
  const args = ["create", "-qy", "-p", prefix, "-c", "conda-forge", pinned];
  const { success } = await new Deno.Command("micromamba", { args, stderr: "inherit" }).output();
  if (!success) throw new Refusal(`micromamba could not install ${pinned}`);
}

/** Loads a pinned npm package, which is installed on first use. */
// deno-lint-ignore no-explicit-any
export async function requireTool(pinned: string): Promise<any> {
  await installTools([pinned]);
  return createRequire(join(TOOLS, "index.js"))(packageName(pinned));
}

async function prepare(described: Case, env: Record<string, string>): Promise<ReadyCase> {
  const { name, folder, needs, sha256 } = described;
  const input = await inputOf(described, env);
  const test = join(folder, described.command ? "same-bug.sh" : "interesting.sh");
  const ready = { ...described, input, test, env };
  if (!input.length || !await isInteresting(ready, input)) {
    throw new Refusal(`${name} does not show its bug on this machine`, {
      hint: `it needs Debian 12's tools: apt-get install ${needs.apt.join(" ")}`,
    });
  }
  const digest = input.reduce((hash, { bytes }) => hash.update(bytes), createHash("sha256"));
  if (sha256 && sha256 !== digest.digest("hex")) {
    console.error(`warning: the input of ${name} differs from the one that was measured`);
  }
  return ready;
}

/** Other people's code is not stored here: `make-input.sh` derives it from pinned packages. */
function inputOf({ folder, file }: Case, env: Record<string, string>): Promise<FileSet> {
  const recipe = join(folder, "make-input.sh");
  if (!existsSync(recipe)) return Promise.resolve(readFiles(folder, file));
  return withScratch(async (cwd) => {
    const { success } = await new Deno.Command(recipe, { cwd, env, stderr: "inherit" }).output();
    return success ? readFiles(cwd, file) : [];
  });
}
