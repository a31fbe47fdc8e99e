import { join } from "@std/path";
import { FunctionSearch } from "../src/app/api/function_search.ts";
import { checkedSearch } from "../src/app/run/checked_search.ts";
import { Meter } from "../src/app/run/meter.ts";
import { Refusal } from "../src/model/refusal.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { writeFiles } from "./files.ts";
import { eventsIn } from "./resumption.ts";
import { MBR, supervise, withScratch } from "./supervise.ts";
import { numberedLines, scatter, textFile } from "./haystack.ts";

const LINES = 120;
const NEEDED = 3;
const HELPERS = 10;
const ROUNDS = 400;
const MOST_DICE = 20_000;
/** Sets `dice` to the next of the seeded numbers from 0 to 999. */
const NEXT_DICE = `read count <"$STATE/count"; echo $((count % ${MOST_DICE} + 1)) >"$STATE/count"
dice=$(sed -n "\${count}{p;q}" "$STATE/dice")`;

/** How the rate of a failure depends on an input that has it, given the original's rate. */
type Shape = (rate: number, kept: { helpers: readonly boolean[]; rounds: number }) => number;

export const SHAPES = {
  /** No cut changes it. */
  even: (rate) => rate,
  /** Without one more line it is a third as high. */
  cliff: (rate, { helpers }) => helpers[0] ? rate : rate / 3,
  /** Without one more line it is 70% as high. */
  step: (rate, { helpers }) => helpers[0] ? rate : 0.7 * rate,
  /** Each of ten lines takes 10% with it. */
  slope: (rate, { helpers }) => rate * 0.9 ** helpers.filter((isKept) => !isKept).length,
  /** Each round of a loop may fail, and the search can lower their number. */
  loop: (rate, { rounds }) => 1 - (1 - rate) ** (rounds / ROUNDS),
} satisfies Record<string, Shape>;

export interface Problem {
  readonly shape: keyof typeof SHAPES;
  /** How often the original fails. */
  readonly rate: number;
  readonly seed: number;
}

export interface Outcome {
  readonly isCompleted: boolean;
  readonly text: string;
  readonly calls: number;
  /** The candidates that the search had judged. */
  readonly verdicts: number;
}

/** The input of a problem, the lines that matter, and the true rate of any text made from it. */
export function inputOf({ shape, rate, seed }: Problem) {
  const lines = numberedLines(LINES);
  const chosen = scatter(lines, NEEDED + HELPERS, seed);
  const [needed, helpers] = [chosen.slice(0, NEEDED), chosen.slice(NEEDED)];
  const rateOf = (text: string): number => {
    const loop = /loop\s*(\d+)/.exec(text);
    if (!loop || !needed.every((line) => text.includes(line))) return 0;
    const kept = helpers.map((line) => text.includes(line));
    return SHAPES[shape](rate, { helpers: kept, rounds: Number(loop[1]) });
  };
  return { files: textFile("input.txt", [...lines, `loop ${ROUNDS}`]), needed, helpers, rateOf };
}

/** Numbers from 0 to 1 that a seed fixes: a Weyl sequence through MurmurHash3's finalizer. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x2545f491);
  return () => {
    let bits = state = state + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x85ebca6b);
    bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
    return ((bits ^ bits >>> 16) >>> 0) / 2 ** 32;
  };
}

/**
 * Reduces a list of lines in this process, under a test that fails by seeded chance. The checks are
 * those of a command, whose result is confirmed by three runs.
 */
export async function simulate(problem: Problem, jobs = 1): Promise<Outcome> {
  const { files, rateOf } = inputOf(problem);
  const textOf = ([file]: FileSet) => new TextDecoder().decode(file?.bytes);
  const random = seededRandom(problem.seed);
  let verdicts = 0;
  const meter = new Meter(files, { onEvent: ({ type }) => void (type === "tested" && verdicts++) });
  const test = (candidate: FileSet) => random() < rateOf(textOf(candidate));
  const search = new FunctionSearch(files, test, { jobs, confirmations: 3 }, meter);
  let isCompleted = true;
  try {
    await checkedSearch(search, await search.begin(), meter);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isCompleted = false;
  } finally {
    meter.close();
  }
  return { isCompleted, text: textOf(meter.best), calls: meter.tests, verdicts };
}

/** The same through the command line and a shell script, for the shapes `even` and `cliff`. */
export function runForReal(problem: Problem, cap: number): Promise<Outcome> {
  const { files, needed, helpers, rateOf } = inputOf(problem);
  const permille = (kept: string[]) => Math.round(1000 * rateOf(`${kept} loop ${ROUNDS}`));
  const has = (pattern: string) => `case $text in *${pattern}*) true;; *) false;; esac`;
  const script = `text=$(cat input.txt); rate=${permille(needed)}
${[...needed, "loop*[0-9]"].map(has).join(" && ")} || exit 0
${has(helpers[0])} && rate=${permille([...needed, helpers[0]])}
[ "$dice" -lt $rate ] || exit 0
echo 'error: lost update' >&2; exit 1`;
  return withScratch(async (work) => {
    const [project, state] = [join(work, "project"), join(work, "state")];
    for (const folder of [project, state]) Deno.mkdirSync(folder);
    writeFiles(project, files);
    const random = seededRandom(problem.seed);
    const dice = Array.from({ length: MOST_DICE }, () => String(Math.floor(1000 * random())));
    Deno.writeTextFileSync(join(state, "dice"), `${dice.join("\n")}\n`);
    Deno.writeTextFileSync(join(state, "count"), "1\n");
    const command = ["sh", "-c", `${NEXT_DICE}\n${script}`];
    const env = { STATE: state, MBR_WRITABLE: state };
    const args = ["-j1", "input.txt", "--", ...command];
    const { exitCode } = await supervise([...MBR, ...args], project, { cap, env });
    const events = eventsIn(project);
    return {
      isCompleted: exitCode === 0,
      text: Deno.readTextFileSync(join(project, "mbr-out/reduced/input.txt")),
      calls: events.at(-1)!.tests,
      verdicts: events.filter(({ type }) => type === "tested").length,
    };
  });
}
