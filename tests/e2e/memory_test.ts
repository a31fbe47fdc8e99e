import { assert, assertEquals, assertMatch } from "@std/assert";
import { BY_LINES, e2e, flagsFor, isBinary, line, lockedDown, MBR } from "./harness.ts";

const FILES = { "in.txt": "alpha\nguard\n" };
const NOTICE = /^a test held more than \d+\.\d MiB and was ended/m;

/** Unless it is ended, it passes once it has held this much for a while. */
const holding = (mebibytes) =>
  `const held = new Uint8Array(${mebibytes} * 2 ** 20).fill(1);
await sleep(10);
exit(held[0] - 1);`;

/** Without its guard, the input makes these many children hold this much each. */
function swelling(box, children, mebibytes) {
  const [program, ...args] = box.script(holding(mebibytes));
  const test = box.script(`if (!has("in.txt", "alpha")) exit(1);
if (has("in.txt", "guard")) exit(0);
const start = () => new Deno.Command("${program}", { args: ${JSON.stringify(args)} }).output();
await Promise.all(Array.from({ length: ${children} }, start));`);
  return ["in.txt", "--expect", "0", ...BY_LINES, "--timeout", "1m", "--", ...test];
}

function assertKeptGuard({ stdout, stderr }) {
  assertEquals(stdout, FILES["in.txt"]);
  assertMatch(stderr, NOTICE);
}

e2e("with no flag, a candidate far above the original's memory is rejected", FILES, async (box) => {
  assertKeptGuard(await box.mbr(0, ["-j1", ...swelling(box, 1, 900)]));
});

e2e("--memory-limit adds up a tree, and holds after resume and on a worker", FILES, async (box) => {
  await box.mbr(4, ["--memory-limit", "300MiB", "--max-tests", "1", ...swelling(box, 2, 160)]);
  const remote = ["-j0", "--worker", line([...MBR, "worker", "-j1"])];
  assertKeptGuard(await box.mbr(0, ["resume", "mbr-out", ...remote]));
});

e2e("--memory-limit holds under the printed flags, and asks for them", FILES, async (box) => {
  const args = ["-j1", "--no-sandbox", "-o", "out", ...swelling(box, 1, 250)];
  const limited = ["--memory-limit", "200MiB", ...args];
  const { stderr } = await box.mbr(2, limited, lockedDown(await flagsFor(box, args)));
  assertMatch(stderr, /permission is missing.*--allow-(run=ps|ffi)/);
  assertKeptGuard(await box.mbr(0, limited, lockedDown(await flagsFor(box, limited))));
}, { ignore: isBinary });

e2e(
  "an original above the limit is refused, and so is a limit with no unit",
  FILES,
  async (box) => {
    const run = (code, limit) =>
      box.mbr(code, ["in.txt", "-j1", "--memory-limit", limit, "--", ...box.script(holding(120))]);
    assertMatch((await run(3, "100MiB")).stderr, /memory limit of 100 MiB\n.*raise --memory-limit/);
    assertMatch((await run(2, "100")).stderr, /at least 1 MiB/);
  },
);

const LINGERING_C = "#include <unistd.h>\nint main(int count, char **words) { usleep(300000); " +
  "int one[1]; return one[count]; }\n";

e2e("address space that a sanitizer, the JVM or V8 only reserves does not count", {
  "a.c": LINGERING_C,
  "A.java": "class A { public static void main(String[] a) { throw new Error(); } }\n",
  "a.js": "new WebAssembly.Memory({ initial: 30000 }); setTimeout(() => boom(), 300);\n",
}, async (box) => {
  const check = async (path, ...command) =>
    (await box.mbr(0, ["check", path, "--memory-limit", "400MiB", "--", ...command])).stdout;
  const sanitized = "gcc -fsanitize=address a.c -o a && ./a";
  assertMatch(await check("a.c", "sh", "-c", sanitized), /stack-buffer-overflow/);
  assertMatch(await check("A.java", "java", "-Xmx8g", "A.java"), /java\.lang\.Error/);
  assert((await check("a.js", "deno", "run", "--no-config", "a.js")).includes("boom"));
}, { posix: true, needs: ["gcc", "java"] });
