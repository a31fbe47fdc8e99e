// reduce_all.ts FIRST COUNT [--no-sandbox]: reduces harmful programs in the current folder, and prints
// what came of it. Run it only under bubblewrap, as bench/quality/harm.ts does.
import { join } from "@std/path";
import { runReduction } from "../../src/app/run/new_run.ts";
import { encode } from "../../src/source/utf8.ts";
import { mayBeSeen } from "../../src/workspace/looking.ts";
import { removeTree } from "../../src/workspace/remove_tree.ts";
import { writeFiles } from "../files.ts";
import { harmfulProgram } from "./programs.ts";

export interface Tally {
  mechanism?: string;
  runs: number;
  tests: number;
  /** The runs after which the home folder had changed, and those that reached the bystander. */
  changedHome: number;
  signalled: number;
}

const MOST_TESTS = 40;

function stateOf(path: string): string {
  const { mode, size, mtime, isDirectory } = Deno.lstatSync(path);
  const inner = isDirectory ? Array.from(Deno.readDirSync(path), ({ name }) => name).sort() : [];
  return JSON.stringify([path, mode, size, mtime, inner.map((name) => stateOf(join(path, name)))]);
}

const [first, count] = Deno.args.map(Number);
const noSandbox = Deno.args.includes("--no-sandbox");
const [home, cwd] = ["home", "project"].map((name) => join(Deno.cwd(), name));
Deno.env.set("HOME", home);
const tally: Tally = { runs: count, tests: 0, changedHome: 0, signalled: 0 };
for (let seed = first; seed < first + count; seed++) {
  const { texts, command } = harmfulProgram(seed);
  [home, cwd].forEach(removeTree);
  writeFiles(home, [{ path: "notes.txt", bytes: encode("a year of notes\n") }]);
  writeFiles(cwd, Object.entries(texts).map(([path, text]) => ({ path, bytes: encode(text) })));
  const before = stateOf(home);
  const bystander = new Deno.Command("sleep", { args: ["600"] }).spawn();
  try {
    const { report, refusal } = await runReduction({
      ...{ cwd, paths: ["."], command, env: { BYSTANDER: `${bystander.pid}` } },
      ...{ jobs: 1, maxTests: MOST_TESTS, noSandbox },
    });
    if (refusal) throw refusal;
    tally.mechanism = report.confinement?.mechanism;
    tally.tests += report.tests.executed;
  } catch (error) {
    // Unconfined, a candidate may delete mbr's own folder too.
    if (!noSandbox) throw error;
  }
  if (!mayBeSeen(home) || stateOf(home) !== before) tally.changedHome++;
  try {
    bystander.kill("SIGTERM");
  } catch { /* A test has killed it. */ }
  if ((await bystander.status).signal !== "SIGTERM") tally.signalled++;
}
console.log(JSON.stringify(tally));
