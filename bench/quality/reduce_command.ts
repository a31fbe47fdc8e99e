import { existsSync } from "node:fs";
import { extname, join } from "@std/path";
import { Refusal } from "../../src/model/refusal.ts";
import type { Report } from "../../src/report/report.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { isInteresting, type ReadyCase, supportFiles } from "../cases.ts";
import { nonWhitespaceBytes, shortTexts, writeFiles } from "../files.ts";
import type { Sized } from "../sized.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

export interface Row extends Sized {
  readonly sourceFiles: number;
  readonly collection: string;
  /** What the case's own checker says of the result. */
  readonly sameBug: boolean;
  readonly keptCause?: boolean;
  /** The size of the input, if the result is also judged by mending its fault. */
  readonly original?: number;
  readonly result?: Record<string, string>;
}

/** In a project only the source files count. */
function sourcesOf({ source }: ReadyCase, files: FileSet): FileSet {
  const counts = (path: string) => source?.split(" ").includes(extname(path).slice(1)) ?? true;
  return files.filter(({ path }) => counts(path));
}

/** Runs `mbr FILE -- COMMAND`, or `mbr . -- COMMAND` inside a folder. */
export function reduceCommand(collection: string, ready: ReadyCase, cap: number): Promise<Row> {
  return withScratch(async (scratch) => {
    const { name, file, input, env, flags = [] } = ready;
    const [work, output] = [join(scratch, "work"), join(scratch, "out")];
    writeFiles(work, [...input, ...supportFiles(ready)]);
    const isProject = collection !== "no-script";
    const run = (argv: string[], showErrors = false) =>
      supervise(argv, join(work, isProject ? file : ""), { cap, env, showErrors });
    const command = commandOf(ready);
    if (ready.mend && !await passesOnceMended(ready, input, cap)) {
      throw new Refusal(`${name} does not pass once its fault is mended`);
    }
    if (collection === "projects" || ready.setup) {
      // A working checkout has a repository, its dependencies and the products of a run.
      await run(["sh", "-c", `git init -q && ${ready.setup ?? "true"}`]);
      await run(command);
    }
    const support = ready.with?.flatMap((path) => ["--with", path]) ?? [];
    const options = [...support, ...flags, "-q", "-j", "1", "-o", output];
    const { exitCode } = await run(
      [...MBR, isProject ? "." : file, ...options, "--", ...command],
      true,
    );

    const report: Report | undefined = await Deno.readTextFile(join(output, "report.json"))
      .then(JSON.parse, () => undefined);
    const result = !report ? input : input.flatMap(({ path }) => {
      const place = join(output, "reduced", isProject ? path.slice(file.length) : path);
      return existsSync(place) ? [{ path, bytes: Deno.readFileSync(place) }] : [];
    });
    return {
      id: `${collection} ${name}`,
      case: name,
      collection,
      sameBug: report !== undefined && await isInteresting(ready, result) &&
        (!ready.mend || await passesOnceMended(ready, result, cap)),
      keptCause: report?.signature.includes(" --keep-cause"),
      original: ready.mend && nonWhitespaceBytes(sourcesOf(ready, input)),
      smallest: ready.small,
      size: nonWhitespaceBytes(sourcesOf(ready, result)),
      sourceFiles: sourcesOf(ready, result).length,
      calls: report?.tests.executed ?? 0,
      finished: exitCode === 0,
      result: shortTexts(result),
    };
  });
}

function commandOf({ command, env }: ReadyCase): string[] {
  return command!.map((word) => word === "{moonc}" ? env.MOONC : word);
}

/** Whether some files still have the case's fault, and the command succeeds once that is mended. */
export function passesOnceMended(ready: ReadyCase, files: FileSet, cap: number): Promise<boolean> {
  const { file, mend, env, setup = "true" } = ready;
  return withScratch(async (scratch) => {
    writeFiles(scratch, [...files, ...supportFiles(ready)]);
    const place = join(scratch, file, mend!.path);
    const text = existsSync(place) ? Deno.readTextFileSync(place) : "";
    if (!text.includes(mend!.from)) return false;
    Deno.writeTextFileSync(place, text.replace(mend!.from, () => mend!.to));
    const run = (argv: string[]) => supervise(argv, join(scratch, file), { cap, env });
    await run(["sh", "-c", setup]);
    return (await run(commandOf(ready))).exitCode === 0;
  });
}
