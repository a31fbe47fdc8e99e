import type { Observation } from "../../model/observation.ts";
import { transcribe } from "./transcript.ts";

/** What the output of a test runner says has passed. */
export interface PassingTests {
  /** The lines that each report one test, without what varies between runs. */
  readonly lines: readonly string[];
  /** The total of the runner's summaries. */
  readonly count: number;
}

/** `ok 3 - a`, `✔ a`, `--- PASS: A`, `[  OK ] A.b`, `test a ... ok`, `a.py::b PASSED`. */
const PASS_LINE = /^(?:ok\s|[✓✔√]\s|(?:--- )?PASS\b.|\[ +OK \])|\.\.\. ok$|\sPASSED\b/;
/** TAP's numbering, durations, progress, and Go's mark for a cached result. */
const VARYING = /(?<=^ok) \d+|\(?\b\d+(?:\.\d+)? ?m?s\b\)?|\[ *\d+%\]|\(cached\)/g;
/** `3 passed`, `3 passing`, `# pass 3`, `passed: 3`. */
const PASS_COUNT = /\b(\d+) pass(?:ed|ing)\b|(?:^[#ℹ] pass|\bpassed:) (\d+)/gm;

function passingIn(observation: Observation): PassingTests {
  const { stdout, stderr } = transcribe(observation);
  const text = `${stdout}\n${stderr}`;
  const lines = text.split("\n").map((line) => line.trim()).filter((line) => PASS_LINE.test(line))
    .map((line) => line.replace(VARYING, "").replace(/\s+/g, " ").trim());
  const counts = Array.from(text.matchAll(PASS_COUNT), ([, one, other]) => Number(one ?? other));
  return { lines, count: counts.reduce((sum, count) => sum + count, 0) };
}

/** What passes in both runs, if they tell of any such test. */
export function passingInBoth(one: Observation, other: Observation): PassingTests | undefined {
  // Where output is cut depends on how much a candidate prints.
  const isCut = (run: Observation) => Object.values(transcribe(run).truncated).includes(true);
  if (isCut(one) || isCut(other)) return undefined;
  const [first, second] = [passingIn(one), passingIn(other)];
  const lines = [...new Set(first.lines).intersection(new Set(second.lines))];
  const count = Math.min(first.count, second.count);
  return lines.length || count ? { lines, count } : undefined;
}

export function stillPass({ lines, count }: PassingTests, observation: Observation): boolean {
  const now = passingIn(observation);
  return now.count >= count && new Set(lines).isSubsetOf(new Set(now.lines));
}
