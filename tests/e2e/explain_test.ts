import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { e2e, line, MBR } from "./harness.ts";

const POSIX = { posix: true };
const INPUT = { "in.txt": "alpha\nbeta\n" };
const SCRIPT = ["in.txt", "--expect", "0", "--"];
const GUARDED = `trap 'rm -f unused' EXIT
sed 's/^/warning: /' in.txt > out.txt
grep -q beta out.txt && exit 1
grep -q alpha out.txt\n`;

e2e("a silent script's refusal shows its last steps and its log, however it is started", {
  ...INPUT,
  "bash.sh": `#!/usr/bin/env -S bash -u\nexec 2>/dev/null\n${GUARDED}`,
  "plain.sh": `#!/bin/sh\n${GUARDED}`,
}, async (box) => {
  const { stderr } = await box.mbr(3, [...SCRIPT, "./bash.sh"]);
  assertMatch(
    stderr,
    /line 5: grep -q beta out.txt\n +line 5: exit 1\n +it left out.txt[^]*warning: beta/,
  );
  assertStringIncludes(stderr, "does not pass in your own folder either");
  assertNotMatch(stderr, /hint:.*--/);
  const ways = [
    ["--with", "plain.sh", ...SCRIPT, "sh", "plain.sh"],
    [...SCRIPT, "sh", "-c", GUARDED],
    ["-j0", "--worker", line([...MBR, "worker", "-j1"]), ...SCRIPT, "./plain.sh"],
    ["in.txt", "--require", "./plain.sh", "--", ...box.failsOn({ "in.txt": "alpha" })],
  ];
  const lastSteps = /grep -q beta out.txt\n.*exit 1\n(?! {4})/;
  for (const args of ways) assertMatch((await box.mbr(3, args)).stderr, lastSteps);
  assertMatch((await box.mbr(1, ["creduce", "./plain.sh", "in.txt"])).stderr, lastSteps);
}, POSIX);

e2e("a program that is not installed is named, and a script's own function is not", {
  ...INPUT,
  "test.sh": "#!/bin/sh\nbuild() { timeout 9 no-such-cc in.txt 2>&1; }\nbuild | grep -q crash\n",
}, async (box) => {
  const { stderr } = await box.mbr(3, [...SCRIPT, "./test.sh"]);
  assertMatch(stderr, /not on PATH: no-such-cc\n[^]*hint: install no-such-cc/);
}, POSIX);

e2e("a script that passes only in the user's folder is tried there without changing it", {
  ...INPUT,
  "words": "alpha\n",
  "test.sh":
    "#!/bin/sh\ngrep -qf words in.txt 2>log; found=$?\nfor f in words link sub/link; do [ -e $f ] && echo more >>$f; done; rm -f in.txt; : > new; exit $found\n",
}, async (box) => {
  box.write("sub/other", "");
  for (const link of ["link", "sub/link"]) Deno.symlinkSync(box.path("words"), box.path(link));
  const before = box.tree(".");
  // Unconfined, there is no layer, and a full copy is made.
  for (const flags of [[], ["--no-sandbox"]]) {
    const { stderr } = await box.mbr(3, ["-o", "../out", ...flags, ...SCRIPT, "./test.sh"]);
    assertMatch(
      stderr,
      /not in the copy: words.*\n.*does pass in your own folder[^]*add --with words/,
    );
    assertEquals(box.tree("."), before);
  }
}, POSIX);

e2e("a hint leaves out the flags that were given", INPUT, async (box) => {
  const always = ["--", "sh", "-c", "echo boom; exit 1"];
  assertMatch((await box.mbr(3, ["in.txt", ...always])).stderr, /hint:.*--stdin.*--contains/);
  const { stderr } = await box.mbr(3, ["in.txt", "--stdin", "--contains", "boom", ...always]);
  assertMatch(stderr, /hint: .+/);
  assertNotMatch(stderr, /--stdin|--contains/);
}, POSIX);
