// What systems differ in. Every test here runs on all of them.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { pasteable } from "../../src/report/pasteable.ts";
import {
  BY_LINES,
  e2e,
  isBinary,
  isWindows,
  lockedDown,
  REPRODUCE,
  typeLine,
  until,
} from "./harness.ts";

const FILES = { "in.txt": "noise\nalpha\n" };
const ON_FILE = ["in.txt", "--expect", "0", ...BY_LINES];

/** A script that starts this one, and waits until it has made the mark `name`. */
const starting = (box, name, source, options = "") =>
  `new Deno.Command("deno", {
  args: ${JSON.stringify(box.script(source).slice(1))}, stdout: "null", stderr: "null", ${options}
}).spawn().unref();
while (!exists(outside("${name}"))) await sleep(0.01);`;

/** It holds a file of the copy open, and a lock that the system frees only when it has ended. */
const HOLDER = `Deno.openSync("in.txt");
Deno.openSync(outside("lock"), { create: true, write: true }).lockSync(true);
once("holding");
await sleep(120);`;

/** Starts a holder by way of a process that then ends, and so leaves an orphan. */
const orphaning = (box) =>
  starting(box, "holding", starting(box, "holding", HOLDER, "detached: true"));

async function untilHolderEnded(box) {
  const lock = Deno.openSync(box.path("../lock"), { write: true });
  const began = Date.now();
  await lock.lock(true);
  lock.close();
  assert(Date.now() - began < 60_000, "the holder ended only by itself");
}

e2e("a test's orphan ends with it, and the file that it held is removed", FILES, async (box) => {
  const test = box.script(
    `if (once("first")) {${orphaning(box)}}\nexit(has("in.txt", "alpha") ? 0 : 1);`,
  );
  assertEquals((await box.mbr(0, [...ON_FILE, "-j2", "--", ...test])).stdout, "alpha\n");
  await untilHolderEnded(box);
  assertEquals(box.list(box.tmp), []);
});

e2e("a timeout ends a whole tree", { "in.txt": "alpha\nguard\n" }, async (box) => {
  const test = box.script(`if (!has("in.txt", "alpha")) exit(1);
if (!has("in.txt", "guard")) {${orphaning(box)} await sleep(120); }`);
  const timeout = ["--timeout", isWindows ? "8s" : "3s"];
  assertEquals(
    (await box.mbr(0, [...ON_FILE, ...timeout, "--", ...test])).stdout,
    "alpha\nguard\n",
  );
  await untilHolderEnded(box);
  assertEquals(box.list(box.tmp), []);
});

e2e("the death of mbr ends a whole tree, and the run can be resumed", FILES, async (box) => {
  const test = box.script(`if (!has("in.txt", "alpha")) exit(1);
if (!has("in.txt", "noise") && once("first")) {${orphaning(box)} await sleep(120); }`);
  const { child, finished } = box.start([...ON_FILE, "--timeout", "5m", "-j1", "--", ...test]);
  await until("a test hangs", () => box.exists("../holding"));
  assertMatch((await box.mbr(2, ["resume", "mbr-out"])).stderr, /another mbr is running/);
  child.kill("SIGKILL");
  await untilHolderEnded(box);
  await finished;
  assertEquals((await box.mbr(0, ["resume", "mbr-out"])).stdout, "alpha\n");
  if (!isWindows) await until("the copies are gone", () => box.list(box.tmp).length === 0);
});

e2e("a result that a viewer holds open is still replaced", FILES, async (box) => {
  const test = box.finds({ "in.txt": "alpha" });
  await box.mbr(4, [...ON_FILE, "--in-place", "--max-tests", "1", "--", ...test]);
  const held = ["in.txt", "mbr-out/reduced/in.txt", "mbr-out/report.html"].map((name) =>
    Deno.openSync(box.path(name))
  );
  await box.mbr(0, ["resume", "mbr-out"]).finally(() => held.forEach((file) => file.close()));
  assertEquals([box.read("in.txt"), box.read("mbr-out/reduced/in.txt")], ["alpha\n", "alpha\n"]);
});

