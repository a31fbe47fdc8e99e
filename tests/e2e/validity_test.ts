import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { BY_LINES, e2e, flagsFor, isBinary, line, lockedDown, MBR } from "./harness.ts";

/** A compiler that wrongly rejects every use of `+=`. */
const PICKY = `#!/bin/sh
grep -q '+=' "$1" || exit 0
echo "$1: error: operand is not assignable" >&2
exit 1
`;
const VALID_C = "int unused;\nint total;\nvoid add(void) {\n  total += 1;\n}\n";
const wronglyRejected = { "a.c": VALID_C, picky: PICKY };
const PICKY_RUN = ["-j1", "a.c", "--with", "picky", "--", "sh", "picky", "a.c"];

e2e(
  "a second compiler keeps a wrongly rejected program valid, also after a resume",
  wronglyRejected,
  async (box) => {
    const { stderr } = await box.mbr(4, [...BY_LINES, "--max-tests", "10", ...PICKY_RUN]);
    assertMatch(stderr, /^as flags: .* --require 'clang -fsyntax-only a\.c'$/m);
    await box.mbr(0, ["resume", "mbr-out", "-j0", "--worker", line([...MBR, "worker", "-j1"])]);
    assertEquals(box.read("mbr-out/reduced/a.c"), VALID_C.replace("int unused;\n", ""));
  },
  { needs: ["clang"], posix: true },
);

e2e("a rule or --allow-new-errors leaves the witness out", wronglyRejected, async (box) => {
  for (const flags of [["--contains", "operand"], ["--allow-new-errors"]]) {
    const { stdout, stderr } = await box.mbr(0, ["check", ...flags, ...PICKY_RUN]);
    assertNotMatch(stdout + stderr, /--require/);
  }
}, { posix: true });

e2e("without a witness, a notice says why and what to do", wronglyRejected, async (box) => {
  if (!isBinary) {
    const args = ["--no-sandbox", ...PICKY_RUN];
    const { stderr } = await box.mbr(0, ["check", ...args], lockedDown(await flagsFor(box, args)));
    assertStringIncludes(stderr, "since clang needs the permission --allow-run=clang;");
  }
  box.write("a.c", "void add(void) { missing += 1; }\n");
  const { stderr } = await box.mbr(0, ["check", ...PICKY_RUN]);
  assertMatch(
    stderr,
    /clang rejects the original too \(.*undeclared.*\); .* rightly rejected; .* add --require/,
  );
}, { needs: ["clang"], posix: true });

e2e("a check that runs code is not made without a sandbox", { picky: PICKY }, async (box) => {
  box.write("a.pl", `BEGIN { open my $f, ">", "${box.top}/ran" }\n$x += 1;\n`);
  const args = ["check", "--no-sandbox", "a.pl", "--with", "picky", "--", "sh", "picky", "a.pl"];
  assertStringIncludes((await box.mbr(0, args)).stderr, "would run your code");
  assert(!box.exists("../ran"));
}, { needs: ["perl"], posix: true });

e2e("a witness reads the code inside Markdown, to the end", {
  picky: PICKY,
  "a.md": "Text\n\n```sh\nif true; then\n  a+=1\nfi\n```\n",
}, async (box) => {
  const run = ["-j1", "a.md", "--with", "picky", "--", "sh", "picky", "a.md"];
  const { stderr } = await box.mbr(0, [...BY_LINES, ...run]);
  assertStringIncludes(stderr, "bash -n accepts the .sh code inside");
  assertEquals(box.read("mbr-out/reduced/a.md"), "```sh\nif true; then\n  a+=1\nfi\n```\n");
}, { needs: ["bash"], posix: true });

e2e("the notice is for an exception that refuses the input, and no other", {
  "a.foo": "a += b\n",
}, async (box) => {
  for (const [exception, isRefusal] of [["KeyError", false], ["ParseError", true]]) {
    const trace =
      `Traceback (most recent call last):\n  File "/t.py", line 1, in f\n${exception}: op`;
    box.write("tool", `grep -q += a.foo || exit 0\necho '${trace}' >&2\nexit 1\n`);
    const { stderr } = await box.mbr(0, ["check", "a.foo", "--with", "tool", "--", "sh", "tool"]);
    assertEquals(stderr.includes("no witness checks"), isRefusal, stderr);
  }
}, { posix: true });

const WRONG_CODE = {
  "prog.c": [
    "int printf(const char *, ...);",
    "int main(void) {",
    "  int table[1] = {0}, at = 1;",
    "  at = 0;",
    '  printf("%d\\n", MODE + 0 * table[at]);',
    "  return 3;",
    "}\n",
  ].join("\n"),
  "run.sh": '#!/bin/sh\ngcc "$@" prog.c -o prog && ./prog\n',
};
const DIFFERS = [
  "-j1",
  "prog.c",
  "--differs-from",
  "./run.sh -DMODE=1",
  "--",
  "./run.sh",
  "-DMODE=2",
];

e2e("two builds of C may not come to differ by undefined behaviour", WRONG_CODE, async (box) => {
  await box.mbr(0, [...BY_LINES, ...DIFFERS]);
  assertStringIncludes(box.read("mbr-out/reduced/prog.c"), "  at = 0;\n");
  assertStringIncludes(box.report().signature, "-fsanitize=address,undefined");

  box.write("prog.c", WRONG_CODE["prog.c"].replace("at = 0", "at = 1"));
  const { stderr } = await box.mbr(0, ["check", ...DIFFERS]);
  assertStringIncludes(stderr, "the original has undefined behaviour");
}, { needs: ["gcc"], posix: true });

e2e("in C++, an index past a vector's size is undefined too", {
  "a.cc": "#include <vector>\nint main() { std::vector<int> v; v.reserve(1); v[0] = 1; }\n",
}, async (box) => {
  const args = ["check", "-j1", "a.cc", "--differs-from", "true", "--", "grep", "main", "a.cc"];
  assertMatch((await box.mbr(0, args)).stderr, /original has undefined behaviour.*Assertion/);
}, { needs: ["g++"], posix: true });

e2e("a line that only saves time stays", {
  "vm.lua":
    'function crash() io.stderr:write("vm: fatal error\\n") os.exit(1) end dofile(arg[1])\n',
  "sim.lua": "x = 1\nstart = 99999990\nfor t = start or 0, 100000000 do end\ncrash()\n",
}, async (box) => {
  const run = ["--require", "grep -q for sim.lua", "--", "lua5.4", "vm.lua", "sim.lua"];
  await box.mbr(0, [...BY_LINES, "-j1", "sim.lua", "--with", "vm.lua", ...run]);
  assertMatch(box.read("mbr-out/reduced/sim.lua"), /^start = 99999990\nfor /);
}, { needs: ["lua5.4"], posix: true });
