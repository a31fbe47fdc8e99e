import { Refusal } from "../../model/refusal.ts";

const MOST_COPIES = 1000;

/** How to start one worker. */
export interface WorkerSpec {
  /** Unique in a run, for messages and reports. */
  readonly name: string;
  readonly argv: readonly string[];
}

/** The workers of all `--worker '[N*]CMD'` values. `split` turns a CMD into words. */
export function workerSpecs(
  values: readonly string[],
  split: (command: string) => readonly string[],
): WorkerSpec[] {
  const specs = values.flatMap((value) => {
    const [, count = "1", command] = /^\s*(?:(\d+)\s*\*)?(.*)$/s.exec(value)!;
    const argv = split(command.trim());
    if (argv.length === 0 || Number(count) < 1 || Number(count) > MOST_COPIES) {
      throw new Refusal(
        `--worker '${value}' is not CMD or N*CMD, with N from 1 to ${MOST_COPIES}`,
        {
          hint: "for example: --worker '4*ssh build1 mbr worker'",
        },
      );
    }
    return Array.from({ length: Number(count) }, () => ({ name: command.trim(), argv }));
  });
  return specs.map(({ name, argv }, index) => {
    const twins = specs.filter((other) => other.name === name);
    return { name: twins.length > 1 ? `${name} #${twins.indexOf(specs[index]) + 1}` : name, argv };
  });
}
