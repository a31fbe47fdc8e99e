import { delay } from "@std/async/delay";

const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** Daemons are in `sbin`, which is often not on a user's `PATH`. */
const PATH = `${Deno.env.get("PATH")}:/usr/sbin:/sbin`;

/** Runs a program to its end and gives its stdout. A failure is an error. */
export async function run(argv: string[], env: Record<string, string> = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(argv[0], {
    args: argv.slice(1),
    env: { PATH, ...env },
  }).output();
  if (!success) throw new Error(`${argv.join(" ")} failed: ${text(stderr)}`);
  return text(stdout);
}

export function freePort(): number {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  return listener.addr.port;
}

/** Servers that run in the foreground as our own children, so that we can end exactly those. */
export class Daemons {
  readonly #started: { child: Deno.ChildProcess; log: Promise<string> }[] = [];

  /** Settles once `probe` succeeds. If it never does, the error holds the servers' logs. */
  async start(argv: string[], env: Record<string, string>, probe: () => unknown): Promise<void> {
    const child = new Deno.Command(argv[0], {
      args: argv.slice(1),
      env: { PATH, ...env },
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    this.#started.push({ child, log: new Response(child.stderr).text() });
    for (const deadline = Date.now() + 30_000;;) {
      try {
        return void await probe();
      } catch (cause) {
        if (Date.now() > deadline) {
          throw new Error(`${argv[0]} did not come up:\n${await this.stop()}`, { cause });
        }
        await delay(100);
      }
    }
  }

  /** Ends the servers, the last one first, and gives their logs. */
  async stop(): Promise<string> {
    let logs = "";
    for (const { child, log } of this.#started.splice(0).reverse()) {
      try {
        child.kill("SIGTERM");
      } catch {
        // It has failed already, and its log says why.
      }
      await child.status;
      logs += await log;
    }
    return logs;
  }
}
