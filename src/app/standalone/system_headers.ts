import type { Hints } from "../../model/hints.ts";
import type { Failure, Witness } from "../../predicate/failure.ts";
import { invalidityHints } from "../../predicate/hints/read_hints.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { type Givens, Session } from "../../search/session.ts";
import { argumentListOf, realFiles } from "../../source/argument_list.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { SearchJudge } from "../flaky/self_check.ts";
import { Judge } from "../judge/judge.ts";
import { isHit, rejection, succeeded } from "../judge/judgement.ts";
import type { TestBench } from "../judge/test_bench.ts";
import type { RunOptions, Trials } from "../judge/trials.ts";
import { drive } from "../run/drive.ts";
import { searchTester, type Sources } from "../run/search_tester.ts";
import type { Setup } from "../run/setup.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { Journal } from "../store/journal.ts";
import { ask } from "../witness/ask_witness.ts";
import { cFamily, outputOf, preprocessing } from "./c_family.ts";
import { compilerOf } from "./compilers.ts";
import { reachableCode } from "./reachable_code.ts";

const INCLUDE = /^\s*#\s*include\b/m;
/** A message with the source line that follows it, less GCC's line number. */
const ERROR = /error: (.*\n)(?: *\d+ \|)?(.*)/g;

interface Run {
  readonly setup: Setup;
  readonly bench: TestBench;
  readonly failure: Failure;
  readonly givens: Givens;
  readonly sources: Sources;
}

/** Whether a result is C or C++ that still includes a header. */
export function includesHeaders(files: FileSet, trials: Trials): boolean {
  const { commands: [{ argv }], files: [{ bytes }] } = trials.snapshotOf(files);
  return compilerOf(argv[0]) === cFamily && INCLUDE.test(toByteString(bytes));
}

/**
 * The last step of `--standalone`: writes the system's headers into a result that still includes
 * some, and searches that to its fixpoint. Until then the result with `#include` stays the best,
 * since it is far smaller. The search has its own journal, so `resume` repeats none of its tests.
 */
export async function reduceSystemHeaders(files: FileSet, run: Run): Promise<Session | undefined> {
  const { setup: { plan, folder }, bench, failure, givens, sources } = run;
  const { meter, trials } = bench;
  const { commands: [{ argv }] } = trials.snapshotOf(files);
  const [source] = realFiles(files);
  const { path } = source;
  const giveUp = (reason: string) =>
    void meter.notice(`the result keeps its #include, since with the headers written in ${reason}`);

  const [program, ...args] = preprocessing(argv, path, ["-P"]);
  const how = { variation: { program, args }, budgeted: true };
  const text = outputOf(await trials.once(unedited(files), MAIN_COMMAND, how)) ?? "";
  const list = argumentListOf(files);
  const withList = (file: SourceFile) => list ? [file, list] : [file];
  const whole = { path, bytes: fromByteString(text) };
  const judge = await toleratingErrorsOf(withList(whole), failure, trials);
  let start: { files: FileSet; hints?: Hints } | undefined;
  for (const files of [...reachableCode(whole, source), whole].map(withList)) {
    const { verdict, hints } = await judge.judge(unedited(files), { budgeted: true });
    if (verdict !== "interesting") continue;
    start = { files, hints };
    break;
  }
  if (!start) return giveUp("it loses the failure");

  meter.notice("reducing the system's headers too; until that ends, the result includes them");
  const session = new Session(start.files, plan.options, {
    ...givens,
    hints: start.hints,
    editors: 0,
  });
  const journal = folder && new Journal(folder.state("headers-journal"));
  try {
    if (journal && !journal.current) journal.clear();
    const tester = searchTester(bench, { ...sources, judge, journal });
    await drive(session, Object.assign(tester, { resultOf: () => undefined }), meter);
  } finally {
    journal?.close();
  }
  const last = await sources.judge.judge(unedited(session.best));
  return isHit(last) ? session : giveUp(last.reason!);
}

/**
 * The system's headers use each compiler's own built-ins, so a second compiler rejects a few lines
 * of them as the first has read them. This judge allows those errors, and no others, until they go.
 */
async function toleratingErrorsOf(
  start: FileSet,
  failure: Failure,
  trials: Trials,
): Promise<SearchJudge> {
  const judge = new Judge({ ...failure, witnesses: [] }, trials);
  const [witness] = failure.witnesses ?? [];
  if (!witness) return judge;
  const { errors: known } = await errorsOf(unedited(start), witness, trials, { budgeted: true });
  return {
    async judge(candidate, options = {}) {
      const judgement = await judge.judge(candidate, options);
      if (!isHit(judgement) || options.isProbe) return judgement;
      const { run, errors } = await errorsOf(candidate, witness, trials, options);
      return succeeded(run) || errors.size > 0 && errors.isSubsetOf(known)
        ? judgement
        : { ...rejection(run, "it has a new error"), hints: invalidityHints(run) };
    },
  };
}

async function errorsOf(
  candidate: Candidate,
  witness: Witness,
  trials: Trials,
  options: RunOptions,
) {
  // Clang would stop after twenty.
  const unlimited = witness.command[0].includes("clang") ? ["-ferror-limit=0"] : [];
  const command = [...witness.command, ...unlimited];
  const run = await ask({ ...witness, command }, candidate, trials, options);
  const errors = transcribe(run).stderr.matchAll(ERROR);
  return { run, errors: new Set(errors.map(([, message, line]) => message + line.trim())) };
}
