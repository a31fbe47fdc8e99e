// Runs end-to-end tests with the Windows build of Deno: deno task test:wine [FILE...] [--filter TEXT]
import { join } from "@std/path";
import { ROOT } from "../run.ts";
import { relayTests, testArguments } from "../test_run.ts";
import { WinePrefix } from "./prefix.ts";

const wine = new WinePrefix(join(ROOT, "dist", `wine-${Deno.version.deno}`));
Deno.addSignalListener("SIGINT", () => wine.stop().then(() => Deno.exit(130)));
await wine.prepare();
try {
  Deno.exitCode = await relayTests(wine.startDeno([...testArguments(Deno.args), "--cached-only"]));
} finally {
  await wine.stop();
}
