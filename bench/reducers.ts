import { existsSync } from "node:fs";
import { DELIMITER, fromFileUrl, join } from "@std/path";
import { shellJoin } from "../src/model/shell.ts";
import type { Case } from "./cases.ts";
import type { Options } from "./suite.ts";
import { MBR } from "./supervise.ts";

const NAMED_CANDIDATE = fromFileUrl(new URL("named_candidate.sh", import.meta.url));
const CRASH_IF_PASSES = fromFileUrl(new URL("crash_if_passes.sh", import.meta.url));

export interface Job {
  readonly test: string;
  readonly paths: readonly string[];
  readonly language?: string;
}

/** How to make a reducer work in place with an interestingness script. */
export interface Reducer {
  readonly name: string;
  readonly title: string;
  readonly program: readonly string[];
  /** One that knows no folders is started inside the folder, with the names of its files. */
  readonly knowsFolders: boolean;
  accepts(described: Case): boolean;
  args(job: Job): string[];
}

const isC = (language?: string) => language === "c" || language === "c++";

function isFlat({ folder, file }: Case): boolean {
  const input = join(folder, file);
  if (!existsSync(input) || Deno.statSync(input).isFile) return true;
  return Array.from(Deno.readDirSync(input)).every((entry) => entry.isFile);
}

function creduceArgs({ test, paths, language }: Job): string[] {
  const flags = ["--n", "1", "--tidy", "--skip-key-off", ...isC(language) ? [] : ["--not-c"]];
  return [...flags, test, ...paths];
}

export const mbr: Reducer = {
  name: "mbr",
  title: "mbr",
  program: MBR,
  knowsFolders: true,
  accepts: () => true,
  args: (
    { test, paths },
  ) => [...paths, "--in-place", "-q", "-j", "1", "--expect", "0", "--", test],
};

export const cvise: Reducer = {
  name: "cvise",
  title: "C-Vise",
  program: ["cvise"],
  knowsFolders: false,
  accepts: isFlat,
  args: creduceArgs,
};

export const creduce: Reducer = {
  name: "creduce",
  title: "C-Reduce",
  program: ["creduce"],
  knowsFolders: false,
  accepts: (described) => isC(described.language) && isFlat(described),
  args: creduceArgs,
};

export const llvmReduce: Reducer = {
  name: "llvm-reduce",
  title: "llvm-reduce",
  program: ["llvm-reduce"],
  knowsFolders: false,
  accepts: ({ language }) => language === "llvm",
  args: (
    { test, paths },
  ) => ["--in-place", `--test=${NAMED_CANDIDATE}`, `--test-arg=${test}`, ...paths],
};

export const aflTmin: Reducer = {
  name: "afl-tmin",
  title: "afl-tmin",
  // The test is a script, with none of AFL's instrumentation. Without this very size of map,
  // version 4.04 starts its fork server again, and aborts.
  program: ["env", "AFL_NO_FORKSRV=1", "AFL_SKIP_BIN_CHECK=1", "AFL_MAP_SIZE=4194304", "afl-tmin"],
  knowsFolders: false,
  accepts: ({ language }) => language === "binary",
  args: ({ test, paths: [path] }) => [
    ...["-i", path, "-o", path, "-t", "30000"],
    ...["--", CRASH_IF_PASSES, NAMED_CANDIDATE, test, "@@"],
  ],
};

export const wasmReduce: Reducer = {
  name: "wasm-reduce",
  title: "wasm-reduce",
  program: ["wasm-reduce"],
  knowsFolders: false,
  accepts: ({ file }) => file.endsWith(".wasm"),
  args: ({ test, paths: [path] }) => [
    ...[path, "--test", "test.wasm", "--working", "working.wasm", "--timeout", "30"],
    ...["--binaries", "/usr/bin", "--command", shellJoin([NAMED_CANDIDATE, test, "test.wasm"])],
  ],
};

/** Those that the corpus is measured with. */
export const REDUCERS: readonly Reducer[] = [
  mbr,
  creduce,
  cvise,
  {
    name: "shrinkray",
    title: "Shrink Ray",
    program: ["shrinkray"],
    knowsFolders: true,
    accepts: () => true,
    args: ({ test, paths }) => [
      ...["--ui=basic", "--parallelism", "1", "--formatter", "none", "--no-history"],
      ...["--timeout", "30", test, ...paths],
    ],
  },
];

/** Whether it is installed, and `--tools` does not leave it out. */
export function isChosen(reducer: Reducer, options: Options): boolean {
  const folders = Deno.env.get("PATH")!.split(DELIMITER);
  const installed = reducer === mbr || folders.some((at) => existsSync(join(at, reducer.name)));
  return installed && (options.tools?.includes(reducer.name) ?? true);
}

export async function versionOf({ program: [program, ...args] }: Reducer): Promise<string> {
  const { stdout } = await new Deno.Command(program, { args: [...args, "--version"] }).output();
  return new TextDecoder().decode(stdout).match(/\d+(\.\d+)+[a-z]?|(?<=version )\d+/)?.[0] ?? "";
}
