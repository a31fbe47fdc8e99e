import { join, resolve } from "@std/path";
import type { TriageReport } from "../../src/report/triage/report.ts";
import { figure, table, times } from "../figures.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";
import { build, FUZZERS, generate, type Parser, SEEDS } from "../triage/findings.ts";

const CAP_SECONDS = 1800;
const COUNTS = [1000, 10_000];
const CALLS_A_BUG = 150;
const FLAT_MEMORY = 1.25;

interface Row {
  readonly id: string;
  readonly inputs: number;
  /** The planted bugs that the inputs or the results show. */
  readonly bugs: number;
  readonly results: number;
  /** Those of the bugs that a result shows. */
  readonly reproduced: number;
  readonly calls: number;
  readonly largestResult: number;
  readonly peakMegabytes: number;
}

/** `find` leaves inputs in `found`, and gives the command. */
function measure(
  id: string,
  parser: Parser,
  find: (work: string, checked: string) => Promise<string[]> | string[],
): Promise<Row> {
  return withScratch(async (work) => {
    const flags = ["-DMAIN", "-DCHECKS", ...id.endsWith("AFL++") ? ["-DUNSANITIZED"] : []];
    const checked = await build(parser, join(work, "checked"), "cc", ...flags);
    const command = await find(work, checked);
    const { peakMegabytes } = await supervise(
      [...MBR, "triage", "found", "-j1", "-o", "out", "--", ...command],
      work,
      { cap: CAP_SECONDS },
    );
    const read = (name: string) => Deno.readTextFileSync(join(work, "out", name));
    const { inputs, bugs, tests }: TriageReport = JSON.parse(read("report.json"));
    // The build with checks names the planted bug of an input, whatever mbr made of it.
    const planted = (paths: readonly string[]) =>
      new Set(paths.flatMap((path) => {
        const { stderr } = new Deno.Command(checked, { args: [resolve(work, path)] }).outputSync();
        return /\.c:\d+/.exec(new TextDecoder().decode(stderr))?.[0] ?? [];
      }));
    const results = bugs.flatMap(({ reproducer }) => reproducer ?? []);
    const shown = planted(results.map(({ path }) => join("out", path)));
    const failing = read("inputs.ndjson").trim().split("\n").map((line) => JSON.parse(line))
      .filter(({ apart }) => apart !== "pass").slice(0, COUNTS[0]).map(({ path }) => path);
    return {
      id,
      inputs,
      bugs: new Set([...shown, ...planted(failing)]).size,
      results: bugs.length,
      reproduced: shown.size,
      calls: tests,
      largestResult: Math.max(...results.map(({ bytes }) => bytes)),
      peakMegabytes,
    };
  });
}

function isExact({ bugs, results, reproduced }: Row): boolean {
  return bugs === results && bugs === reproduced;
}

function callsABug({ calls, inputs, results }: Row): number {
  return (calls - inputs) / results;
}

export const triage: Suite<Row> = {
  name: "triage",
  about: "results, calls and memory of mbr triage, on generated inputs and on fuzzers' findings",
  async measure({ small, cases }, save) {
    const isChosen = (id: string) => cases?.some((word) => id.includes(word)) ?? true;
    for (const count of small ? [20] : COUNTS) {
      const id = `settings, ${figure(count)} generated`;
      if (!isChosen(id)) continue;
      save(
        await measure(id, "settings", (work, checked) => {
          generate(join(work, "found"), count);
          return [checked, "{}"];
        }),
      );
    }
    for (const parser of small ? [] : Object.keys(SEEDS) as Parser[]) {
      for (const [fuzzer, fuzz] of Object.entries(FUZZERS)) {
        const id = `${parser}, ${fuzzer}`;
        if (isChosen(id)) save(await measure(id, parser, (work) => fuzz(parser, work)));
      }
    }
  },
  summarize(rows) {
    const [few, many] = COUNTS.map((count) =>
      rows.find(({ id, inputs }) => id.endsWith("generated") && inputs === count)
    );
    const growth = few && many && many.peakMegabytes / few.peakMegabytes;
    return {
      tables: [table(
        [
          "Findings",
          "Inputs",
          "Bugs",
          "Results",
          "Bugs reproduced",
          "Calls a bug",
          "Largest result",
          "Peak MB",
        ],
        rows.map((row) => [
          row.id,
          ...[
            row.inputs,
            row.bugs,
            row.results,
            row.reproduced,
            callsABug(row),
            row.largestResult,
            row.peakMegabytes,
          ]
            .map((value) => figure(value)),
        ]),
      )],
      targets: [{
        measure: "Triage of 1,000 inputs with five bugs",
        goal: `five results, in one run of each and ${CALLS_A_BUG} calls a bug`,
        result: few ? `${few.results} results, ${figure(callsABug(few))} calls a bug` : "",
        met: few && isExact(few) && few.bugs === 5 && callsABug(few) <= CALLS_A_BUG,
      }, {
        measure: "Peak memory of a triage of 10,000 inputs, against 1,000",
        goal: `at most ${times(FLAT_MEMORY)}`,
        result: times(growth ?? NaN),
        met: growth === undefined ? undefined : growth <= FLAT_MEMORY,
      }],
    };
  },
};
