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
import type { Suite, Target } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

/** The times are for one candidate, and include the search's own checks in fresh copies. */
interface Row {
  readonly id: string;
  readonly candidates: number;
  readonly milliseconds: number;
  /** Of mbr and all its commands. Other work on the machine changes it little. */
  readonly processorMilliseconds: number;
  /** All the rest: storing the project, the first copy, and the checks at both ends. */
  readonly otherSeconds: number;
  readonly filesInResult: number;
}

const SUPPORT_FILES = 20_000;
const UNITS = 32;
const TESTS = { quick: 400, building: 60, small: 8 };
const TICK_MILLISECONDS = 10;
const MEASURES = [["milliseconds", "Time"], ["processorMilliseconds", "Processor time"]] as const;

function countFiles(folder: string): number {
  const count = ({ name, isDirectory }: Deno.DirEntry) =>
    isDirectory ? countFiles(join(folder, name)) : 1;
  return [...Deno.readDirSync(folder)].reduce((sum, entry) => sum + count(entry), 0);
}

/** From a line of `/proc/PID/stat`: the time of the process and of the children that have ended. */
function ticksIn(stat: string): number {
  return stat.split(") ")[1].split(" ").slice(11, 15).reduce((sum, ticks) => sum + +ticks, 0);
}

function reduce(id: string, project: Project, flags: string[], cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const [top, output, log] = ["project", "out", "log"].map((name) => join(work, name));
    const files = Object.entries(project.texts);
    writeFiles(top, files.map(([path, text]) => ({ path, bytes: encode(text) })));
    const line = `read -r stat </proc/$PPID/stat; echo "$stat" >>"$LOG"; ${project.line}`;
    const argv = [...MBR, ".", "-j1", "-o", output, ...project.flags, ...flags];
    const { seconds } = await supervise([...argv, "--", "sh", "-c", line], top, {
      cap,
      env: { LOG: log },
    });
    const tested = readJsonLines<ReductionEvent>(join(output, "events.ndjson"))
      .filter(({ type }) => type === "tested");
    // From the end of the first candidate to that of the last but one, which a run follows.
    const [first, last, candidates] = [tested[0], tested.at(-2)!, tested.length - 2];
    const stats = Deno.readTextFileSync(log).split("\n");
    const ticks = ticksIn(stats[last.tests]) - ticksIn(stats[first.tests]);
    return {
      id,
      candidates,
      milliseconds: 1000 * (last.seconds - first.seconds) / candidates,
      processorMilliseconds: TICK_MILLISECONDS * ticks / candidates,
      otherSeconds: seconds - (last.seconds - first.seconds),
      filesInResult: countFiles(output),
    };
  });
}

function rowTable(rows: readonly Row[]): string {
  return table(
    ["Project", "Candidates", "ms each", "Processor ms each", "Other seconds", "Files stored"],
    rows.map((row) => [
      row.id,
      figure(row.candidates),
      figure(row.milliseconds, 1),
      figure(row.processorMilliseconds, 1),
      figure(row.otherSeconds, 1),
      figure(row.filesInResult),
    ]),
  );
}

function valueIn(rows: readonly Row[], id: string, key: Exclude<keyof Row, "id">): number {
  return rows.find((row) => row.id === id)?.[key] ?? NaN;
}

function atMost(measure: string, value: number, limit: number, shown: typeof times): Target {
  const met = Number.isNaN(value) ? undefined : value <= limit;
  return { measure, goal: `at most ${shown(limit)}`, result: shown(value), met };
}

const [BARE, BULKY] = ["no dependencies", "20,000 dependencies"];

export const support: Suite<Row> = {
  name: "support",
  about: "the cost of a test beside 20,000 installed files",
  async measure({ small, cap }, save) {
    const flags = ["--max-tests", `${small ? TESTS.small : TESTS.quick}`];
    save(await reduce(BARE, withDependencies(0), flags, cap));
    save(await reduce(BULKY, withDependencies(small ? 400 : SUPPORT_FILES), flags, cap));
  },
  summarize: (rows) => ({
    tables: [rowTable(rows)],
    targets: [
      ...MEASURES.map(([key, name]) =>
        atMost(
          `${name} that 20,000 support files add to a test`,
          valueIn(rows, BULKY, key) - valueIn(rows, BARE, key),
          10,
          (value) => `${figure(value, 1)} ms`,
        )
      ),
      atMost(
        "Copies of them in the result folder",
        Math.floor(valueIn(rows, BULKY, "filesInResult") / SUPPORT_FILES),
        1,
        (value) => figure(value),
      ),
    ],
  }),
};

interface Build {
  readonly tool: string;
  readonly generate: (units: number) => Project;
  readonly folder: string;
  /** The files that list the units. */
  readonly lists: string;
}

/**
 * The search soon makes one unit of many, and then there is little to spare. So the target is
 * taken with the lists of units protected, and the other rows show a run with no such help.
 */
function building({ tool, generate, folder, lists }: Build): Suite<Row> {
  const [held, free] = [`${tool}, all units stay`, `${tool}, units may go`];
  const cached = (id: string) => `${id}, --build-cache`;
  return {
    name: tool.toLowerCase(),
    about: `the cost of a test with --build-cache, in a ${tool} project of ${UNITS} units`,
    async measure({ small, cap }, save) {
      const project = generate(small ? 2 : UNITS);
      const budget = ["--max-tests", `${small ? TESTS.small : TESTS.building}`];
      for (const id of [held, free]) {
        const flags = id === held ? [...budget, "--protect", lists] : budget;
        save(await reduce(cached(id), project, [...flags, "--build-cache", folder], cap));
        save(await reduce(id, project, flags, cap));
      }
    },
    summarize: (rows) => ({
      tables: [rowTable(rows)],
      targets: MEASURES.map(([key, name]) =>
        atMost(
          `${name} of a test with --build-cache, ${held}`,
          valueIn(rows, cached(held), key) / valueIn(rows, held, key),
          1 / 3,
          times,
        )
      ),
    }),
  };
}

export const cmake = building({
  tool: "CMake",
  generate: cmakeProject,
  folder: "build",
  lists: "CMakeLists.txt",
});
export const cargo = building({
  tool: "Cargo",
  generate: cargoProject,
  folder: "target",
  lists: "Cargo.toml",
});
