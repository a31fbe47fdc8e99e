import { basename, isAbsolute } from "@std/path";
import { Pool } from "../../evaluator/pool.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { infersSignature, type Rules } from "../../predicate/rules/rules.ts";
import { compileTextRules } from "../../predicate/rules/text_rules.ts";
import { crashSignature } from "../../predicate/signature/crash_signature.ts";
import { cannotStart } from "../../predicate/start_up_refusals.ts";
import { pasteable } from "../../report/pasteable.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { unedited } from "../../source/candidate.ts";
import { exportUmask } from "../../workspace/export_view.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { asLoaded, withOnlyFile } from "../../workspace/one_file.ts";
import { rewriteCommand } from "../../workspace/rewrite_command.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { preparedForSandbox } from "../confine/settings.ts";
import { inCopy, patientLimit } from "../judge/in_copy.ts";
import { succeeded } from "../judge/judgement.ts";
import { printed } from "../judge/printed.ts";
import { Trials } from "../judge/trials.ts";
import { Meter, type MeterOptions, Stop } from "../run/meter.ts";
import { withoutHome } from "../secrets/home_folder.ts";
import { redactorOf } from "../secrets/redactor.ts";
import { MAIN_COMMAND, makePlan, type Plan } from "../startup/plan.ts";
import type { Settled } from "../startup/settle_ignored.ts";
import { BuiltProject } from "./built_project.ts";
import type { OneFile } from "./compiler.ts";
import { compilerOf } from "./compilers.ts";
import { compiling, suspectsOf } from "./suspects.ts";

/** Room for a preprocessed file, and for all the calls of a large build. */
const OUTPUT_LIMIT = 64 * 2 ** 20;

/**
 * Finds the compiler call that a build fails at, and gives `use` a run of that call on one file. The
 * products of the build that this run needs are there until `use` is done.
 */
export async function isolate<T>(
  plan: Plan,
  loaded: LoadedSnapshot,
  hooks: MeterOptions,
  use: (settled: Settled) => Promise<T>,
): Promise<T> {
  const { maxTests = Infinity, maxMilliseconds, timeoutMilliseconds = Infinity } = plan.options;
  // The time limit is for one compile, and the build may take far longer.
  const building = { ...plan, options: { ...plan.options, timeoutMilliseconds: Infinity } };
  const pool = new Pool(loaded.snapshot, { jobs: 1, workers: [], outputLimit: OUTPUT_LIMIT });
  const meter = new Meter(loaded.snapshot.files, { ...hooks, maxMilliseconds });
  try {
    meter.notice("building once, to find the compiler call that fails");
    const trials = new Trials(building, pool, meter, loaded.snapshot);
    const limited = { ...plan, jobs: 1, options: { ...plan.options, timeoutMilliseconds } };
    const found = await BuiltProject.of(loaded, trials, pool.scratchPath!)
      .then((built) => failingFile(built, limited, loaded, meter))
      .catch((error) => {
        if (!(error instanceof Stop)) throw error;
        throw new Refusal("the run was stopped before the failing call was found", {
          status: error.status,
        });
      });
    const { tests, seconds } = meter;
    const { command, paths } = found.options;
    const options = { ...aloneOptions(plan, command, paths), maxTests: maxTests - tests };
    return await use({ plan: makePlan(options), loaded: found.loaded, spent: { tests, seconds } });
  } finally {
    meter.close();
    await pool.close();
  }
}

interface Alone {
  readonly options: Plan["options"];
  readonly loaded: LoadedSnapshot;
}

async function failingFile(
  built: BuiltProject,
  plan: Plan,
  loaded: LoadedSnapshot,
  meter: Meter,
): Promise<Alone> {
  const build = built.observation;
  if (succeeded(build) || build.outcome.kind === "launch-failed") throw notFailing(build);
  // Where the copy lacks the configured folder, the build fails before it compiles anything.
  const cannotBuild = build.mechanism !== "namespaces" && !!loaded.snapshot.site?.configured.length;
  let tried: { argv: readonly string[]; run?: Observation } | undefined;
  for (const { unit, isNamed } of suspectsOf(build, loaded)) {
    const shown = isNamed ? build : await built.inCopy(compiling(unit));
    if (succeeded(shown) || !cannotBuild && !failsAlike(shown, build, plan.rules)) continue;
    tried ??= { argv: compiling(unit).argv };
    for await (const one of compilerOf(unit.argv[0])!.oneFile(unit, built)) {
      // The bare name is shorter, and mostly leads to the same compiler.
      for (const program of new Set([basename(one.argv[0]), one.argv[0]])) {
        const alone = standingAlone({ ...one, argv: one.argv.with(0, program) }, plan, loaded);
        const { snapshot } = alone.loaded;
        const limit = patientLimit(plan, build.milliseconds);
        const run = tried.run = await inCopy(
          snapshot,
          { plan, meter, limit },
          (trials) => trials.once(unedited(snapshot.files), MAIN_COMMAND),
        );
        if (run && failsAlike(run, shown, plan.rules)) return alone;
      }
    }
  }
  throw tried ? notInOneFile(tried) : noCall(build, cannotBuild);
}

