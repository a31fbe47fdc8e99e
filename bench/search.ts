import type { Hints } from "../src/model/hints.ts";
import type { PassStatistics } from "../src/model/pass_statistics.ts";
import type { SearchOptions } from "../src/model/search_options.ts";
import type { Answer } from "../src/model/verdict.ts";
import { outcomeOf, type Weights } from "../src/search/model/model.ts";
import { Session } from "../src/search/session.ts";
import { candidateFiles } from "../src/source/candidate.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { callsOf, figure } from "./figures.ts";
import type { Example } from "./fit/regression.ts";
import { nonWhitespaceBytes } from "./files.ts";

/** What the product keeps by default, whatever the test. */
export const KEPT = { balance: true };

export interface Outcome {
  /** In non-whitespace bytes. */
  readonly size: number;
  readonly calls: number;
  readonly finished: boolean;
}

/** An outcome in a table, or nothing if it was not measured. */
export function sizeInCalls(outcome?: Outcome): string {
  return outcome ? `${figure(outcome.size)} in ${callsOf(outcome.calls, outcome.finished)}` : "";
}

interface SearchRun {
  readonly outcome: Outcome;
  readonly answers: Map<string, Answer>;
  readonly examples: readonly Example[];
  /** The information in the verdicts: the sum of -log2 of the chance that each was given. */
  readonly bits: number;
  readonly hints: Hints;
  readonly best: FileSet;
  readonly passes: readonly PassStatistics[];
}

/** Runs the engine alone, one test at a time, for the suites that count calls and not seconds. */
export async function search(
  input: FileSet,
  tester: { test(files: FileSet): Answer | Promise<Answer> },
  { cap, weights, ...options }: SearchOptions & { cap: number; weights?: Weights },
): Promise<SearchRun> {
  const { hints = {} } = await tester.test(input);
  const session = new Session(input, options, { hints, weights, kept: KEPT });
  const examples: Example[] = [];
  const answers = new Map<string, Answer>();
  const deadline = performance.now() + cap * 1000;
  let [calls, bits] = [0, 0];
  for (let request; (request = session.next()) && performance.now() < deadline; calls++) {
    const answer = await tester.test(candidateFiles(request.candidate));
    const { features, chance = 0.5 } = session;
    bits -= Math.log2(answer.verdict === "interesting" ? chance : 1 - chance);
    if (features && !request.isProbe) examples.push({ features, outcome: outcomeOf(answer) });
    answers.set(request.id, answer);
    session.record(request, answer.verdict, answer.hints);
  }
  const outcome = { size: nonWhitespaceBytes(session.best), calls, finished: !session.next() };
  return { outcome, answers, examples, bits, hints, best: session.best, passes: session.passes };
}
