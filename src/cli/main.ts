import { VERSION } from "../app/api/version.ts";
import { reportFailure } from "./failure.ts";
import { helpText } from "./arguments/help.ts";
import { parseArguments } from "./arguments/parse_arguments.ts";
import { writeStdout } from "./terminal/stdout.ts";
import { writeStderr } from "./terminal/stream.ts";

/** Runs a command line, and gives its exit code. Heavy modules load only when they are needed. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    const standsIn = namedAsCreduce();
    if (standsIn || args[0] === "creduce") {
      const { runCreduce } = await import("./creduce/run.ts");
      return await runCreduce(args.slice(standsIn ? 0 : 1));
    }
    if (args.length === 0) {
      writeStderr(helpText("reduce"));
      return 2;
    }
    const { subcommand, given } = parseArguments(
      args[0] === "help" && args.length < 3 ? [...args.slice(1), "--help"] : args,
    );
    if (given.help || given.version) {
      writeStdout(given.help ? helpText(subcommand) : `mbr ${VERSION}\n`);
      return 0;
    }
    const { COMMANDS } = await import("./commands.ts");
    return await COMMANDS[subcommand](given);
  } catch (error) {
    return reportFailure(error);
  }
}

/** A copy or hard link of the binary has the name as its own; a symlink only in its `argv[0]`. */
function namedAsCreduce(): boolean {
  const isTheName = (path = "") => /(?:^|[\\/])(?:creduce|cvise)(?:\.exe)?$/i.test(path);
  // The first use of `process` takes 15 ms, which a run from source is spared.
  const globals = globalThis as { process?: { argv0?: string } };
  if (Deno.build.standalone && isTheName(globals.process?.argv0)) return true;
  // Older runtimes ask for a permission here.
  const mayAsk = Deno.permissions.querySync({ name: "read" }).state === "granted";
  return mayAsk && isTheName(Deno.execPath());
}
