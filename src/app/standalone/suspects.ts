import { basename, isAbsolute, join } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import { shellCommand, shellQuote } from "../../model/shell.ts";
import type { CrashingCall } from "../../predicate/failure.ts";
import { unedited } from "../../source/candidate.ts";
import { toolName } from "../filing/known_tools.ts";
import type { RunOptions } from "../judge/trials.ts";
import type { StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { Call, Unit } from "./compiler.ts";
import { compilerOf } from "./compilers.ts";
import { callOf, callsInLine, listedCalls, printedCalls } from "./printed_calls.ts";

const TRACE = "--trace --print-directory";
/** They make CMake's and Automake's makefiles, GNU make and Cargo print each call whole. */
const VERBOSE_VARIABLES = {
  VERBOSE: "1",
  V: "1",
  GNUMAKEFLAGS: TRACE,
  CARGO_TERM_VERBOSE: "true",
};
const VERBOSITY = /^(?:-[qv]+|--verbose|--quiet)$/;
const DATABASE = "compile_commands.json";
const TELLS_OF_FAILURE = /error|\*\*\*|FAILED|In file included from|Program arguments/i;

type Context = Pick<StartUpContext, "snapshot" | "trials">;

export interface Suspect {
  readonly unit: Unit;
  /** The build's output says that it failed, or names its source or its product in an error. */
  readonly isNamed: boolean;
}

/** Runs the user's command on the original, so that it prints the calls that it makes. */
export async function runVerbosely(
  { snapshot, trials }: Context,
  options: RunOptions,
): Promise<Observation> {
  const { argv: [program, ...args], absolute } = snapshot.commands[MAIN_COMMAND];
  const flag = { cargo: "-vv", moon: "--verbose" }[toolName(program)];
  // After the subcommand, and before any `--`.
  const at = args.includes("--") ? args.indexOf("--") : args.length;
  const given = args.slice(0, at).findIndex((word) => VERBOSITY.test(word));
  const run = (variables: Record<string, string>) => {
    const variation = {
      args: !flag ? args : given < 0 ? args.toSpliced(at, 0, flag) : args.with(given, flag),
      absolute: absolute.map((index) => flag && given < 0 && index > at ? index + 1 : index),
      env: { ...variables, ...snapshot.env },
    };
    return trials.once(unedited(trials.original), MAIN_COMMAND, { ...options, variation });
  };
  const first = await run({ ...VERBOSE_VARIABLES, GNUMAKEFLAGS: `${TRACE} --output-sync=target` });
  // To keep the output of its jobs apart, make 4.3 needs /tmp, and it crashes if that is denied.
  const mayBeDenied = first.mechanism === "landlock" && printedCalls(first).calls.length === 0;
  return mayBeDenied ? await run(VERBOSE_VARIABLES) : first;
}

/** The units that a failed build may have stopped at, the likeliest first. */
export function suspectsOf(run: Observation, { snapshot }: Pick<Context, "snapshot">): Suspect[] {
  const { workspace } = run.folders;
  const { calls, rest } = printedCalls(run);
  const complaints = rest.split("\n").filter((line) => TELLS_OF_FAILURE.test(line)).join("\n");
  const words = new Set(complaints.split(/[\s/\\:,'`‘’[\]]+/));
  const suspects = (call: Call, isBlamed = false): Suspect[] =>
    compilerOf(call.argv[0])!.units(call).map((unit) => {
      const product = call.argv[call.argv.indexOf("-o") + 1];
      const paths = [...unit.sources, ...call.argv.includes("-o") && product ? [product] : []];
      return { unit, isNamed: isBlamed || paths.some((path) => words.has(basename(path))) };
    });

  const { argv } = snapshot.commands[MAIN_COMMAND];
  const typed = [
    callOf(argv, workspace, { tops: [workspace] }) ?? [],
    ...argv.slice(1).map((line) => callsInLine(line, workspace, { tops: [workspace] })),
  ].flat();
  const { top = workspace, configured = [] } = snapshot.site ?? {};
  const outside = top === workspace ? [] : configured.map((place) => join(top, place));
  const listed = ["", ...configured]
    .flatMap((place) => listedCalls(join(top, place, DATABASE), { tops: [top], outside }));
  const all = [
    ...calls.filter(({ isBlamed }) => isBlamed).flatMap((call) => suspects(call, true)),
    ...typed.flatMap((call) => suspects(call, typed.length === 1)),
    ...[...calls.toReversed(), ...listed].flatMap((call) => suspects(call)),
  ]
    // To try a call outside the project would write there.
    .filter(({ unit, isNamed }) => isNamed || !isAbsolute(unit.folder))
    .toSorted((a, b) => Number(b.isNamed) - Number(a.isNamed));
  const keyOf = ({ unit: { argv, folder, sources } }: Suspect) =>
    JSON.stringify([argv, folder, sources]);
  return Array.from(Map.groupBy(all, keyOf).values(), ([first]) => first);
}

/** The whole call of a unit. */
export function compiling({ argv, sources, folder }: Unit): Call {
  return { argv: [...argv, ...sources], folder };
}

/** What runs a call in a copy, in place of the user's command. */
export function variationFor(
  { argv: [program, ...args], folder }: Call,
): CrashingCall["variation"] {
  if (folder === "") return { program, args };
  const there = shellQuote(folder);
  const line = `cd -- ${there} && exec ${shellCommand([program, ...args])}`;
  return {
    program: "sh",
    args: ["-c", isAbsolute(folder) ? line : `mkdir -p -- ${there} && ${line}`],
  };
}
