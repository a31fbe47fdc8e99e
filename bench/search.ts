import type { SearchOptions } from "../src/model/search_options.ts";
import type { Verdict } from "../src/model/verdict.ts";
import { Session } from "../src/reducer/session.ts";
import { candidateFiles } from "../src/source/candidate.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { nonWhitespaceBytes } from "./files.ts";

export interface Outcome {
  /** In non-whitespace bytes. */
  readonly size: number;
  readonly calls: number;
  readonly finished: boolean;
}

/** Runs the engine alone, one test at a time, for the suites that count calls and not seconds. */
export async function search(
  input: FileSet,
  tester: { test(files: FileSet): boolean | Promise<boolean> },
  { cap, ...options }: SearchOptions & { cap: number },
): Promise<{ outcome: Outcome; verdicts: Map<string, Verdict> }> {
  const session = new Session(input, options);
  const verdicts = new Map<string, Verdict>();
  const deadline = performance.now() + cap * 1000;
  let calls = 0;
  for (let request; (request = session.next()) && performance.now() < deadline; calls++) {
    const interesting = await tester.test(candidateFiles(request.candidate));
    const verdict = interesting ? "interesting" : "uninteresting";
    verdicts.set(request.id, verdict);
    session.record(request, verdict);
  }
  const outcome = { size: nonWhitespaceBytes(session.best), calls, finished: !session.next() };
  return { outcome, verdicts };
}
