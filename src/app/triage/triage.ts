import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { ReplayedBug, TriageEvent, TriageSummary } from "../../report/triage/report.ts";
import { NOTHING } from "../../source/edit.ts";
import type { CommandOptions, ResumeOptions } from "../api/command_options.ts";
import { asLoaded } from "../../workspace/one_file.ts";
import { withSandbox } from "../confine/settings.ts";
import { Meter, Stop } from "../run/meter.ts";
import { flagsFor } from "../run/new_run.ts";
import { planAnew } from "../run/resume.ts";
import { withoutHome } from "../secrets/home_folder.ts";
import { redactorOf } from "../secrets/redactor.ts";
import {
  assertGranted,
  inputNeeds,
  outputNeeds,
  uncheckedRunningNeeds,
} from "../startup/permissions.ts";
import type { Plan } from "../startup/plan.ts";
import { exists } from "../store/output_path.ts";
import type { Context } from "./context.ts";
import { listInputs, nameInCopy, type Places } from "./inputs.ts";
import { assertFitForTriage, planTriage } from "./options.ts";
import { loadProject, projectAsItIsNow, withInput } from "./project.ts";
import { replayBugs } from "./replay_bugs.ts";
import { resultOf } from "./results.ts";
import { Schedule } from "./schedule.ts";
import { SharedPool } from "./shared_pool.ts";
import { describeBug, summarize, writeReports } from "./summarize.ts";
import { type Group, TriageFolder } from "./triage_folder.ts";

export interface TriageHooks {
  /** When the triage was asked for, on the clock of `performance`. */
  readonly began?: number;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: TriageEvent) => void;
}

export interface TriageEnding extends TriageSummary {
  /** What ended it early, with the status `execution-failed`. */
  readonly refusal?: Refusal;
}

/** Sorts the inputs in `options.paths` into bugs, and reduces one of each. */
export async function runTriage(
  options: CommandOptions & { readonly output: string },
  given: TriageHooks = {},
): Promise<TriageEnding> {
  const hooks = { began: performance.now(), ...given };
  const plan = planTriage(options);
  assertGranted(inputNeeds(plan.options), outputNeeds([options.output], plan.options.cwd));
  const project = loadProject(plan);
  const listing = countInputs(placesOf(plan, resolve(plan.options.cwd!, options.output)));
  if (listing.count === 0) {
    throw new Refusal(`there is no input in ${options.paths.join(", ")}`, {
      hint: "name the folder that the fuzzer writes its findings to; its queue is not read",
    });
  }
  const { snapshot, top, leftOut } = project;
  const folder = await TriageFolder.create(options.output, snapshot, {
    options: plan.options,
    surroundings: { top, roots: [], leftOut },
    groups: [],
    umask: 0,
    spent: { tests: 0, seconds: 0 },
  });
  try {
    return await withContext(folder, plan, listing, hooks, (context) => {
      project.notices.forEach(context.meter.notice);
      if (plan.options.stdin && !options.stdin) {
        context.meter.notice("the command has no {}, so it gets each input on stdin");
      }
      return triage(context, listing, hooks);
    });
  } catch (error) {
    folder.removeIfUnused();
    throw error;
  }
}

/** Goes on with a triage, and takes in the inputs that are new. */
export async function resumeTriage(
  path: string,
  anew: ResumeOptions,
  given: TriageHooks = {},
): Promise<TriageEnding> {
  const hooks = { began: performance.now(), ...given };
  const { folder, plan } = await reopen(path, anew);
  let listing: Listing;
  try {
    assertGranted(inputNeeds(plan.options));
    listing = countInputs(placesOf(plan, folder.path), true);
  } catch (error) {
    folder.close();
    throw error;
  }
  return await withContext(folder, plan, listing, hooks, (context) => {
    for (const path of listing.gone) context.meter.notice(`${path} is gone, so it has nothing new`);
    return triage(context, listing, hooks);
  });
}

/** Says which bugs the command still has. */
export async function replayTriage(
  path: string,
  anew: ResumeOptions,
  hooks: TriageHooks = {},
): Promise<ReplayedBug[]> {
  const { folder, plan } = await reopen(path, anew);
  return await withContext(folder, plan, { readsAnew: true }, hooks, replayBugs);
}

