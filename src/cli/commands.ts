import { learntLanguages, passCatalog, profileCatalog, profileNamed } from "../app/api/catalog.ts";
import type { CommandOptions, ResumeOptions } from "../app/api/command_options.ts";
import { Stop } from "../app/run/meter.ts";
import { defaultOutputs, exists, OutputTaken } from "../app/store/output_path.ts";
import { leastFlags, runChecks, runReduction } from "../app/run/new_run.ts";
import type { Ending } from "../app/run/ending.ts";
import { replay, resume } from "../app/run/resume.ts";
import { serve } from "../app/api/serve.ts";
import type { Hooks } from "../app/judge/test_bench.ts";
import { resumeTriage, runTriage, triageFlags } from "../app/triage/triage.ts";
import { isTriageFolder } from "../app/triage/triage_folder.ts";
import { describeConfinement } from "../model/confinement.ts";
import { Refusal } from "../model/refusal.ts";
import { counted, formatBytes, formatDuration } from "../report/quantities.ts";
import { safeText, shownText } from "../report/safe_text.ts";
import { pasteable } from "../report/pasteable.ts";
import { sizeOf } from "../report/size.ts";
import { completionScript } from "./arguments/completions.ts";
import { withConfig } from "./arguments/config.ts";
import { nearest } from "../model/did_you_mean.ts";
import { EXIT_CODES } from "./failure.ts";
import { type Arguments, SUBCOMMANDS } from "./arguments/options.ts";
import { type Interruption, listenForSignals } from "./signals.ts";
import { showReplay, watchTriage } from "./triage.ts";
import { writeStdout } from "./terminal/stdout.ts";
import { printEnding } from "./terminal/summary.ts";
import { createDisplay } from "./terminal/create_display.ts";
import { writeStderr } from "./terminal/stream.ts";

/** Each gives the exit code. */
export const COMMANDS: Record<string, (given: Arguments) => number | Promise<number>> = {
  reduce(given) {
    const { shown, options } = runOptions(given);
    return watch(
      shown,
      (hooks) => inFreeFolder(options, (placed) => runReduction(placed, hooks)),
      ([result, output], interruption) => end(result, interruption, output, shown),
    );
  },

  triage(given) {
    const { shown, options } = runOptions(given, "mbr triage crashes -- ./fuzzer {}");
    return watchTriage(shown, (hooks) => inFreeFolder(options, (one) => runTriage(one, hooks)));
  },

  check(given) {
    const { shown, options } = runOptions(given);
    return watch(shown, (hooks) => runChecks(options, hooks), (checked) => {
      const { failure, signature, loaded: { snapshot }, milliseconds, options, confinement } =
        checked;
      const original = sizeOf(snapshot.files);
      const subject = snapshot.before
        ? `the change to ${counted(original.files, "file")}`
        : `${counted(original.files, "file")} of ${formatBytes(original.bytes)}`;
      const text = `${failure}\nwould reduce ${subject}, ` +
        `beside ${counted(snapshot.support.length, "support file")}; ` +
        `one run takes ${formatDuration(milliseconds / 1000)}\n` +
        `the tests are ${describeConfinement(confinement)}`;
      const parsed = snapshot.before ? [] : snapshot.files;
      const learnt = Object.entries(learntLanguages(parsed, options)).flatMap((
        [family, facts],
      ) => [
        `learnt the language of ${family} from the text:`,
        ...facts.map(([label, fact]) => `  ${label.padEnd(12)} ${fact}`),
      ]);
      const lines = [text, ...learnt].join("\n");
      writeStdout(
        `${safeText(shown.json ? JSON.stringify({ signature, original, confinement }) : lines)}\n`,
      );
      return 0;
    });
  },

  async permissions(given) {
    const { options } = runOptions(given);
    const [first, ...paths] = options.paths;
    const alsoRead = given.config ? [given.config] : [];
    const flags = first === "triage" && paths.length > 0
      ? triageFlags({ ...options, paths }, alsoRead)
      : await leastFlags(options, alsoRead);
    writeStdout(`${pasteable(flags)}\n`);
    return 0;
  },

  resume(given) {
    const [folder, anew] = folderAndOptions("resume", given);
    if (isTriageFolder(folder)) {
      return watchTriage(given, async (hooks) => [await resumeTriage(folder, anew, hooks), folder]);
    }
    return watch(
      given,
      (hooks) => resume(folder, anew, hooks),
      (result, interruption) => end(result, interruption, folder, given),
    );
  },

  replay(given) {
    const [folder, anew] = folderAndOptions("replay", given);
    if (isTriageFolder(folder)) return showReplay(folder, anew, given);
    return watch(given, (hooks) => replay(folder, anew, hooks), ({ stdout, stderr }) => {
      if (given.quiet) return 0;
      writeStdout(shownText(stdout.bytes));
      const printed = shownText(stderr.bytes).replace(/[^\n]$/, "$&\n");
      writeStderr(`${printed}the result still shows the failure\n`);
      return 0;
    });
  },

  passes(given) {
    assertNoOperands("passes", given);
    const passes = passCatalog();
    const width = Math.max(...passes.map(({ name }) => name.length));
    for (const { name, strategy, description } of passes) {
      writeStdout(`${name.padEnd(width)}  ${strategy.padEnd(8)}  ${description}\n`);
    }
    return 0;
  },

  languages({ paths = [], command }) {
    if (paths.length > 1 || command) {
      throw new Refusal("mbr languages takes at most one name", {
        hint: "to reduce a file called languages, write ./languages",
      });
    }
    const lines = paths.length
      ? [JSON.stringify(profileNamed(paths[0]), null, 2)]
      : profileCatalog().map(({ name, files }) => `${name.padEnd(12)} ${files.join(" ")}`.trim());
    writeStdout(`${lines.join("\n")}\n`);
    return 0;
  },

  worker(given) {
    assertNoOperands("worker", given);
    return serve(given.jobs);
  },

  completions({ paths = [] }) {
    writeStdout(completionScript(paths.length === 1 ? paths[0] : undefined));
    return 0;
  },
};