e2e("a path of over 260 characters, with CRLF lines, reduces like any other", {}, async (box) => {
  const path = `p/${`${"long name ".repeat(5)}é/`.repeat(6)}a.txt`;
  box.write(path, "noise\r\nalpha\r\nnoise\r\n");
  await box.mbr(0, ["p", "--expect", "0", ...BY_LINES, "--", ...box.finds({ [path]: "alpha" })]);
  assertEquals([box.tree("mbr-out/reduced"), box.list(box.tmp)], [{ [path]: "alpha\r\n" }, []]);
});

e2e(
  "a name typed in another case is the file's, or is missing, as the disk has it",
  FILES,
  async (box) => {
    const args = [
      "IN.TXT",
      "--expect",
      "0",
      ...BY_LINES,
      "--",
      ...box.finds({ "IN.TXT": "alpha" }),
    ];
    if (!box.exists("IN.TXT")) {
      return assertMatch(
        (await box.mbr(2, args)).stderr,
        /cannot read IN.TXT/,
      );
    }
    assertMatch((await box.mbr(2, ["in.txt", ...args])).stderr, /are one file on this disk/);
    await box.mbr(0, ["--in-place", ...args]);
    assertEquals([box.read("in.txt"), box.list("mbr-out/reduced").length], ["alpha\n", 1]);
    assertEquals(box.list().map((name) => name.toLowerCase()).sort(), [
      "in.txt",
      "in.txt.orig",
      "mbr-out",
    ]);
  },
);

e2e("a device's name is refused on Windows, and gets a notice elsewhere", FILES, async (box) => {
  if (!isWindows) box.write("nul", "");
  const args = ["check", "nul", ...ON_FILE, "--", ...box.finds({ "in.txt": "alpha" })];
  const { stderr } = await box.mbr(isWindows ? 2 : 0, args);
  assertMatch(stderr, isWindows ? /nul/ : /nul is not a valid name on Windows/);
});

e2e("a path of the copy in JSON is masked, so the failure is steady", FILES, async (box) => {
  const tool = box.script(`const file = Deno.realPathSync("in.txt");
if (has(file, "alpha")) fail("error: bad record in " + JSON.stringify({ file }));`);
  const exact = ["--contains", '{"file":"<workspace>/in.txt"}'];
  await box.mbr(0, ["check", "in.txt", ...exact, "--", ...tool]);
  assertEquals((await box.mbr(0, ["in.txt", ...BY_LINES, "--", ...tool])).stdout, "alpha\n");
  assertStringIncludes(box.read("mbr-out/report.md"), '{"file":"in.txt"}');
});

e2e("the flags that mbr permissions prints can be pasted into the shell", {
  "my (in) & out.txt": "x\n",
}, async (box) => {
  const args = [
    "my (in) & out.txt",
    "--expect",
    "0",
    "--",
    ...box.finds({ "my (in) & out.txt": "x" }),
  ];
  const flags = (await box.mbr(0, ["permissions", ...args])).stdout.trim();
  const { program, env } = lockedDown([]);
  const words = [pasteable(program.slice(0, -1)), flags, pasteable([program.at(-1), ...args])];
  assertEquals((await typeLine(box, 0, words.join(" "), env)).stdout.trim(), "x");
}, { ignore: isBinary });

e2e(
  "the reproduce script passes odd words on as they are, and exits as the command does",
  FILES,
  async (box) => {
    const words = ["two words", 'say "hi" & <go>', "100%PATH%", "^!x!", "back\\", "", "a,b=c"];
    const tool = box.script(`const fed = await new Response(Deno.stdin.readable).text();
append("made.txt", "");
console.log(JSON.stringify([args, Deno.env.get("ODD"), fed.includes("alpha")]));
exit(fed.includes("alpha") ? 7 : 0);`);
    const value = '5% of "a" & ^b';
    const options = [
      "--stdin",
      "--env",
      `ODD=${value}`,
      "--expect",
      "7",
      ...BY_LINES,
      "-o",
      "my out",
    ];
    await box.mbr(0, ["in.txt", ...options, "--", ...tool, ...words]);
    const { stdout } = await box.mbr(7, [], { program: [box.path(`my out/${REPRODUCE}`)] });
    assertEquals(JSON.parse(stdout), [words, value, true]);
    // Wine's cmd leaves a file of its own.
    const left = box.list(box.tmp).filter((name) => !name.startsWith("CMD"));
    assertEquals([box.tree("my out/reduced"), left], [{ "in.txt": "alpha\n" }, []]);
  },
);
