import type { Failure } from "../../predicate/failure.ts";
import { argumentListOf, realFiles } from "../../source/argument_list.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Judge } from "../judge/judge.ts";
import { isHit, type Judgement } from "../judge/judgement.ts";
import type { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { cFamily, outputOf, preprocessing } from "./c_family.ts";
import { compilerOf } from "./compilers.ts";

const INCLUDE = /^\s*#\s*include\b/m;

export const HEADERS_STAY =
  "the result keeps its #include: with the system's headers written into it, " +
  "it loses the failure or a second compiler rejects it";

/** Whether the one file of a result still includes a header. */
export function includesHeaders(files: FileSet, trials: Trials): boolean {
  const [program] = trials.snapshotOf(files).commands[MAIN_COMMAND].argv;
  return compilerOf(program) === cFamily &&
    realFiles(files).some(({ bytes }) => INCLUDE.test(toByteString(bytes)));
}

/**
 * The result with the system's headers written into it. They have branches for each compiler, and
 * what is left of them for one is often not valid for another, so the witness's reading is tried too.
 */
export async function withSystemHeaders(
  files: FileSet,
  { witnesses = [] }: Failure,
  trials: Trials,
  judge: Judge,
): Promise<{ files: FileSet; run: Judgement } | undefined> {
  const [{ path }] = realFiles(files);
  const { argv } = trials.snapshotOf(files).commands[MAIN_COMMAND];
  const list = argumentListOf(files);
  for (const command of [argv, ...witnesses.map(({ command }) => command)]) {
    const [program, ...args] = preprocessing(command, path, ["-P"]);
    const how = { variation: { program, args }, budgeted: true };
    const text = outputOf(await trials.once(unedited(files), MAIN_COMMAND, how));
    if (text === undefined) continue;
    const whole = [{ path, bytes: fromByteString(text) }, ...list ? [list] : []];
    const run = await judge.judge(unedited(whole), { budgeted: true });
    if (isHit(run)) return { files: whole, run };
  }
}
