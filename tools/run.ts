import { fromFileUrl } from "@std/path";

/** The top of the checkout, with a trailing separator. */
export const ROOT = fromFileUrl(new URL("..", import.meta.url));

/** Runs a program to its end and returns its stdout. A failure throws, with all that it printed. */
export async function run(
  [program, ...args]: readonly string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const output = await new Deno.Command(program, { args, cwd: ROOT, ...options }).output();
  const [stdout, stderr] = [output.stdout, output.stderr].map((s) => new TextDecoder().decode(s));
  if (output.success) return stdout;
  throw new Error(`${[program, ...args].join(" ")} exited with ${output.code}\n${stdout}${stderr}`);
}