/** Whether a compiler alone fails as it did under a build tool, which adds lines of its own. */
function failsAlike(run: Observation, build: Observation, rules: Rules): boolean {
  // Several calls may have failed, and the user's words choose among them.
  if (!infersSignature(rules)) return !succeeded(run) && !compileTextRules(rules)(transcribe(run));
  // In one file, a name may need another path.
  const nameOf = (one: Observation) =>
    crashSignature(one) ??
      mainFinding(findErrors(transcribe(one)))?.clues[0].text.replace(/\w+::|@[\w/]+\./g, "");
  // More errors than the build had are the work of the inlining, and may even cause the first.
  const errorsOf = (one: Observation) =>
    crashSignature(one) ? 0 : findErrors(transcribe(one)).length;
  return nameOf(run) !== undefined && nameOf(run) === nameOf(build) &&
    errorsOf(run) <= errorsOf(build);
}

function aloneOptions(
  { options }: Plan,
  command: readonly string[],
  paths: readonly string[],
): Plan["options"] {
  const { workspace: _w, with: _x, exclude: _e, protect: _p, buildCache: _b, ...rest } = options;
  return { outputLimit: OUTPUT_LIMIT, ...rest, command, paths, reduceArgs: true };
}

/** The run that a user would start if this file lay at the top of the project. */
function standingAlone(one: OneFile, plan: Plan, project: LoadedSnapshot): Alone {
  const { top, snapshot: whole, alsoRead, variablesRead } = project;
  // A build may pass a secret of its environment to the compiler, as in `-DKEY=…`.
  const redact = redactorOf(whole);
  const path = one.file.path.replace(/^-+/, "");
  // `__FILE__` and `-D` may have put the home folder into the text.
  const bytes = fromByteString(redact(withoutHome(toByteString(one.file.bytes))));
  // The hash in a library's name looks like a key.
  const namesProduct = (word: string) => one.needs?.some(({ path }) => word.includes(path));
  const argv = [...one.argv.map((word) => namesProduct(word) ? word : redact(word)), path];
  const options = aloneOptions(plan, argv, [path]);
  const program = isAbsolute(argv[0]) ? "installed" : "searched";
  const empty: Snapshot = {
    ...{ files: [], support: one.needs ?? [], links: [], buildCaches: [], folders: [] },
    ...{ executables: new Set(), stdin: false, commands: [], env: options.env ?? {} },
  };
  const build = plan.options.command.map((word) => redact(word));
  const bare = asLoaded(empty, { top, roots: [], leftOut: [], build });
  const { snapshot, ...alone } = withOnlyFile(bare, { path, bytes }, exportUmask(whole));
  const layout = { cwd: options.cwd!, top, paths: alone.roots, extras: [], entries: new Map() };
  const others = plan.commands.slice(1).map((typed) => rewriteCommand(typed, layout));
  const loaded: LoadedSnapshot = {
    ...alone,
    ...{ alsoRead, variablesRead },
    snapshot: { ...snapshot, commands: [{ argv, program, absolute: [] }, ...others] },
    notices: [`going on with the call that fails, on one file: ${pasteable(argv)}`],
  };
  return { options, loaded: preparedForSandbox(loaded, options) };
}

function notFailing(build: Observation): Refusal {
  const { outcome } = build;
  return outcome.kind === "launch-failed"
    ? cannotStart("the command", outcome.reason)
    : new Refusal("the build succeeds, so no compiler call fails", {
      hint:
        "--standalone takes the build's own command, and not a script that tests for the failure",
      status: "baseline-failed",
    });
}

function noCall(build: Observation, lacksCmakeFolder: boolean): Refusal {
  return new Refusal("--standalone finds no compiler call that fails as the build does", {
    details: [`the build ended with ${describeEnding(build.outcome)}`, ...printed(build)],
    hint: lacksCmakeFolder
      ? "a folder that CMake has configured cannot build a copy here; " +
        "configure it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, which lists its calls"
      : "it knows GCC, Clang, rustc and moonc; have the build print its calls or write " +
        "compile_commands.json, or leave out --standalone",
    status: "baseline-failed",
  });
}

function notInOneFile({ argv, run }: { argv: readonly string[]; run?: Observation }): Refusal {
  return new Refusal("the failing call does not fail in the same way on one file", {
    details: [`the call: ${pasteable(argv)}`, ...printed(run)],
    hint: "leave out --standalone, to reduce the project through its build",
    status: "baseline-failed",
  });
}
