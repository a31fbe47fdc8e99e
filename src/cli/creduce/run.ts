import type { CommandOptions } from "../../app/api/command_options.ts";
import { runReduction } from "../../app/run/new_run.ts";
import type { Ending } from "../../app/run/ending.ts";
import { changingAlone } from "../../app/store/in_place_lock.ts";
import { outerOf } from "../../model/nesting.ts";
import { VERSION } from "../../app/api/version.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import { counted, formatBytes, formatDuration } from "../../report/quantities.ts";
import { rateSentence } from "../../report/rate_text.ts";
import { renderRefusal } from "../../report/refusal_text.ts";
import { looksBinary, safeLine, shownText } from "../../report/safe_text.ts";
import { COMMANDS } from "../commands.ts";
import { scriptCommand, shellCommands, testCommand } from "./command.ts";
import { realFile, type TestCase, testCases } from "./files.ts";
import { choiceOf, type Flags, numberOf } from "./flag_values.ts";
import { type CreduceArguments, parseCreduceArguments } from "./flags.ts";
import { CREDUCE_HELP } from "./help.ts";
import { openLog } from "./log.ts";
import { Watcher } from "./watcher.ts";
import { listenForSignals } from "../signals.ts";
import { writeStdout } from "../terminal/stdout.ts";
import { writeStderr } from "../terminal/stream.ts";

/** C-Reduce has one exit code for all that goes wrong. */
const FAILED = 1;
const C_FILE = /\.(c|cc|cpp|cxx|c\+\+|i|ii|h|hh|hpp|hxx)$/i;
/** The longest that a timer can wait: 24 days. */
const NO_TIMEOUT = 2 ** 31 - 1;
const SHARE = /^(?:0\.?|0?\.\d+|1(?:\.0*)?)$/;
const PRINTED_BYTES = 1 << 16;

const FRESH_FOLDER = "it runs in a fresh folder that holds only the FILEs; " +
  "name those by relative paths, and everything else by absolute ones";
const REFUSALS: Partial<Record<Status, { cause: string; hint: string }>> = {
  "baseline-failed": { cause: "the test does not exit 0 on the FILEs", hint: FRESH_FOLDER },
  "input-ignored": { cause: "the test exits 0 even on empty files", hint: FRESH_FOLDER },
  "baseline-unstable": {
    cause: "the test does not give the same answer every time",
    hint: "let it retry a rare bug, and give each run its own files and ports",
  },
  "final-failed": {
    cause: "the test no longer exits 0 as it did",
    hint: "see whether a tool or a file that it uses has changed",
  },
};

/** `mbr creduce`: takes a command line of C-Reduce or C-Vise, and gives the exit code. */
export async function runCreduce(args: readonly string[]): Promise<number> {
  try {
    const given = parseCreduceArguments(args);
    if (given.flags.has("--help")) writeStdout(CREDUCE_HELP);
    else if (given.flags.has("--version")) writeStdout(`mbr ${VERSION} (as creduce and cvise)\n`);
    else if (given.flags.has("--list-passes")) await COMMANDS.passes({});
    else return await reduceInPlace(given);
    return 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    writeStderr(renderRefusal(inCreduceTerms(error)));
    return FAILED;
  }
}

async function reduceInPlace(given: CreduceArguments): Promise<number> {
  const { flags, ignored, writable, operands } = given;
  if (choiceOf(flags, "--action", ["reduce", "apply-hints"]) === "apply-hints") {
    throw new Refusal("--action apply-hints is a tool for C-Vise's own passes, which mbr lacks", {
      hint: "run C-Vise itself for that; nothing was changed",
    });
  }
  const { display, write, debug } = openLog(flags);
  const { cases, ...test } = testAndCases(flags, operands);
  const paths = cases.map(({ path }) => path);
  const options = { ...searchOptions(flags, cases), ...test, paths, writable };
  const watching = {
    tidy: flags.has("--tidy"),
    printDiff: flags.has("--print-diff"),
    debug,
    alsoInteresting: numberOf(flags, "--also-interesting", /^-?\d+$/, "an exit code"),
    threshold: numberOf(flags, "--stopping-threshold", SHARE, "a number from 0 to 1"),
  };
  if (ignored.length) writeStderr(`mbr accepts but ignores ${ignored.join(", ")}\n`);

  const interruption = listenForSignals();
  const watcher = new Watcher(cases, watching, display);
  const reduce = () =>
    runReduction(options, {
      signal: AbortSignal.any([interruption.signal, watcher.smallEnough]),
      onEvent: watcher.onEvent,
      onObservation: watcher.onObservation,
      keepCopies: flags.has("--save-temps"),
      hidesFailure: true,
    });
  const ending = await changingAlone(cases.map(({ real }) => real), reduce).finally(display.close);
  watcher.finish(ending.files);
  if (ending.refusal) throw ending.refusal;
  const exitCode = ending.report.status === "cancelled" && interruption.exitCode || 0;
  if (watcher.smallEnough.aborted) write("--stopping-threshold is reached\n");
  printEnding(ending, exitCode !== 0, write);
  return exitCode;
}

