import { join } from "@std/path";
import type { ReductionEvent } from "../../src/model/event.ts";
import { encode } from "../../src/source/utf8.ts";
import { figure, table, times } from "../figures.ts";
import { writeFiles } from "../files.ts";
import {
  cargoProject,
  cmakeProject,
  type Project,
  withDependencies,
} from "../generated_projects.ts";
import { readJsonLines } from "../results.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

interface Row {
  readonly id: string;
  readonly candidates: number;
  /** For one candidate. It includes the search's own checks in fresh copies. */
  readonly milliseconds: number;
}

const SUPPORT_FILES = 20_000;
const UNITS = 32;
const TESTS = { quick: 400, building: 60, small: 10 };
const [BARE, BULKY] = ["no dependencies", "20,000 dependencies"];

/** The search soon makes one unit of many, and then there is little to spare, so their lists stay. */
const BUILDS = [
  { tool: "CMake", generate: cmakeProject, lists: "CMakeLists.txt" },
  { tool: "Cargo", generate: cargoProject, lists: "Cargo.toml" },
];

function reduce(id: string, project: Project, flags: string[], cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const [top, output] = ["project", "out"].map((name) => join(work, name));
    const files = Object.entries(project.texts);
    writeFiles(top, files.map(([path, text]) => ({ path, bytes: encode(text) })));
    const command = ["sh", "-c", project.line];
    // As a user has, who has seen the failure.
    await supervise(command, top, { cap });
    const argv = [...MBR, ".", "-j1", "-o", output, ...project.flags, ...flags];
    await supervise([...argv, "--", ...command], top, { cap });
    const tested = readJsonLines<ReductionEvent>(join(output, "events.ndjson"))
      .filter(({ type }) => type === "tested");
    const candidates = tested.length - 1;
    const seconds = tested[candidates].seconds - tested[0].seconds;
    return { id, candidates, milliseconds: 1000 * seconds / candidates };
  });
}

export const copies: Suite<Row> = {
  name: "copies",
  about: `a test beside 20,000 installed files, and in CMake and Cargo projects of ${UNITS} units`,
  async measure({ small, cap }, save) {
    const budget = (tests: number) => ["--max-tests", `${small ? TESTS.small : tests}`];
    for (const [id, files] of [[BARE, 0], [BULKY, small ? 400 : SUPPORT_FILES]] as const) {
      save(await reduce(id, withDependencies(files), budget(TESTS.quick), cap));
    }
    for (const { tool, generate, lists } of BUILDS) {
      const [project, flags] = [generate(small ? 2 : UNITS), [
        "--protect",
        lists,
        ...budget(TESTS.building),
      ]];
      save(await reduce(tool, project, flags, cap));
      save(await reduce(`${tool}, cold`, project, [...flags, "--no-sandbox"], cap));
    }
  },
  summarize(rows) {
    const of = (id: string) => rows.find((row) => row.id === id)?.milliseconds ?? NaN;
    const lines = rows.map((row) => [row.id, figure(row.candidates), figure(row.milliseconds, 1)]);
    const added = of(BULKY) - of(BARE);
    return {
      tables: [table(["Project", "Candidates", "Milliseconds each"], lines)],
      targets: [
        {
          measure: "Time that 20,000 support files add to a test",
          goal: "at most 10 ms",
          result: `${figure(added, 1)} ms`,
          met: added <= 10,
        },
        ...BUILDS.map(({ tool }) => {
          const ratio = of(tool) / of(`${tool}, cold`);
          const measure = `Time of a ${tool} test with no flag, against a cold build`;
          return {
            measure,
            goal: `at most ${times(1 / 3)}`,
            result: times(ratio),
            met: ratio <= 1 / 3,
          };
        }),
      ],
    };
  },
};
