import { join } from "@std/path";
import { run } from "./run.ts";

/**
 * Writes the command line as plain JavaScript, and gives the file to run. It is split where the
 * source imports on demand: as one file, `--version` would load the whole engine.
 */
export async function bundle(folder: string): Promise<string> {
  const flags = ["--quiet", "--code-splitting", "--outdir", folder];
  await run([Deno.execPath(), "bundle", ...flags, "cli.ts"]);
  return join(folder, "cli.js");
}
