import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import {
  e2e,
  haystack,
  isBinary,
  isOfflineBinary,
  isWindows,
  keepsMode,
  MBR,
  until,
} from "./harness.ts";

const HAY = haystack(12, { 7: "needle" });
const SHORT = haystack(2, { 1: "needle" });
const script = (body) => `#!/bin/sh\n${body}\n`;
const FILES = { "a.txt": HAY, "test.sh": script("[ $# = 0 ] && grep -q needle a.txt") };
const creduce = (box, code, ...args) => box.mbr(code, ["creduce", ...args]);
const assertReduced = (box, name) => assertEquals(box.read(name).trim(), "needle");

e2e("the stand-in reduces in place, and leaves only FILE.orig", { "a.txt": HAY }, async (box) => {
  const test = box.program("test", box.finds({ "a.txt": "needle" }));
  const assertMode = keepsMode(box, "a.txt", 0o640);
  const flags = ["--n", "2", "--timing", "--add-pass", "pass_lines", "0", "1", "--timing"];
  const { stdout, stderr } = await creduce(box, 0, ...flags, test.slice(2), "a.txt");
  assertReduced(box, "a.txt");
  assertMode("a.txt");
  assertEquals(box.read("a.txt.orig"), HAY);
  assertEquals([box.list(), box.list(box.tmp)], [["a.txt", "a.txt.orig", test.slice(2)], []]);
  assertEquals(stdout, "--- a.txt ---\nneedle\n");
  assertEquals(stderr.match(/.*ignores.*/g), ["mbr accepts but ignores --timing, --add-pass"]);

  box.write("a.txt", "more\nneedle\n");
  await creduce(box, 0, test, "./a.txt");
  assertEquals([box.read("a.txt.orig"), box.list().length], [HAY, 3]);
});

e2e("a test finds a FILE both at its path and by its base name, and none is removed", {
  "src/it's é.txt": HAY,
  "src/-b.txt": HAY,
  "one/same.txt": HAY,
  "two/same.txt": HAY,
  "real.txt": HAY,
}, async (box) => {
  Deno.symlinkSync("real.txt", box.path("link.txt"));
  const needed = ["it's é.txt", "src/it's é.txt", "-b.txt", "two/same.txt", "link.txt"];
  const commands = needed.map((name) => `grep -q needle "./${name}"`).join(" && ");
  const files = [box.path("src/it's é.txt"), "src/-b.txt", "two/same.txt", "link.txt"];
  await creduce(box, 0, "--tidy", "-c", commands, "one/same.txt", ...files);
  for (const file of files) assertReduced(box, file);
  assertEquals(box.read("one/same.txt"), "");
  assertEquals([box.list("src").length, Deno.readLinkSync(box.path("link.txt"))], [2, "real.txt"]);
}, { posix: true });

e2e("the stand-in serves rust-bindgen's fuzzer: far paths, and no #! on line 1", {
  "../far/input.h": HAY,
  "../far/input.h.predicate.sh": "\n#!/usr/bin/env bash\nset -eu\ngrep -q needle input.h\n    ",
}, async (box) => {
  const input = box.path("../far/input.h");
  Deno.chmodSync(`${input}.predicate.sh`, 0o755);
  await creduce(box, 0, "--n", "2", `${input}.predicate.sh`, input);
  assertReduced(box, input);
  assertEquals([box.read(`${input}.orig`), box.list()], [HAY, []]);
}, { posix: true });

e2e("the stand-in serves LLVM's crash script: a log file, and paths as typed", {
  "crash/a.reduced.c": "int before;\nint f(int x) { return x / 0; }\nint after;\n",
  "crash/a.test.sh": "#!/bin/bash\n" +
    "if gcc -Werror -fsyntax-only crash/a.reduced.c >& t.log ; then exit 1; fi\n" +
    "grep -F 'division by zero' t.log || exit 1\n",
}, async (box) => {
  await creduce(box, 0, "--tidy", "--n", "4", "crash/a.test.sh", "crash/a.reduced.c");
  assertMatch(box.read("crash/a.reduced.c"), /^(?![^]*(before|after))[^]*\/ ?0/);
  assertEquals([box.list(), box.list("crash")], [["crash"], ["a.reduced.c", "a.test.sh"]]);
}, { posix: true, needs: ["gcc", "bash"] });

