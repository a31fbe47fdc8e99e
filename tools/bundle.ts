import { run } from "./run.ts";

/** Writes the whole command line as one JavaScript file. */
export async function bundle(output: string): Promise<void> {
  await run([Deno.execPath(), "bundle", "--quiet", "--output", output, "cli.ts"]);
}