/** The least Deno flags under which the command line makes this triage, and resumes it. */
export function triageFlags(options: CommandOptions, alsoRead: readonly string[]): string[] {
  const plan = planTriage(options);
  return flagsFor(options, { plan, loaded: loadProject(plan) }, alsoRead);
}

async function reopen(path: string, anew: ResumeOptions) {
  assertFitForTriage(anew);
  assertGranted(outputNeeds([path]));
  const folder = await TriageFolder.open(path);
  try {
    return { folder, plan: planAnew(folder.stored.options, anew) };
  } catch (error) {
    folder.close();
    throw error;
  }
}

interface Listing {
  readonly places: Places;
  readonly count: number;
  /** That of the first input in the copy. */
  readonly name?: string;
  /** The paths that are there no more. */
  readonly gone: readonly string[];
}

/** The inputs may lie beside the output, the program and what is copied with it. */
function placesOf(
  { options: { paths, cwd, with: extras = [] }, commands }: Plan,
  output: string,
): Places {
  const others = [output, ...extras, ...commands.flat()];
  return { paths, cwd, besides: others.map((path) => resolve(cwd!, path)) };
}

function countInputs(all: Places, mayBeGone = false): Listing {
  const gone = all.paths.filter((path) => mayBeGone && !exists(resolve(all.cwd!, path)));
  const places = { ...all, paths: all.paths.filter((path) => !gone.includes(path)) };
  let count = 0;
  let name: string | undefined;
  for (const input of listInputs(places)) if (count++ === 0) name = nameInCopy(input);
  return { places, count, name, gone };
}

/** Closes the folder afterwards. */
async function withContext<T>(
  folder: TriageFolder,
  plan: Plan,
  { name = "input", readsAnew }: { name?: string; readsAnew?: boolean },
  { signal, began, onEvent }: TriageHooks,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const { surroundings, spent } = folder.stored;
  const notice = (message: string) => onEvent?.({ type: "notice", message });
  const files = readsAnew && projectAsItIsNow(plan, notice) || folder.snapshot;
  // Ignored files stay as private support: the bugs share one copy, and any may need them.
  const project = asLoaded(withSandbox(files, plan.options), surroundings);
  const sample = withInput(project, { path: name, bytes: NOTHING }).snapshot;
  const snapshot = withSandbox(sample, plan.options);
  const redact = (text: string) => redactorOf(snapshot)(withoutHome(text));
  const meter = new Meter([], {
    signal,
    began,
    spent,
    maxMilliseconds: plan.options.maxMilliseconds,
    onEvent: (event) => {
      if (event.type === "notice") notice(event.message);
    },
  });
  let shared: SharedPool | undefined;
  try {
    assertGranted(uncheckedRunningNeeds(plan, snapshot));
    shared = new SharedPool(snapshot, plan, meter);
    return await work({ plan, project, folder, shared, meter, signal, redact });
  } finally {
    await shared?.pool.close();
    meter.close();
    folder.close();
  }
}

async function triage(
  context: Context,
  { places, count, name = "input" }: Listing,
  { began, onEvent }: TriageHooks & { began: number },
): Promise<TriageEnding> {
  const { folder, meter } = context;
  const tell = (group?: Group) => {
    const { stage, survey: { done } } = schedule;
    const { tests, seconds } = meter;
    const bugs = folder.bugs.length;
    onEvent?.({ type: "progress", stage, inputs: count, done, bugs, tests, seconds });
    const result = group && resultOf(folder, group);
    if (!result) return;
    folder.stored.spent = { tests, seconds };
    onEvent?.({ type: "reduced", bug: describeBug(group, result, context) });
  };
  const schedule: Schedule = new Schedule(context, listInputs(places), began, tell);
  let fresh = 0;
  for (const input of listInputs(places)) if (!folder.has(input)) fresh++;
  let status: Status = "completed";
  let refusal: Refusal | undefined;
  try {
    await schedule.run(name);
    if (folder.bugs.length === 0) status = "baseline-failed";
  } catch (error) {
    if (error instanceof Refusal && folder.groups.length > 0) refusal = error;
    else if (!(error instanceof Stop)) throw error;
    status = error instanceof Stop ? error.status : "execution-failed";
  }
  const { isOver, added } = schedule.survey;
  const summary = summarize(status, isOver ? 0 : Math.max(0, fresh - added), context);
  folder.stored.spent = { tests: meter.tests, seconds: meter.seconds };
  folder.save();
  writeReports(summary, context);
  return { ...summary, refusal };
}