function testAndCases(flags: Flags, operands: readonly string[]) {
  const commands = flags.get("--commands");
  const files = operands.slice(commands === undefined ? 1 : 0);
  if (files.length === 0) {
    throw new Refusal("a test and at least one file are needed", {
      hint: "the form is: creduce [flags] TEST FILE..., or creduce [flags] -c COMMANDS FILE...",
    });
  }
  const test = commands === undefined
    ? scriptCommand(operands[0])
    : shellCommands(commands, flags.get("--shell"));
  const cases = testCases(files);
  // A test or a log that lies in a folder under reduction must stay as it is.
  const roots = new Set(cases.map(({ real }) => real));
  const own = [commands === undefined ? operands[0] : undefined, flags.get("--log-file")];
  const support = own.flatMap((path) => path && realFile(path) || []).filter((real) =>
    outerOf(real, roots)
  );
  return { cases, command: testCommand(test, cases), with: support };
}

function searchOptions(flags: Flags, cases: readonly TestCase[]): Partial<CommandOptions> {
  const seconds = numberOf(flags, "--timeout", /^\d+(\.\d+)?$/, "a number of seconds");
  const notC = flags.has("--not-c") &&
    cases.every(({ place, isFolder }) => !isFolder && C_FILE.test(place));
  return {
    expect: 0,
    noSandbox: flags.has("--no-sandbox"),
    allowNewErrors: flags.has("--allow-new-errors"),
    keepNames: flags.has("--keep-names"),
    keepFiles: cases.some(({ isFolder }) => !isFolder),
    jobs: numberOf(flags, "--n", /^0*[1-9]\d*$/, "a whole number of at least 1"),
    timeoutMilliseconds: seconds === undefined ? undefined : 1000 * seconds || NO_TIMEOUT,
    effort: flags.has("--sllooww") ? "max" : undefined,
    language: notC ? "generic" : undefined,
  };
}

/** The reducer's own hints name flags that the stand-in does not have. */
function inCreduceTerms({ status, message, details, hint }: Refusal): Refusal {
  const own = status && REFUSALS[status];
  if (!own) return new Refusal(message, { details, hint: hint?.replace(/, or leave .*/, "") });
  const fits = hint !== undefined && !/--\w/.test(hint);
  return new Refusal(own.cause, { details: [message, ...details], hint: fits ? hint : own.hint });
}

function printEnding(
  { report, files }: Ending,
  stopped: boolean,
  write: (text: string) => void,
): void {
  const { original, final, tests, seconds } = report;
  write(
    `${stopped ? "stopped; so far reduced" : "reduced"} ${formatBytes(original.bytes)} to ` +
      `${formatBytes(final.bytes)} in ${counted(tests.executed, "test")} and ` +
      `${formatDuration(seconds)}${stopped ? "; run the same command to go on" : ""}\n`,
  );
  const rate = rateSentence(report);
  if (rate) write(`${rate}\n`);
  if (stopped || final.bytes > PRINTED_BYTES) return;
  for (const { path, bytes } of files.filter(({ bytes }) => !looksBinary(bytes))) {
    writeStdout(`--- ${safeLine(path)} ---\n${shownText(bytes).replace(/[^\n]$/, "$&\n")}`);
  }
}
