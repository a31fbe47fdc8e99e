import type { Hints } from "../src/model/hints.ts";
import type { PassStatistics } from "../src/model/pass_statistics.ts";
import type { SearchOptions } from "../src/model/search_options.ts";
import type { Answer } from "../src/model/verdict.ts";
import { Session } from "../src/search/session.ts";
import { candidateFiles } from "../src/source/candidate.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { callsOf, figure } from "./figures.ts";
import { nonWhitespaceBytes } from "./files.ts";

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
  readonly hints: Hints;
  readonly best: FileSet;
  readonly passes: readonly PassStatistics[];
}

/** Runs the engine alone, one test at a time, for the suites that count calls and not seconds. */
export async function search(
  input: FileSet,
  tester: { test(files: FileSet): Answer | Promise<Answer> },
  { cap, ...options }: SearchOptions & { cap: number },
): Promise<SearchRun> {
  const { hints = {} } = await tester.test(input);
  const session = new Session(input, options, { hints });
  const answers = new Map<string, Answer>();
  const deadline = performance.now() + cap * 1000;
  let calls = 0;
  for (let request; (request = session.next()) && performance.now() < deadline; calls++) {
    const answer = await tester.test(candidateFiles(request.candidate));
    answers.set(request.id, answer);
    session.record(request, answer.verdict, answer.hints);
  }
  const outcome = { size: nonWhitespaceBytes(session.best), calls, finished: !session.next() };
  return { outcome, answers, hints, best: session.best, passes: session.passes };
}
