import { join } from "@std/path";
import { bundle } from "../../tools/bundle.ts";
import { run } from "../../tools/run.ts";
import { figure, median, table } from "../figures.ts";
import type { Suite } from "../suite.ts";
import { withScratch } from "../supervise.ts";

interface Row {
  readonly id: string;
  /** Median milliseconds. */
  readonly empty: number;
  readonly version: number;
}

async function milliseconds(cwd: string, script: string): Promise<number> {
  const start = performance.now();
  await run([Deno.execPath(), "run", "-A", script, "--version"], { cwd });
  return performance.now() - start;
}

export const startup: Suite<Row> = {
  name: "startup",
  about: "`mbr --version` from the bundle against an empty script",
  measure: ({ small }, save) =>
    withScratch(async (scratch) => {
      const mbr = await bundle(join(scratch, "bundle"));
      await Deno.writeTextFile(join(scratch, "empty.js"), "");
      const [empty, version]: number[][] = [[], []];
      // Taking turns spreads any change of load over both.
      for (let turn = 0; turn < (small ? 5 : 51); turn++) {
        empty.push(await milliseconds(scratch, "empty.js"));
        version.push(await milliseconds(scratch, mbr));
      }
      save({ id: "startup", empty: median(empty), version: median(version) });
    }),
  summarize: ([{ empty, version }]) => ({
    tables: [table(["Script", "Median milliseconds"], [
      ["empty", figure(empty, 1)],
      ["`mbr --version`", figure(version, 1)],
    ])],
    targets: [{
      measure: "`mbr --version` against an empty script",
      goal: "within 20 ms",
      result: `${figure(version - empty, 1)} ms more`,
      met: version - empty <= 20,
    }],
  }),
};
