// Runs end-to-end tests, and fails if none ran: deno task test:e2e [FILE...] [--filter TEXT]

import { delay } from "@std/async/delay";

const DENO_TEST = ["test", "-A", "--no-check"];

/** Deno's arguments for these files and flags, or for the whole suite. */
export function testArguments(given: readonly string[]): string[] {
  const namesFiles = given.some((word) => word.startsWith("tests"));
  return [...DENO_TEST, ...given, ...namesFiles ? [] : ["tests/e2e/"]];
}

/** Shows what `deno test` prints, and gives its exit code. To Deno, skipping all is a success. */
export async function relayTests(child: Deno.ChildProcess): Promise<number> {
  let printed = "";
  child.stderr.pipeTo(Deno.stderr.writable, { preventClose: true });
  const texts = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const output = Deno.stdout.writable.getWriter();
  const shown = (async () => {
    for (let next; !(next = await texts.read()).done;) {
      printed += next.value;
      await output.write(new TextEncoder().encode(next.value));
    }
  })();
  const { code } = await child.status;
  // Under wine, servers that outlive Deno keep the pipe open.
  await Promise.race([shown, delay(500)]);
  if (code !== 0 || Number(/(\d+) passed/.exec(printed)?.[1]) > 0) return code;
  console.error("error: no test ran");
  return 1;
}

if (import.meta.main) {
  const options = { args: testArguments(Deno.args), stdout: "piped", stderr: "piped" } as const;
  Deno.exit(await relayTests(new Deno.Command(Deno.execPath(), options).spawn()));
}
