import { assertEquals, assertStringIncludes } from "@std/assert";
import { e2e, haystack, type Sandbox, until } from "./harness.ts";

const FILES = {
  "in.txt": haystack(100, { 9: "alpha" }),
  // While `hold` exists, it hangs on small inputs, deaf to all signals but KILL.
  "test.sh": "#!/bin/sh\ngrep -q alpha in.txt || exit 1\n" +
    'if [ -e "$TOP/hold" ] && [ $(wc -l < in.txt) -lt 10 ]; then\n' +
    `  trap '' INT TERM HUP\n  sh -c 'sleep 600; :' "$TOP/sleeper" &\n  echo >> "$TOP/hangs"\n  wait\nfi\n`,
  "../hold": "",
};

function start(box: Sandbox, ...more: string[]) {
  const options = ["-j1", "--expect", "0", "--timeout", "10m", "--env", `TOP=${box.top}`];
  return box.start(["in.txt", ...options, ...more, "--", "./test.sh"]);
}

const hangs = (box: Sandbox) => box.exists("../hangs") && hasLivingTest(box);

/** A test's own process ids mean nothing outside its namespace, so it is found by its arguments. */
function hasLivingTest(box: Sandbox): boolean {
  const { stdout } = new Deno.Command("ps", { args: ["axww", "-o", "args="] }).outputSync();
  return new TextDecoder().decode(stdout).includes(`${box.top}/sleeper`);
}

for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]] as const) {
  e2e(`${signal} stops at once, saves, and says how to go on`, FILES, async (box) => {
    const { child, finished } = start(box);
    await until("a test hangs", () => hangs(box));
    child.kill(signal);
    const run = await finished;
    assertEquals([run.code, box.report().status], [code, "cancelled"]);
    assertStringIncludes(run.stderr, "mbr resume mbr-out");
    assertStringIncludes(box.read("mbr-out/reduced/in.txt"), "alpha");
    assertEquals(box.list(box.tmp), []);
    await until("the test has ended", () => !hasLivingTest(box));
  }, { posix: true, needs: ["ps"] });
}

e2e("a second mbr on a folder is refused until the first is dead", FILES, async (box) => {
  const { child, finished } = start(box);
  try {
    await until("a test hangs", () => hangs(box));
    assertStringIncludes(
      (await box.mbr(2, ["resume", "mbr-out"])).stderr,
      "another mbr is running",
    );
    assertEquals((await start(box, "-o", "mbr-out").finished).code, 2);
  } finally {
    child.kill("SIGKILL");
    await finished;
  }
  await until("all is cleaned up", () => !hasLivingTest(box) && box.list(box.tmp).length === 0);
  Deno.removeSync(box.path("../hold"));
  assertEquals((await box.mbr(0, ["resume", "mbr-out"])).stdout.trim(), "alpha");
}, { posix: true, needs: ["ps"] });

e2e("--max-time ends a test that is still running", FILES, async (box) => {
  assertEquals((await start(box, "--max-time", "2s").finished).code, 4);
  assertEquals(box.report().status, "budget-exhausted");
  assertStringIncludes(box.read("mbr-out/reduced/in.txt"), "alpha");
  assertEquals(box.list(box.tmp), []);
}, { posix: true });
