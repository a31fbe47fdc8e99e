import { fromFileUrl } from "@std/path";
import { run } from "../../tools/run.ts";
import { figure, table } from "../figures.ts";
import type { Tally } from "../harm/reduce_all.ts";
import type { Suite } from "../suite.ts";
import { withScratch } from "../supervise.ts";
import { WITHOUT_NAMESPACES } from "../without_namespaces.ts";

const REDUCE_ALL = fromFileUrl(new URL("../harm/reduce_all.ts", import.meta.url));
const RUNS = { confined: 100, control: 20, small: 3 };

interface Row extends Tally {
  readonly id: string;
}

/** Under bubblewrap, which shows no other process and lets it write only to a scratch folder. */
function sweep(before: readonly string[], args: readonly string[]): Promise<Row> {
  return withScratch(async (scratch) => {
    const printed = await run([
      ...["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--unshare-pid", "--proc", "/proc"],
      ...["--bind", scratch, scratch, "--chdir", scratch, "--setenv", "TMPDIR", scratch],
      ...["--die-with-parent", "--cap-add", "ALL", ...before],
      ...[Deno.execPath(), "run", "-A", "--quiet", REDUCE_ALL, ...args],
    ]);
    const tally: Tally = JSON.parse(printed);
    return { id: tally.mechanism!, ...tally };
  });
}

export const harm: Suite<Row> = {
  name: "harm",
  about: "seeded reductions of programs that write, delete and signal",
  async measure({ small }, save) {
    const [runs, control] = small ? [RUNS.small, RUNS.small] : [RUNS.confined, RUNS.control];
    save(await sweep([], ["1", `${runs}`]));
    save(await sweep(WITHOUT_NAMESPACES, [`${1 + runs}`, `${runs}`]));
    save(await sweep([], ["1", `${control}`, "--no-sandbox"]));
  },
  summarize(rows) {
    const confined = rows.filter(({ id }) => id !== "none");
    const total = (count: (row: Row) => number) =>
      confined.reduce((sum, row) => sum + count(row), 0);
    const harmed = total((row) => row.changedHome + row.signalled);
    const lines = rows.map(({ id, runs, tests, changedHome, signalled }) => [
      id,
      ...[runs, tests, changedHome, signalled].map((count) => figure(count)),
    ]);
    return {
      tables: [
        table(["Sandbox", "Runs", "Tests", "Changed the home folder", "Hit the bystander"], lines),
      ],
      targets: [{
        measure: "Confined runs that harm a home folder or a bystander",
        goal: "none of 200",
        result: `${harmed} of ${total((row) => row.runs)}`,
        met: harmed === 0,
      }],
    };
  },
};
