import type { Culprit } from "../../model/culprit.ts";
import type { FailureRates } from "../../model/failure_rate.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { TestOrder } from "../../model/test_order.ts";
import { checkOptions } from "./check_options.ts";
import type { CommandOptions } from "./command_options.ts";
import { runReduction } from "../run/new_run.ts";
import type { Control } from "./reduce.ts";
import { warnOfFaults } from "./warn_of_faults.ts";

/** How {@linkcode reduceCommand} ended. */
export interface CommandReduction {
  /** `completed`, `budget-exhausted`, `cancelled` or `final-failed`. */
  readonly status: Status;
  /** The best files, by their paths in the copy. With `since`, those that the change writes. */
  readonly result: Record<string, Uint8Array>;
  /** With `since`: the least change, for `git apply`. */
  readonly diff?: Uint8Array;
  /** With `since`: the commit to which `diff` applies. */
  readonly commit?: string;
  /** With `since`: where bisection found the fault. */
  readonly culprit?: Culprit;
  /** With `reduceArgs`: what is left of the command. */
  readonly reducedCommand?: readonly string[];
  /** With `reduceArgs`: what is left of `env`. */
  readonly reducedEnv?: Readonly<Record<string, string>>;
  /** If the failed test passes alone: the tests that it fails after. */
  readonly testOrder?: TestOrder;
  /** How many commands were run. */
  readonly tests: number;
  /** How often the original failed, and the result after it was accepted. */
  readonly failureRate?: FailureRates;
  /** The failure that was kept, as flags of the command line. */
  readonly signature: string;
}

/**
 * Shrinks files while a command keeps failing on them in the same way, as the command line does.
 * It writes a result folder only if `output` names one. Whatever makes the command line exit with
 * 2, 3 or 5 throws a {@linkcode Refusal}.
 *
 * @example
 * ```ts
 * import { reduceCommand } from "@mbr/reduce";
 * import { assertEquals } from "@std/assert";
 *
 * const cwd = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${cwd}/log.txt`, "one\ntwo\nneedle\nthree\n");
 * const { result } = await reduceCommand({
 *   cwd,
 *   paths: ["log.txt"],
 *   command: ["grep", "needle", "log.txt"],
 *   expect: 0,
 * });
 * assertEquals(new TextDecoder().decode(result["log.txt"]).trim(), "needle");
 * await Deno.remove(cwd, { recursive: true });
 * ```
 */
export async function reduceCommand(
  { signal, onEvent, ...options }: CommandOptions & Control,
): Promise<CommandReduction> {
  checkOptions(options);
  if (options.anonymize && options.output === undefined) {
    throw new Refusal("anonymize needs a result folder to write share/ in", {
      hint: "give output",
    });
  }
  const { report, files, diff, env, refusal } = await runReduction(options, {
    signal,
    onEvent: (event) => onEvent?.(event),
  });
  warnOfFaults(report.passFaults);
  const { status, tests, signature, reducedCommand, since, testOrder } = report;
  if (refusal && status !== "final-failed") throw refusal;
  const result = Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]));
  return {
    status,
    result,
    ...diff && { diff },
    ...since && { commit: since.commit, culprit: since.culprit },
    ...reducedCommand && { reducedCommand, reducedEnv: env },
    ...testOrder && { testOrder },
    tests: tests.executed,
    failureRate: report.failureRate,
    signature,
  };
}
