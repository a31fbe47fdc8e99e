import type { Observation } from "./observation.ts";

/** The times of the command and of the one that it is slower than. */
export interface Timing {
  /** Processor time is used where the system shows it. */
  readonly clock: "processor" | "elapsed";
  readonly milliseconds: number;
  readonly referenceMilliseconds: number;
}

export function timingOf(run: Observation, reference: Observation): Timing {
  const [own, other] = [run.processorMilliseconds, reference.processorMilliseconds];
  return own !== undefined && other !== undefined
    ? { clock: "processor", milliseconds: own, referenceMilliseconds: other }
    : {
      clock: "elapsed",
      milliseconds: Math.round(run.milliseconds),
      referenceMilliseconds: Math.round(reference.milliseconds),
    };
}

export function describeTiming({ clock, milliseconds, referenceMilliseconds }: Timing): string {
  return `${milliseconds} ms of ${clock} time against ${referenceMilliseconds} ms`;
}