/** Gives what the run gives, and its folder: the one that was asked for, or the first free default. */
async function inFreeFolder<T>(
  options: CommandOptions,
  run: (options: CommandOptions & { output: string }) => Promise<T>,
): Promise<[T, string]> {
  const output = options.output ?? defaultOutputs().at(-1)!;
  try {
    return [await run({ ...options, output }), output];
  } catch (error) {
    // Runs that start together in one folder all see the same default as free.
    if (error instanceof OutputTaken && options.output === undefined) {
      return inFreeFolder(options, run);
    }
    throw error;
  }
}

/** Runs work under the display and the signal handlers, and concludes once the display is gone. */
async function watch<T>(
  { quiet }: Arguments,
  work: (hooks: Hooks) => Promise<T>,
  conclude: (result: T, interruption: Interruption) => number,
): Promise<number> {
  const interruption = listenForSignals();
  const display = createDisplay({ quiet });
  // The user's wait began with the process, where the clock of `performance` is zero.
  const hooks = {
    signal: interruption.signal,
    onEvent: display.show,
    hidesFailure: quiet,
    began: 0,
  };
  try {
    return conclude(await work(hooks).finally(display.close), interruption);
  } catch (error) {
    if (error instanceof Stop) return interruption.exitCode ?? EXIT_CODES[error.status];
    throw error;
  }
}

function end(result: Ending, { exitCode }: Interruption, folder: string, shown: Arguments): number {
  const { status } = result.report;
  return printEnding(result, folder, shown) ??
    (status === "cancelled" && exitCode || EXIT_CODES[status]);
}

function runOptions(
  given: Arguments,
  example = "mbr bug.c -- gcc -c bug.c",
): { shown: Arguments; options: CommandOptions } {
  const { json, quiet, config: _, paths = [], command = [], ...options } = withConfig(given);
  if (command.length === 0 && paths.length > 0) {
    const near = !exists(paths[0]) && nearest(paths[0], Object.keys(SUBCOMMANDS));
    throw new Refusal("no command is given", {
      hint: near ? `did you mean mbr ${near}?` : `put -- before the command, as in: ${example}`,
    });
  }
  return { shown: { json, quiet }, options: { ...options, paths, command } };
}

function folderAndOptions(name: string, given: Arguments): [string, ResumeOptions] {
  const { paths = [], command, json: _json, quiet: _quiet, ...anew } = given;
  if (paths.length === 1 && !command) return [paths[0], anew];
  throw new Refusal(`mbr ${name} takes one result folder, and no command`, {
    hint: `for example: mbr ${name} mbr-out`,
  });
}

function assertNoOperands(name: string, { paths, command }: Arguments): void {
  if (!paths && !command) return;
  throw new Refusal(`mbr ${name} takes no path or command`, {
    hint: `to reduce a file called ${name}, write ./${name}`,
  });
}
