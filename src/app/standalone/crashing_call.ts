import type { CrashingCall } from "../../predicate/failure.ts";
import { crashSignature } from "../../predicate/signature/crash_signature.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { isBuildFile } from "../../workspace/build_files.ts";
import { type Judgement, rejection } from "../judge/judgement.ts";
import type { RunOptions, Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";

const UNDECIDED: Judgement = { verdict: "interesting" };

/** How to run the call. Earlier products could be of other sources, so it has to do without them. */
export function callAlone(variation: CrashingCall["variation"], { view }: Trials): RunOptions {
  return { variation, view: { ...view, warm: [] } };
}

/**
 * Compiles the check that spares a build: it rejects a candidate on which the call does not crash.
 * It accepts nothing, so every result has failed under the user's own command.
 */
export function compileCrashingCall(
  { variation, sources }: CrashingCall,
  trials: Trials,
): (candidate: Candidate, options: RunOptions) => Promise<Judgement> {
  const run = (candidate: Candidate, options: RunOptions) =>
    trials.run(candidate, MAIN_COMMAND, { ...options, ...callAlone(variation, trials) });
  /** An edit of the build files may have moved the crash to another call, or to other flags. */
  const crashesOn = new WeakMap<FileSet, boolean>([[trials.original, true]]);

  return async (candidate, options) => {
    const { base, edits } = candidate;
    const touched = edits.map(({ file, text }) => ({ path: base[file].path, text }));
    const mayMoveCode = touched.some(({ path, text }) => !text && sources.includes(path)) &&
      touched.some(({ text }) => text?.length);
    const isOfCode = touched.some(({ path }) => !isBuildFile(path));
    if (!isOfCode || mayMoveCode || crashesOn.get(base) === false) return UNDECIDED;

    const observation = await run(candidate, options);
    if (crashSignature(observation) || observation.outcome.kind !== "exit") return UNDECIDED;
    if (!crashesOn.has(base)) {
      crashesOn.set(base, crashSignature(await run(unedited(base), options)) !== undefined);
    }
    return crashesOn.get(base)
      ? rejection(observation, "the compiler does not crash on it")
      : UNDECIDED;
  };
}
