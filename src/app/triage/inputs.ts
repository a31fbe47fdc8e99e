import { basename, join, resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { cannotRead } from "../../workspace/file_errors.ts";
import { LIMITS } from "../../workspace/listing/manifest.ts";
import { isResultFolder } from "../../workspace/listing/own_output.ts";
import { infoOf, realPathOf } from "../../workspace/looking.ts";
import { rawNamesIn, readByRawName } from "./raw_names.ts";

/** A file that may show a bug. */
export interface Input {
  /** As the user would type it. */
  readonly path: string;
  /** Whether its name is not UTF-8, and so is spelled with octal escapes. */
  readonly isRaw?: boolean;
  /** It turned up in a reduction. */
  readonly isFound?: boolean;
}

/** What libFuzzer writes, after any `-artifact_prefix`. */
const ARTIFACT = /(?:crash|leak|oom|timeout|slow-unit)-[\da-f]{40}$/;
const AFL_FINDINGS = /^(?:crashes|hangs)(?:\.|$)/;
const CORPUS = /^(?:corpus|queue|seeds)$/i;
const NO_INPUT = /^\.|^readme(?:\.\w+)?$|^fuzz-\d+\.log$/i;
const HANG = /(?:^|[\\/])hangs(?:\.[^\\/]*)?[\\/][^\\/]*$|(?:timeout|slow-unit)-[\da-f]{40}$/;
const EXTENSION = /\.[a-z][a-z\d+]{0,9}$/i;

export interface Places {
  readonly paths: readonly string[];
  readonly cwd?: string;
  /** Absolute paths to pass over. */
  readonly besides: readonly string[];
}

/** The findings in these files and folders, without a fuzzer's queue, state, logs and notes. */
export function* listInputs({ paths, cwd = ".", besides }: Places): Generator<Input> {
  const passedOver = new Set(besides.map(realPathOf));
  function* below(typed: string, real: string): Generator<Input> {
    const entries = [...Deno.readDirSync(real)];
    const names = entries.map(({ name }) => name);
    if (isResultFolder(real, names)) return;
    const isAfl = names.includes("fuzzer_stats") ||
      names.includes("queue") && names.includes("crashes");
    const hasArtifacts = names.some((name) => ARTIFACT.test(name));
    const rawNames = rawNamesIn(real);
    for (const name of rawNames) yield { path: join(typed, name), isRaw: true };
    for (const { name, isDirectory, isFile } of entries) {
      const [path, source] = [join(typed, name), join(real, name)];
      if (NO_INPUT.test(name) || passedOver.has(source)) continue;
      if (isAfl && !AFL_FINDINGS.test(name)) continue;
      if (rawNames.length > 0 && name.includes("\ufffd") && !infoOf(source)) continue;
      if (isDirectory && infoOf(source)) {
        if (!(hasArtifacts && CORPUS.test(name))) yield* below(path, source);
      } else if (isFile || (infoOf(source)?.isFile ?? true)) yield { path };
    }
  }
  for (const typed of paths) {
    try {
      const real = Deno.realPathSync(resolve(cwd, typed));
      if (Deno.statSync(real).isDirectory) yield* below(typed, real);
      else yield { path: typed };
    } catch (error) {
      throw cannotRead(typed, error);
    }
  }
}

/** Whether the fuzzer filed it as a hang. */
export function isFiledAsHang({ path }: Input): boolean {
  return HANG.test(path);
}

/** Its name in the copy. A fuzzer's own names trouble shells and Windows, and say nothing. */
export function nameInCopy({ path }: Input): string {
  return `input${EXTENSION.exec(basename(path))?.[0] ?? ""}`;
}

/** The input under its name in the copy. It throws a Refusal that says why it cannot be read. */
export function readInput(input: Input, cwd = "."): SourceFile {
  const source = resolve(cwd, input.path);
  try {
    const info = input.isRaw ? undefined : Deno.statSync(source);
    if (info && !(info.isFile && info.size <= LIMITS.fileBytes)) {
      throw new Refusal(`${input.path} is no regular file of at most 256 MiB`);
    }
    const bytes = input.isRaw ? readByRawName(source) : Deno.readFileSync(source);
    return { path: nameInCopy(input), bytes };
  } catch (error) {
    throw cannotRead(input.path, error);
  }
}
