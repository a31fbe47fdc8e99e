import { resolve } from "@std/path";
import type { Confinement } from "../../model/confinement.ts";
import type { Failure } from "../../predicate/failure.ts";
import { selectLanguage, selectPasses } from "../../search/catalog.ts";
import { type LoadedSnapshot, loadSnapshot } from "../../workspace/load_snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { preparedForSandbox } from "../confine/settings.ts";
import { assertChangeable, type Originals, originalsOf } from "../store/in_place.ts";
import { changingAlone } from "../store/in_place_lock.ts";
import { assertFree, defaultOutputs } from "../store/output_path.ts";
import {
  assertGranted,
  inPlaceNeeds,
  inputNeeds,
  outputNeeds,
  permissionFlags,
  runningNeeds,
  sandboxNeeds,
  uncheckedRunningNeeds,
} from "../startup/permissions.ts";
import { makePlan, type Plan } from "../startup/plan.ts";
import { profilePath, withProfileRead } from "../startup/profile_file.ts";
import { isolate } from "../standalone/isolate.ts";
import { type Settled, settleIgnored, without } from "../startup/settle_ignored.ts";
import { findCulprit } from "../since/find_culprit.ts";
import { sinceRevision } from "../since/since_revision.ts";
import type { Ending } from "./ending.ts";
import { CommandRun } from "./reduction.ts";
import { ResultFolder } from "../store/result_folder.ts";
import { failureText, type Hooks, signatureOf, TestBench } from "../judge/test_bench.ts";

/** What a caller has at hand, so that no PATH is read. */
export interface Supplied {
  readonly loaded: LoadedSnapshot;
  /** The failure to keep, in place of the start-up checks. */
  readonly failure?: Failure;
}

/**
 * Reduces files under a command. Without `options.output` there is no result folder. Bad usage and
 * refused input throw a Refusal; whatever has a status is in the ending.
 */
export async function runReduction(
  options: CommandOptions,
  given: Hooks = {},
  supplied?: Supplied,
): Promise<Ending> {
  const hooks = { began: performance.now(), ...given };
  const prepared = await prepare(options, supplied);
  const { plan, loaded, originals } = prepared;
  const { cwd, output } = plan.options;
  assertGranted(
    outputNeeds(output === undefined ? [] : [output], cwd),
    inPlaceNeeds(originals?.roots),
    uncheckedRunningNeeds(plan, without(loaded.snapshot, loaded.ignored)),
  );
  return await changingAlone(originals?.roots, () => reducePrepared(prepared, hooks));
}

type Prepared = Awaited<ReturnType<typeof prepare>>;

function reducePrepared(prepared: Prepared, hooks: Hooks & { began: number }): Promise<Ending> {
  const { cwd = ".", output } = prepared.plan.options;
  if (output !== undefined) assertFree(resolve(cwd, output), output);
  if (prepared.originals) assertChangeable(prepared.originals);
  return withSettled(prepared, hooks, (settled) => reduceSettled(prepared, settled, hooks));
}

/** Settles what the copy holds: the project's files that the failure needs, or one file of them. */
async function withSettled<T>(
  { plan, loaded }: Prepared,
  hooks: Hooks,
  use: (settled: Settled) => Promise<T>,
): Promise<T> {
  return plan.options.standalone
    ? await isolate(plan, loaded, hooks, use)
    : await use(await settleIgnored(plan, loaded, hooks));
}

