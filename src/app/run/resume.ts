import type { Observation } from "../../model/observation.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions, ResumeOptions } from "../api/command_options.ts";
import { absoluteWritable, withSandbox } from "../confine/settings.ts";
import { Judge } from "../judge/judge.ts";
import {
  assertGranted,
  inPlaceNeeds,
  outputNeeds,
  uncheckedRunningNeeds,
} from "../startup/permissions.ts";
import { makePlan, type Plan } from "../startup/plan.ts";
import type { Ending } from "./ending.ts";
import { CommandRun } from "./reduction.ts";
import { changingAlone } from "../store/in_place_lock.ts";
import { ResultFolder } from "../store/result_folder.ts";
import { type Hooks, TestBench } from "../judge/test_bench.ts";

/** Continues the session in a result folder. Its budgets do not carry over; its jobs do. */
export function resume(path: string, anew: ResumeOptions, hooks: Hooks): Promise<Ending> {
  return withFolder(path, anew, (folder, plan, snapshot) => {
    const { originals } = folder.run;
    assertGranted(inPlaceNeeds(originals?.roots));
    const run = () => new CommandRun({ plan, snapshot, folder, originals }, hooks).run();
    return changingAlone(originals?.roots, run);
  });
}

/** Repairs `reduced/`, and runs the best result again. It is refused if the failure is gone. */
export function replay(path: string, anew: ResumeOptions, hooks: Hooks): Promise<Observation> {
  return withFolder(path, { ...anew, anonymize: false }, async (folder, plan, snapshot) => {
    const best = folder.restoreBest();
    const bench = new TestBench(plan, snapshot, best, { ...hooks, view: folder.run.failure?.view });
    try {
      folder.notices.forEach(bench.meter.notice);
      const { failure, surroundings } = folder.run;
      if (!failure) return (await bench.startUp(surroundings)).observation;
      return (await bench.recheck(new Judge(failure, bench.trials))).observation;
    } finally {
      await bench.close();
    }
  });
}

/** The plan of a stored run, with what may change. */
export function planAnew(options: CommandOptions, anew: ResumeOptions): Plan {
  const budget = { maxTests: undefined, maxMilliseconds: undefined };
  const writable = [
    ...options.writable ?? [],
    ...(anew.writable ?? []).map((one) => absoluteWritable(one)),
  ];
  return makePlan({ ...options, ...budget, ...anew, writable });
}

async function withFolder<T>(
  path: string,
  anew: ResumeOptions,
  use: (folder: ResultFolder, plan: Plan, snapshot: Snapshot) => Promise<T>,
): Promise<T> {
  assertGranted(outputNeeds([path]));
  const folder = await ResultFolder.open(path);
  try {
    const plan = planAnew(folder.run.options, anew);
    const snapshot = withSandbox(folder.snapshot, plan.options);
    assertGranted(uncheckedRunningNeeds(plan, snapshot));
    return await use(folder, plan, snapshot);
  } finally {
    folder.close();
  }
}
