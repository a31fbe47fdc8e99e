import { join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { crashingProject, SMALLEST_CRASH } from "../crashing_project.ts";
import { callsOf, figure, table, times } from "../figures.ts";
import { nonWhitespaceBytes, readFiles, shortTexts, writeFiles } from "../files.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

interface Row {
  readonly id: string;
  readonly files: number;
  readonly size: number;
  readonly calls: number;
  readonly seconds: number;
  readonly finished: boolean;
  readonly result?: Record<string, string>;
}

const STAGES = 50;
const BUILD = ["ninja", "-C", "build"];
const ROUTES = { "--standalone": ["--standalone"], "through the build": [] };

function reduceProject(id: string, flags: string[], stages: number, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const [top, output] = [join(work, "project"), join(work, "out")];
    writeFiles(top, crashingProject(stages));
    await supervise(["cmake", "-B", "build", "-G", "Ninja"], top, { cap });
    // The user has seen the build fail.
    await supervise(BUILD, top, { cap });
    const options = [...flags, "-j1", "--max-time", `${cap}s`, "-o", output];
    const { seconds } = await supervise([...MBR, ".", ...options, "--", ...BUILD], top, {
      cap: 2 * cap,
    });
    const report: Report = JSON.parse(Deno.readTextFileSync(join(output, "report.json")));
    const files = readFiles(output, "reduced");
    return {
      id,
      files: files.length,
      size: nonWhitespaceBytes(files),
      calls: report.tests.executed,
      seconds,
      finished: report.status === "completed",
      result: shortTexts(files),
    };
  });
}

export const standalone: Suite<Row> = {
  name: "standalone",
  about: "a crash of GCC in a CMake project of 104 files, with --standalone and without",
  async measure({ small, cap }, save) {
    for (const [id, flags] of Object.entries(ROUTES)) {
      save(await reduceProject(id, flags, small ? 1 : STAGES, cap));
    }
  },
  summarize(rows) {
    const [alone, built] = Object.keys(ROUTES).map((route) => rows.find(({ id }) => id === route));
    const ratio = alone && alone.size / SMALLEST_CRASH.replaceAll(" ", "").length;
    const share = alone && built && alone.seconds / built.seconds;
    return {
      tables: [table(
        ["Route", "Files left", "Size", "Calls", "Seconds"],
        rows.map(({ id, files, size, calls, finished, seconds }) => [
          id,
          figure(files),
          figure(size),
          callsOf(calls, finished),
          figure(seconds),
        ]),
      )],
      targets: [{
        measure: "size against the smallest known",
        goal: "at most 1.50×",
        result: ratio ? times(ratio) : "not measured",
        met: ratio ? ratio <= 1.5 : undefined,
      }, {
        measure: "time against the run through the build",
        goal: "under 0.20×",
        result: share ? `${built.finished ? "" : "under "}${times(share)}` : "not measured",
        met: share ? share < 0.2 : undefined,
      }],
    };
  },
};