async function reduceSettled(
  { originals, checkout, ...prepared }: Prepared,
  settled: Settled,
  hooks: Hooks & { began: number },
): Promise<Ending> {
  const { output } = prepared.plan.options;
  const { plan, loaded, failure, spent: { tests = 0 } = {} } = checkout
    ? await findCulprit(settled, checkout, hooks)
    : { ...settled, failure: prepared.failure };
  const { top, roots, leftOut, commit, placeInRepository, culprit, build } = loaded;
  const run = {
    options: plan.options,
    surroundings: { top, roots, leftOut, commit, placeInRepository, culprit, build },
    originals,
    failure,
  };
  const folder = output === undefined
    ? undefined
    : await ResultFolder.create(output, loaded.snapshot, run);
  let reduction: CommandRun | undefined;
  try {
    const snapshot = folder?.snapshot ?? loaded.snapshot;
    const spent = { tests, seconds: (performance.now() - hooks.began) / 1000 };
    reduction = new CommandRun(
      { plan, snapshot, folder, originals, fresh: { loaded, spent, failure } },
      hooks,
    );
    return await reduction.run();
  } finally {
    if (reduction) folder?.close();
    else folder?.abandon(undefined);
  }
}

export interface Checked {
  /** Which failure would be kept, for people. */
  readonly failure: string;
  /** The same as flags. */
  readonly signature: string;
  readonly loaded: LoadedSnapshot;
  readonly options: CommandOptions;
  readonly confinement: Confinement;
  /** How long one run of the original takes. */
  readonly milliseconds: number;
}

/** Runs the start-up checks, and writes nothing. */
export async function runChecks(options: CommandOptions, hooks: Hooks): Promise<Checked> {
  const prepared = await prepare(options);
  const { snapshot, ignored } = prepared.loaded;
  assertGranted(uncheckedRunningNeeds(prepared.plan, without(snapshot, ignored)));
  return await withSettled(prepared, hooks, (settled) => checkSettled(settled, hooks));
}

async function checkSettled({ plan, loaded }: Settled, hooks: Hooks): Promise<Checked> {
  const bench = new TestBench(plan, loaded.snapshot, loaded.snapshot.files, hooks);
  try {
    loaded.notices.forEach(bench.meter.notice);
    const { failure, notices, observation: { milliseconds } } = await bench.startUp(loaded);
    notices.forEach(bench.meter.notice);
    return {
      failure: failureText(failure),
      signature: signatureOf(failure),
      loaded,
      options: plan.options,
      confinement: bench.trials.confinement!,
      milliseconds,
    };
  } finally {
    await bench.close();
  }
}

/** The least Deno flags under which the command line makes this run. */
export async function leastFlags(
  options: CommandOptions,
  alsoRead: readonly string[],
): Promise<string[]> {
  return flagsFor(options, await prepare(options), alsoRead);
}

/** The same, once the files have been read. */
export function flagsFor(
  options: CommandOptions,
  { plan, loaded, originals }: { plan: Plan; loaded: LoadedSnapshot; originals?: Originals },
  alsoRead: readonly string[],
): string[] {
  const { cwd, output } = plan.options;
  const profile = profilePath(options);
  return permissionFlags([
    { read: profile === undefined ? [] : [profile] },
    { read: [...alsoRead.map((path) => resolve(path)), ...loaded.alsoRead] },
    { env: loaded.variablesRead },
    inputNeeds(plan.options),
    outputNeeds(output === undefined ? defaultOutputs(cwd) : [output], cwd),
    inPlaceNeeds(originals?.roots),
    runningNeeds(plan, loaded.snapshot),
    sandboxNeeds(plan),
  ]);
}

/** Reads the user's files and refuses all that can be refused without a run. */
async function prepare(options: CommandOptions, supplied?: Supplied) {
  const cwd = resolve(options.cwd ?? ".");
  const plan: Plan = makePlan(withProfileRead({ ...options, cwd }));
  if (!supplied) assertGranted(inputNeeds(plan.options));
  // The other commands are for the one file.
  const commands = plan.commands.slice(0, options.standalone ? 1 : undefined);
  const { loaded, checkout } = await sinceRevision(
    supplied?.loaded ??
      preparedForSandbox(loadSnapshot({ ...plan.options, commands }), plan.options),
    plan.options,
  );
  selectPasses(options);
  selectLanguage(plan.options);
  return {
    plan,
    loaded,
    checkout,
    failure: supplied?.failure,
    originals: options.inPlace ? originalsOf(loaded, cwd) : undefined,
  };
}
