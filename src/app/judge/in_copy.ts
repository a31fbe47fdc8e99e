import { Pool } from "../../evaluator/pool.ts";
import type { View } from "../../model/confinement.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Meter } from "../run/meter.ts";
import type { Plan } from "../startup/plan.ts";
import { Trials } from "./trials.ts";

/** Without its cache, a build may have far more to do. */
const PATIENCE = { milliseconds: 120_000, times: 10 };

/** The limit on a run in another snapshot, where one of the original took so long. */
export function patientLimit({ options }: Plan, milliseconds: number): number {
  return options.timeoutMilliseconds ?? PATIENCE.milliseconds + PATIENCE.times * milliseconds;
}

/** Runs commands in a pool for another snapshot. It gives nothing if the copy cannot be made. */
export async function inCopy<T>(
  snapshot: Snapshot,
  { plan, meter, limit, view }: { plan: Plan; meter: Meter; limit: number; view?: View },
  work: (trials: Trials) => Promise<T>,
): Promise<T | undefined> {
  const { jobs, workers, options } = plan;
  const pool = new Pool(snapshot, {
    jobs,
    workers: jobs ? [] : workers,
    outputLimit: options.outputLimit,
    limitsMemory: options.memoryLimit !== undefined,
  });
  const limited = { ...plan, options: { ...options, timeoutMilliseconds: limit } };
  try {
    return await work(new Trials(limited, pool, meter, snapshot, view));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  } finally {
    await pool.close();
  }
}