e2e("an executable named creduce or cvise is the stand-in", {}, async (box) => {
  const symlink = isBinary && !isOfflineBinary && !isWindows ? Deno.symlinkSync : Deno.copyFileSync;
  for (const [name, make] of [["creduce", Deno.copyFileSync], ["cvise", symlink]]) {
    const path = box.path(isWindows ? `${name}.exe` : name);
    make(MBR[0], path);
    const { stdout } = await box.mbr(0, ["--version"], { program: [path, ...MBR.slice(1)] });
    assertMatch(stdout, /^mbr \S+ \(as creduce and cvise\)/);
  }
});

e2e("whatever the stand-in refuses exits 1, names the cause and changes nothing", {
  ...FILES,
  "never.sh": script("echo no luck; exit 3"),
  "crlf.sh": "#!/bin/sh\r\ntrue\r\n",
  "plain.sh": "true\n",
}, async (box) => {
  box.write("absolute.sh", script(`grep -q needle ${box.path("a.txt")}`));
  const before = box.tree(".");
  for (
    const [cause, ...args] of [
      [/does not exit 0[^]*no luck/, "never.sh", "a.txt"],
      [/even on empty files[^]*relative/, "absolute.sh", "a.txt"],
      [/CRLF/, "crlf.sh", "a.txt"],
      [/chmod \+x/, "plain.sh", "a.txt"],
      [/gone\.sh is not a file/, "gone.sh", "a.txt"],
      [/b\.txt does not exist/, "test.sh", "b.txt"],
      [/given twice/, "test.sh", "a.txt", "./a.txt"],
      [/at least one file/, "test.sh"],
      [/--n needs a whole number/, "--n", "0", "test.sh", "a.txt"],
    ]
  ) assertMatch((await creduce(box, 1, ...args)).stderr, cause);
  assertEquals(box.tree("."), before);
}, { posix: true });

e2e(
  "--also-interesting, --print-diff, --debug and --save-temps show the work",
  { "a.txt": SHORT },
  async (box) => {
    const test = box.program(
      "test",
      box.script('if (!has("a.txt", "needle")) fail("lost it", 77);'),
    );
    const flags = ["--also-interesting", "77", "--print-diff", "--debug", "--save-temps"];
    const { stdout, stderr } = await creduce(box, 0, ...flags, "--sllooww", test, "a.txt");
    assertReduced(box, "a.txt");
    assert(!box.read("creduce_extra_00000/a.txt").includes("needle"));
    assertMatch(stdout, /^--- a\/a\.txt\n[^]*^-hay0$/m);
    assertStringIncludes(stderr, "It exits with code 77\n  lost it\n");
    const copies = box.tree(/the copies are kept in (.*)/.exec(stderr)[1]);
    assert(Object.values(copies).includes(SHORT));
  },
);

e2e("--timeout rejects a test that would end in success", FILES, async (box) => {
  const slow = box.program("slow", box.script("await sleep(60);"));
  const { stderr } = await creduce(box, 1, "--timeout", "0.2", slow, "a.txt");
  assertMatch(stderr, /time/);
  const test = box.program("test", box.finds({ "a.txt": "needle" }));
  await creduce(box, 0, "--timeout", "0", "--not-c", test, "a.txt");
  assertReduced(box, "a.txt");
});

for (const [signal, code] of [["SIGINT", 130], ["SIGKILL", 137]]) {
  e2e(`after ${signal} the FILE holds the best result so far`, FILES, async (box) => {
    const stallOnceChanged = `grep -q needle a.txt || exit; cmp -s ${box.path("a.txt")}{,.orig} ` +
      `|| [ ! -e ${box.path("a.txt.orig")} ] || sleep 60`;
    const args = ["creduce", "--timeout", "0", "-c", stallOnceChanged, "a.txt"];
    const { child, finished } = box.start(args);
    await until("the file shrinks", () => box.read("a.txt") !== HAY);
    child.kill(signal);
    assertEquals((await finished).code, code);
    assertStringIncludes(box.read("a.txt"), "needle");
    assertEquals(box.read("a.txt.orig"), HAY);
  }, { posix: true });
}
