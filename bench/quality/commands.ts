import { existsSync } from "node:fs";
import { extname, join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { forEachCase, isInteresting, listCases, type ReadyCase, supportFiles } from "../cases.ts";
import { exceptions, overCases } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts, writeFiles } from "../files.ts";
import { type Sized, sizeTable } from "../sized.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

const COLLECTIONS = ["no-script", "projects", "causes"];

export interface Row extends Sized {
  readonly sourceFiles: number;
  readonly collection: string;
  /** What the case's own checker says of the result. */
  readonly sameBug: boolean;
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
    const command = ready.command!.map((word) => word === "{moonc}" ? env.MOONC : word);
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
      sameBug: report !== undefined && await isInteresting(ready, result),
      smallest: ready.small,
      size: nonWhitespaceBytes(sourcesOf(ready, result)),
      sourceFiles: sourcesOf(ready, result).length,
      calls: report?.tests.executed ?? 0,
      finished: exitCode === 0,
      result: shortTexts(result),
    };
  });
}

export const commands: Suite<Row> = {
  name: "commands",
  about: "whether `mbr PATH -- COMMAND`, given no rule, keeps the right bug and its cause",
  async measure(options, save) {
    for (const collection of COLLECTIONS) {
      await forEachCase(collection, options, async (ready) => {
        save(await reduceCommand(collection, ready, options.cap));
      });
    }
  },
  summarize(rows) {
    // The size of a result that has lost its bug means nothing.
    const sized = rows.filter(({ smallest, sameBug }) => smallest && sameBug);
    const lost = rows.filter(({ sameBug }) => !sameBug).map(({ id }) => ({
      case: id.replace(" ", "/"),
    }));
    return {
      tables: [sizeTable(Map.groupBy(sized, ({ collection }) => `\`${collection}\``))],
      targets: overCases(rows.length, COLLECTIONS.flatMap(listCases).length, [{
        measure: "Results that lose their bug or its cause",
        goal: "none",
        ...exceptions(lost),
      }]),
    };
  },
};
