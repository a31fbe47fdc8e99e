import { assertEquals } from "@std/assert";
import { fromFileUrl, join } from "@std/path";
import { withScratch } from "../../bench/supervise.ts";

const WRAPPER = fromFileUrl(new URL("../../bench/logged_test.sh", import.meta.url));

/** The bytes of each call that gets logged. */
function loggedSizes(script) {
  return withScratch(async (folder) => {
    const [test, log] = [join(folder, "test.sh"), join(folder, "log")];
    await Deno.writeTextFile(test, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    await Deno.writeTextFile(log, "");
    await Deno.writeTextFile(join(folder, "a.c"), "int a;\n");
    const env = { BENCH_TEST: test, BENCH_LOG: log, BENCH_INPUT: "a.c" };
    await new Deno.Command(WRAPPER, { cwd: folder, env }).output();
    const lines = (await Deno.readTextFile(log)).split("\n").slice(0, -1);
    return lines.map((line) => Number(line.split("\t")[1]));
  });
}

Deno.test("the benchmark logs the size of an interesting candidate", async () => {
  assertEquals(await loggedSizes("true"), [7]);
});

Deno.test("a candidate that is removed during its test is not logged as empty", async () => {
  assertEquals(await loggedSizes("rm a.c"), []);
});
