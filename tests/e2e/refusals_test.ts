import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { e2e, haystack, isBinary, line, MBR, type Sandbox } from "./harness.ts";

const HAY = haystack(20, { 7: "alpha" });
const finding = (box: Sandbox) => ["--", ...box.finds({ "in.txt": "alpha" })];
const FINE = ["in.txt", "--expect", "0"];

async function assertRefused(box: Sandbox, code: number, args: string[], message: RegExp) {
  const { stderr } = await box.mbr(code, args);
  assertMatch(stderr, message);
  assert(!/^\s+at .*:\d+:\d+/m.test(stderr), stderr);
  assertEquals(box.read("in.txt"), HAY);
  assertEquals(box.list(box.tmp), []);
}

e2e("bad usage is exit 2, with the way out, and leaves nothing", { "in.txt": HAY }, async (box) => {
  const cases: [string[], RegExp][] = [
    [[], /Examples:/],
    [["in.txt"], /no command is given\n.*put -- before/],
    [["reusme", "mbr-out"], /did you mean mbr resume\?/],
    [finding(box), /no file or folder/],
    [["nope.txt", ...finding(box)], /cannot read nope.txt: .*\n.*check the spelling/],
    [["in.txt", "--contians", "x", ...finding(box)], /did you mean --contains\?/],
    [["in.txt", "--regex", "(", ...finding(box)], /--regex is not valid/],
    [["in.txt", "--expect", "timeout", ...finding(box)], /needs a fixed --timeout/],
    [[...FINE, "-j", "0", ...finding(box)], /0 only with --worker/],
    [[...FINE, "--skip-pass", "nonesuch", ...finding(box)], /nonesuch/],
    [[...FINE, "--language", "klingon", ...finding(box)], /klingon/],
    [[...FINE, "--config", "in.txt", ...finding(box)], /in.txt is not valid JSON/],
    [[".", "--in-place", ...finding(box)], /holds the current folder/],
    [["resume", "."], /holds no run of mbr/],
  ];
  await Promise.all(cases.map(([args, message]) => assertRefused(box, 2, args, message)));
  assertEquals(box.list(), ["in.txt"]);
});

e2e(
  "an output folder that holds anything is refused",
  { "in.txt": HAY, "out/report.json": "{}" },
  async (box) => {
    await assertRefused(box, 2, [...FINE, "-o", "out", ...finding(box)], /out is not new or empty/);
    await assertRefused(
      box,
      2,
      [...FINE, "-o", "out/report.json", ...finding(box)],
      /not new or empty/,
    );
    assertEquals(box.tree("out"), { "report.json": "{}" });
  },
);

e2e("a file past the limit is refused", { "in.txt": HAY, "huge": "" }, async (box) => {
  Deno.truncateSync(box.path("huge"), 256 * 2 ** 20 + 1);
  await assertRefused(box, 2, ["huge", ...finding(box)], /over the limit of 256 MiB/);
});

e2e("a catastrophic regex is stopped", { "in.txt": HAY }, async (box) => {
  const command = ["--", ...box.script('console.log("a".repeat(60) + "!");')];
  await assertRefused(box, 2, ["in.txt", "--regex", "^(a+)+$", ...command], /backtracks too much/);
  assertEquals(box.list(), ["in.txt"]);
  // The runtime of the offline executable ignores the time limit of a script.
}, { ignore: isBinary });

e2e(
  "an original that does not fail leaves only a report, in no one's way",
  { "in.txt": HAY },
  async (box) => {
    await assertRefused(box, 3, ["in.txt", ...finding(box)], /does not fail[^]*--expect 0/);
    assertEquals([box.list("mbr-out"), box.report().status], [["report.json"], "baseline-failed"]);
    await assertRefused(
      box,
      3,
      [...FINE, "--contains", "beta", ...finding(box)],
      /does not contain "beta"/,
    );
    await assertRefused(
      box,
      3,
      [...FINE, "--require", line(box.finds({ "in.txt": "beta" })), ...finding(box)],
      /--require does not succeed/,
    );
    await assertRefused(box, 3, [
      "in.txt",
      "--timeout",
      "50ms",
      "--",
      ...box.script("await sleep(60);"),
    ], /timed out/);
    await box.mbr(0, [...FINE, "-o", "mbr-out", ...finding(box)]);
    assertEquals(box.list(), ["in.txt", "mbr-out"]);
  },
);

