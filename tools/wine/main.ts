// Runs end-to-end tests with the Windows build of Deno: deno task test:wine [FILE...] [--filter TEXT]
import { join } from "@std/path";
import { ROOT } from "../run.ts";
import { relayTests, testArguments } from "../test_run.ts";
import { serveGit } from "./git_relay.ts";
import { WinePrefix } from "./prefix.ts";

const wine = new WinePrefix(join(ROOT, "dist", `wine-${Deno.version.deno}`));
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  Deno.addSignalListener(signal, () => wine.stop().then(() => Deno.exit(130)));
}
await wine.prepare();
try {
  await using git = serveGit((path) => wine.linuxPath(path));
  const args = [
    ...testArguments(Deno.args),
    "--cached-only",
    "--preload=./tools/wine/own_cache.ts",
  ];
  Deno.exitCode = await relayTests(wine.startDeno(args, { GIT_RELAY: git.url }));
} finally {
  await wine.stop();
}
// A process that outlives wine's server may still hold a pipe.
Deno.exit();
