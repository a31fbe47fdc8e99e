import { isAbsolute, posix } from "node:path";
import { isGranted } from "../../evaluator/host.ts";
import { crashSignature } from "../../predicate/signature/crash_signature.ts";
import { pasteable } from "../../report/pasteable.ts";
import { unedited } from "../../source/candidate.ts";
import { succeeded } from "../judge/judgement.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { isBuildFile } from "../../workspace/build_files.ts";
import { compilerOf } from "./compilers.ts";
import { callAlone } from "./crashing_call.ts";
import { compiling, runVerbosely, suspectsOf, variationFor } from "./suspects.ts";

/** Each costs a compile. */
const MOST_SUSPECTS = 3;

/** If a compiler crashes under a build tool, adds that call to the failure as a quick first test. */
export async function withCrashingCall(
  baseline: Baseline,
  context: StartUpContext,
): Promise<Baseline> {
  const { plan: { options, commands }, snapshot, trials } = context;
  const { failure, observation } = baseline;
  const crash = !succeeded(observation) && crashSignature(observation);
  const isBuild = !compilerOf(commands[MAIN_COMMAND][0]) &&
    [...snapshot.files, ...snapshot.support].some(({ path }) => isBuildFile(path));
  // The stored call would not follow a change of the command's arguments.
  const isFixed = !options.reduceArgs && !snapshot.before && !failure.rate;
  const isProgramsOwn = failure.limits || failure.stack || failure.chain?.length;
  if (!crash || !isBuild || !isFixed || isProgramsOwn || !isGranted({ name: "run" })) {
    return baseline;
  }

  let suspects = suspectsOf(observation, context);
  if (!suspects[0]?.isNamed) suspects = suspectsOf(await runVerbosely(context, {}), context);
  for (const { unit } of suspects.slice(0, MOST_SUSPECTS)) {
    // A build folder outside the project leads to the user's own files, and not to a candidate.
    if (isAbsolute(unit.folder)) continue;
    const call = compiling(unit);
    const sources = unit.sources.map((source) => posix.join(unit.folder, source));
    const crashing = { variation: variationFor(call), sources };
    const how = callAlone(crashing.variation, trials);
    const run = await trials.once(unedited(trials.original), MAIN_COMMAND, how);
    if (crashSignature(run) !== crash) continue;
    const notice = "a candidate is built only if it still crashes the compiler in this call: " +
      `${pasteable(call.argv)}; --standalone would make one file of it`;
    return {
      ...baseline,
      failure: { ...failure, crashingCall: crashing },
      notices: [...baseline.notices, notice],
    };
  }
  return baseline;
}
