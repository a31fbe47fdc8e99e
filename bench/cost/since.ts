import { join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { encode } from "../../src/source/utf8.ts";
import { figure, median, table } from "../figures.ts";
import { writeFiles } from "../files.ts";
import { scatter } from "../haystack.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";
import { COMMIT, reduceRegression, type RegressionRow, REGRESSIONS } from "./regressions.ts";

interface Row {
  readonly id: string;
  readonly files: number;
  /** All runs of the command, with the checks at both ends. */
  readonly tests: number;
  readonly hunksLeft: number | undefined;
}

const HUNKS = Array.from({ length: 300 }, (_, at) => `setting_${at}`);
const FILES = [1, 30, 300];
const SEEDS = [1, 2, 3];
const MOST_TESTS = 40;

function writeSettings(top: string, files: number, value: string): void {
  const parts = Map.groupBy(HUNKS, (_, at) => Math.floor(at * files / HUNKS.length));
  writeFiles(
    top,
    Array.from(parts, ([part, names]) => ({
      path: `part${part}.conf`,
      bytes: encode(names.map((name) => `${name} = ${value}\n# about ${name}\n`).join("")),
    })),
  );
}

function reduceChange(files: number, seed: number, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const [top, output] = [join(work, "project"), join(work, "out")];
    writeSettings(top, files, "off");
    await supervise(["sh", "-c", COMMIT], top, { cap });
    writeSettings(top, files, "on");
    const both = scatter(HUNKS, 2, seed).map((name) => `grep -qx '${name} = on' *.conf`);
    const command = ["sh", "-c", `if ${both.join(" && ")}; then echo 'error: clash'; exit 1; fi`];
    const flags = ["--since", "HEAD", "-j1", "-o", output];
    await supervise([...MBR, ".", ...flags, "--", ...command], top, { cap });
    const report: Report = JSON.parse(Deno.readTextFileSync(join(output, "report.json")));
    const { tests, since } = report;
    return { id: `${files}/${seed}`, files, tests: tests.executed, hunksLeft: since?.finalHunks };
  });
}

export const since: Suite<Row | RegressionRow> = {
  name: "since",
  about: "the tests that --since takes to find two needed hunks among 300, and real regressions",
  async measure({ small, cap }, save) {
    for (const files of small ? [1] : FILES) {
      for (const seed of small ? [1] : SEEDS) save(await reduceChange(files, seed, cap));
    }
    for (const regression of small ? [] : REGRESSIONS) {
      for (const isGuarded of [false, true]) {
        save(await reduceRegression(regression, isGuarded, cap));
      }
    }
  },
  summarize(all) {
    const rows = all.filter((row) => "files" in row);
    const real = all.filter((row) => "holdsCause" in row);
    const found = real.filter(({ holdsCause, tests }) => holdsCause && tests <= MOST_TESTS);
    const yesNo = (isSo: boolean) => isSo ? "yes" : "no";
    const regressions = table(
      [
        "Regression",
        "Hunks",
        "Hunks left",
        "Tests",
        "Holds a fixed line",
        "Passes the other check",
      ],
      real.map(({ id, hunks, hunksLeft, tests, holdsCause, keepsSound }) => [
        id,
        ...[hunks, hunksLeft, tests].map((count) => figure(count)),
        ...[holdsCause, keepsSound].map(yesNo),
      ]),
    );
    const lines = Array.from(Map.groupBy(rows, ({ files }) => files), ([files, own]) => {
      const tests = own.map((row) => row.tests);
      const left = Math.max(...own.map(({ hunksLeft }) => hunksLeft ?? HUNKS.length));
      return [files, median(tests), Math.max(...tests), left].map((count) => figure(count));
    });
    return {
      tables: [
        table(["Files", "Median tests", "Most tests", "Most hunks left"], lines),
        ...real.length ? [regressions] : [],
      ],
      targets: [{
        measure: `Real regressions that \`--since\` traces to a fixed line in ${MOST_TESTS} tests`,
        goal: `all ${REGRESSIONS.length}, guarded and not`,
        result: `${found.length} of ${real.length}`,
        met: real.length < 2 * REGRESSIONS.length ? undefined : found.length === real.length,
      }],
    };
  },
};