e2e(
  "a test that reads the original instead of the copy is noticed",
  { "in.txt": HAY },
  async (box) => {
    const command = [
      "--",
      ...box.script(`exit(has(args[0].slice("in".length), "alpha") ? 0 : 1);`),
      `in${box.path("in.txt")}`,
    ];
    await assertRefused(box, 3, [...FINE, ...command], /ignores its input.*\n.*names the original/);
    assertEquals(box.report().status, "input-ignored");
    box.write("empty.txt", "");
    await assertRefused(
      box,
      3,
      ["empty.txt", "--", ...box.script("")],
      /the input is empty already/,
    );
  },
);

e2e("a failure for want of a neighbour names it, and no other does", {
  "in.txt": HAY,
  "lib/words.cfg": "alpha",
  "notes.txt": "",
}, async (box) => {
  const needs = box.script(`append("ran-here", "");
if (!exists("lib/words.cfg")) fail("tool: lib/words.cfg: No such file or directory");
if (has("in.txt", read("lib/words.cfg"))) fail("error: bad word");`);
  const mentions = box.script(
    `if (!exists("notes.txt")) console.error("tool: notes.txt: No such file or directory");
if (has("in.txt", "alpha")) fail("panic: out of range", 2);`,
  );
  await assertRefused(
    box,
    3,
    ["in.txt", "--", ...needs],
    /not in the copy[^]*--with lib.words.cfg/,
  );
  assertEquals(box.report().status, "baseline-failed");
  assert(!box.exists("ran-here"));
  const { stdout } = await box.mbr(0, ["check", "in.txt", "--with", "lib", "--", ...needs]);
  assertStringIncludes(stdout, "bad word");
  await box.mbr(0, ["check", "in.txt", "--", ...mentions]);
});

e2e("a command that cannot start is exit 5, with the cause", {
  "in.txt": HAY,
  "plain.sh": "grep -q alpha in.txt\n",
  "crlf.sh": "#!/bin/sh\r\ngrep -q alpha in.txt\r\n",
  "env.sh": "#!/usr/bin/env sh\r\ngrep -q alpha in.txt\r\n",
  "lost.sh": "#!/no/such/shell\n",
}, async (box) => {
  const cases: [string, RegExp][] = [
    ["./plain.sh", /no run bit[^]*chmod \+x \.\/plain.sh/],
    ["./crlf.sh", /first line ends in CRLF/],
    ["./env.sh", /first line ends in CRLF/],
    ["./lost.sh", /\/no\/such\/shell, which is missing/],
    ["lost.sh", /write it as \.\/lost.sh/],
  ];
  for (const [program, message] of cases) {
    await assertRefused(box, 5, ["in.txt", "--", program], message);
  }
  assertEquals(box.report().status, "execution-failed");
}, { posix: true });

e2e(
  "a command that goes missing stops the run, which can be resumed",
  { "in.txt": HAY },
  async (box) => {
    const test = "#!/bin/sh\ngrep -q alpha in.txt || exit 1\n";
    box.write("test.sh", `${test}[ $(wc -l < in.txt) -ge 20 ] || rm "$0"\n`);
    await assertRefused(
      box,
      5,
      [...FINE, "-j1", "--", "./test.sh"],
      /cannot start any more[^]*mbr resume/,
    );
    box.write("test.sh", test);
    assertEquals((await box.mbr(0, ["resume", "mbr-out"])).stdout.trim(), "alpha");
  },
  { posix: true },
);

e2e(
  "a write that the system refuses is exit 5, and loses nothing",
  { "in.txt": HAY.repeat(999) },
  async (box) => {
    // A limit on file size fails a write as a full disk does, and takes no privilege.
    const limited = ["sh", "-c", `trap '' XFSZ; ulimit -f 64; exec "$@"`, "sh", ...MBR];
    const { stderr } = await box.mbr(5, [...FINE, "--in-place", ...finding(box)], {
      program: limited,
    });
    assertMatch(stderr, /^error: cannot write in .*\n {2}hint: /m);
    assertEquals(box.tree("."), { "in.txt": HAY.repeat(999) });
  },
  { posix: true },
);

e2e("habits from the shell get their own hints", { "in.txt": HAY }, async (box) => {
  await assertRefused(box, 5, ["in.txt", "--", "no-such-program"], /cannot start[^]*on PATH/);
  await assertRefused(box, 5, ["in.txt", "--", "cat in.txt"], /leave out the quotes/);
  await assertRefused(box, 5, ["in.txt", "--", "A=1", "cat"], /--env A=1/);
  await assertRefused(
    box,
    3,
    ["in.txt", "--", ...box.script("exit(1);"), "&&", "true"],
    /no shell.*read in\.txt/s,
  );
  await assertRefused(box, 2, ["in.txt", "-o", "in.txt", "--", "false"], /give --output a new/);
});
