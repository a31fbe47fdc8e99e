import { FunctionSearch } from "../src/app/api/function_search.ts";
import { checkedSearch } from "../src/app/run/checked_search.ts";
import { Meter } from "../src/app/run/meter.ts";
import { Refusal } from "../src/model/refusal.ts";
import { numberedLines, scatter, textFile } from "./haystack.ts";

const LINES = 120;
const NEEDED = 3;
const HELPERS = 10;
const ROUNDS = 400;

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

export interface Simulated {
  readonly isCompleted: boolean;
  /** The true rate of the result, over that of the original. */
  readonly keptRate: number;
  readonly bytes: number;
  readonly calls: number;
  /** The calls that the search asked for, were each verdict one call. */
  readonly verdicts: number;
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
export async function simulate(
  shape: keyof typeof SHAPES,
  rate: number,
  seed: number,
  jobs = 1,
): Promise<Simulated & { text: string }> {
  const lines = numberedLines(LINES);
  const chosen = scatter(lines, NEEDED + HELPERS, seed);
  const rateOf = (text: string) => {
    const loop = /loop\s*(\d+)/.exec(text);
    if (!loop || !chosen.slice(0, NEEDED).every((line) => text.includes(line))) return 0;
    const helpers = chosen.slice(NEEDED).map((line) => text.includes(line));
    return SHAPES[shape](rate, { helpers, rounds: Number(loop[1]) });
  };
  const textOf = ([file]: typeof files) => new TextDecoder().decode(file?.bytes);
  const files = textFile("input.txt", [...lines, `loop ${ROUNDS}`]);
  const random = seededRandom(seed);
  let verdicts = 0;
  const meter = new Meter(files, { onEvent: ({ type }) => void (type === "tested" && verdicts++) });
  const test = (candidate: typeof files) => random() < rateOf(textOf(candidate));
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
  const text = textOf(meter.best);
  const bytes = text.replace(/\s/g, "").length;
  return { isCompleted, keptRate: rateOf(text) / rate, bytes, calls: meter.tests, verdicts, text };
}
