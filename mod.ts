/**
 * A test-case reducer: it shrinks an input while a test keeps finding it interesting.
 *
 * Import it for {@linkcode reduce}, {@linkcode reduceCommand} and {@linkcode Session}, or run it
 * for the command line: `deno run -A jsr:@mbr/reduce bug.c -- gcc -c bug.c`.
 *
 * @example
 * ```ts
 * import { reduce } from "@mbr/reduce";
 * import { assertEquals } from "@std/assert";
 *
 * const { result } = await reduce("let a = [1, boom, 3];", (text) => text.includes("boom"));
 * assertEquals(result.trim(), "boom");
 * ```
 *
 * @module
 */

export type { CommandOptions } from "./src/app/api/command_options.ts";
export type { Input, Reduced } from "./src/app/api/input.ts";
export { type Request, Session } from "./src/app/api/manual_session.ts";
export { type Control, reduce, type ReduceOptions, type Reduction } from "./src/app/api/reduce.ts";
export { type CommandReduction, reduceCommand } from "./src/app/api/reduce_command.ts";
export {
  replayTriage,
  resumeTriage,
  triage,
  type TriageControl,
  type TriageOptions,
  type TriageResumeOptions,
} from "./src/app/api/triage.ts";
export type { Budget } from "./src/model/budget.ts";
export type { Culprit } from "./src/model/culprit.ts";
export type { EventDetail, Outlook, Progress, ReductionEvent } from "./src/model/event.ts";
export type { FailureRates, Rate } from "./src/model/failure_rate.ts";
export { Refusal } from "./src/model/refusal.ts";
export type { LanguageProfile, SearchOptions } from "./src/model/search_options.ts";
export type { Status } from "./src/model/status.ts";
export type { TestId, TestOrder } from "./src/model/test_order.ts";
export type { Verdict } from "./src/model/verdict.ts";
export type {
  Apart,
  ListedInputs,
  ReplayedBug,
  ReportedBug,
  TriageEvent,
  TriageReport,
  TriageStage,
} from "./src/report/triage/report.ts";

if (import.meta.main) await import("./cli.ts");
