import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { describeFailure, failureFlags } from "../../src/predicate/describe_failure.ts";
import { accepts, decide, kept, rulesOf, seen } from "./observations.ts";

const keep = (stderr: string, input = "", code = 1) =>
  kept(decide({}, [seen({ stderr, code }), seen({ stderr, code })], input));

Deno.test("of several errors the crash is kept, and valid input must stay valid", () => {
  const error = "a.c:1:1: error: expected ‘;’\n";
  const crash = "a.c:2:1: internal compiler error: in fold, at fold.cc:12\n";
  const failure = keep(error + crash);
  assert(accepts(failure, { stderr: `a.c:1:1: warning: an error: maybe\n${crash}` }));
  assert(!accepts(failure, { stderr: error }));
  assert(!accepts(keep(crash), { stderr: error + crash }));
  assert(!accepts(failure, { stderr: crash.replace("12", "13") }));
  const lenient = kept(decide({ newErrors: "allow" }, [seen({ stderr: crash })]));
  assert(accepts(lenient, { stderr: error + crash }));
});

Deno.test("a crash on invalid input may get new errors, unless --no-new-errors is given", () => {
  const error = "in.txt:1:1: error: expected ‘;’\n";
  const crash = "in.txt:2:1: internal compiler error: in fold, at fold.cc:12\n";
  const strict = kept(decide({ newErrors: "reject" }, [seen({ stderr: error + crash })]));
  for (const more of [error + error, "in.txt:1:1: error: other\n"]) {
    assert(accepts(keep(error + crash), { stderr: more + crash }));
    assert(!accepts(strict, { stderr: more + crash }));
  }
});

Deno.test("quoted source and summaries are not errors", () => {
  const failure = keep(
    'a.c:1:1: warning: unused\n    1 | puts("error: x");\n      | ^\nputs("error: y");\n^\n' +
      "a.c:2:1: error: real\n1 error generated.\nmake: *** [Makefile:2: all] Error 1\n",
  );
  assertEquals(failure.knownErrors, [{ pattern: "error: real", count: 1 }]);
});

Deno.test("a name from the input may be renamed, but not become another of its names", () => {
  const message = (name: string) => `tool: error: duplicate key "${name}" in row 12\n`;
  const failure = keep(message("colour"), "colour,colour,weight");
  assert(accepts(failure, { stderr: message("a").replace("12", "1") }));
  assert(!accepts(failure, { stderr: message("weight") }));
});

Deno.test("a message that the input spells out is kept whole", () => {
  const failure = keep("Error: pool exhausted\n", 'fail("pool exhausted")');
  assert(!accepts(failure, { stderr: "Error: a b\n" }));
});

Deno.test("what varies between two runs is masked", () => {
  const run = (id: string) => ({
    stderr: `2031-01-02T03:04:05 ERROR job ${id} at 0x7f${id.length}0 lost\n`,
  });
  const failure = kept(decide({}, [seen(run("x9Yq")), seen(run("k_3TTa"))]));
  assert(accepts(failure, { stderr: "2031-01-03T13:14:59 ERROR job Zz1 at 0x55aa lost\n" }));
  assert(!accepts(failure, { stderr: "2031-01-03T13:14:59 ERROR job Zz1 at 0x55aa won\n" }));
});

Deno.test("with no known form of error, the last line of stderr is kept", () => {
  const failure = keep("loading 3 rules\ncycle through 3 nodes\n");
  assert(accepts(failure, { stderr: "cycle through 1 node\n" }));
  assert(!accepts(failure, { stderr: "loading 3 rules\nempty graph\n" }));
});

Deno.test("data that a message prints whole may lose items", () => {
  const input = "alpha beta gamma";
  const list = keep("Error: clash in ['alpha', 'beta', 'gamma'] found\n", input);
  assert(accepts(list, { stderr: "Error: clash in ['a'] found\n" }));
  assert(!accepts(list, { stderr: "Error: gap in ['a'] found\n" }));
  const chain = keep("Error: cycle: alpha -> beta -> gamma -> alpha\n", input);
  assert(accepts(chain, { stderr: "Error: cycle: a -> a\n" }));
  const comparison = keep("AssertionError: [1, 2] != [2, 1]\n");
  assert(!accepts(comparison, { stderr: "AssertionError: [] != [2, 1]\n" }));
});

Deno.test("a message that ends in a colon keeps its next line", () => {
  for (const head of ["CMake Error at in.txt:4 (list):\n", "a.go:6:2: cannot use it here:\n"]) {
    const failure = keep(`${head}\tlist index: 3 out of range\n`);
    assert(accepts(failure, { stderr: `${head}\tlist index: 0 out of range\n` }));
    assert(!accepts(failure, { stderr: `${head}\tlist must not be empty\n` }));
  }
});

Deno.test("a frame is not the rest of a message that ends in a colon", () => {
  const run = (frame: string) => `Error: no value:\n    at ${frame}\n`;
  const failure = keep(run("Store.load (/copy/1/in.txt:3:4)"));
  assert(accepts(failure, { stderr: run("/copy/1/in.txt:1:1") }));
});

Deno.test("LLVM's verifier is known by its complaint, not by how the tool gives up", () => {
  const endings = [
    "opt: in.txt: error: input module is broken!\n",
    "LLVM ERROR: Broken module found, compilation aborted!\n",
  ];
  for (const ending of endings) {
    const run = (complaint: string, code: string) => `${complaint}!\n  ${code}\n${ending}`;
    const complaint = "Instruction does not dominate all uses";
    const failure = keep(run(complaint, "%sum = add i32 %x, 1"));
    assert(accepts(failure, { stderr: run(complaint, "%a = add i8 0, 0") }));
    assert(!accepts(failure, { stderr: run("PHI nodes not grouped at top", "%a = phi i8") }));
  }
});

Deno.test("an unknown test runner keeps its expected and actual values", () => {
  const run = (name: string, got: number) => ({
    stdout: `case ${name}\n  expected: 12\n       got: ${got}\n1 of 4 failed\n`,
  });
  const failure = kept(decide({}, [seen(run("rounding", 13))], "rounding 12"));
  assert(accepts(failure, run("a", 13)));
  assert(!accepts(failure, run("a", 0)));
});

Deno.test("a statement in quotes under a message is not kept", () => {
  const run = (source: string) => `divide by zero\n    while executing\n"${source}"\n`;
  const failure = keep(run("puts [expr {$sum / 0}]"), "set sum 1; puts [expr {$sum / 0}]");
  assert(accepts(failure, { stderr: run("expr 0/0") }));
});

Deno.test("a crash by signal keeps no chatter, but an abort keeps its last words", () => {
  assert(accepts(keep("error: retrying\nstep 4\n", "", 139), { code: 139 }));
  const abort = keep("step 4\nring buffer torn\nAborted (core dumped)\n", "", 134);
  assert(accepts(abort, { code: 134, stderr: "ring buffer torn\n" }));
  assert(!accepts(abort, { code: 134, stderr: "step 4\n" }));
});

// `moon` is in no package registry. These follow the layout of its output in public bug reports.
Deno.test("moon's boxed diagnostics keep their code and the relation of their types", () => {
  const box = (has: string, wanted: string) =>
    `Warning: [0002]
   ╭─[ /copy/1/in.mbt:1:5 ]
   │       ╰── Warning: Unused variable 'error'
───╯
Error: [4014]
   ╭─[ /copy/1/in.mbt:2:3 ]
   │
 2 │   best
   │   ──┬─
   │     ╰─── Expr Type Mismatch
        has type : ${has}
        wanted   : ${wanted}
───╯
Failed with 1 warnings, 1 errors.
`;
  const failure = keep(box("Team?", "Team"), "struct Team {}", 255);
  assertEquals(describeFailure(failure), [
    "exit code 255",
    "Expr Type Mismatch",
    "code: 4014",
    "types: has type : <T>? wanted : <T>",
    "no new errors",
  ]);
  assert(accepts(failure, { code: 255, stderr: box("Int?", "Int") }));
  assert(!accepts(failure, { code: 255, stderr: box("Int?", "Team") }));
  assert(!accepts(failure, { code: 255, stderr: box("Unit", "Team") }));
});

Deno.test("moon's crash banner keeps the exception and its line in the compiler", () => {
  const crash = (line: number, files: string) =>
    `failed: moonc build-package -error-format json ${files}\n\n` +
    "Oops, the compiler has encountered an unexpected situation.\n\n" +
    `Error: File "moonc.ml", line ${line}, characters 3-9: Assertion failed\n\n` +
    `Compiler args: moonc build-package -error-format json ${files}\nerror: failed when testing\n`;
  const failure = keep(crash(100, "a.mbt b.mbt"));
  assert(accepts(failure, { stderr: crash(100, "a.mbt") }));
  assert(!accepts(failure, { stderr: crash(200, "a.mbt") }));
});

Deno.test("any output matches its own signature, and its own flags", () => {
  const pieces = [
    ..."'\"`‘’()[]<>{}\\|$^*+?.,:-\t\r\0é😀\u2028",
    ...[
      "\n",
      "\n",
      " ",
      " ",
      " ",
      "error: ",
      "Error",
      "assert",
      "foo",
      "bar_1",
      "12",
      "0x1f",
      "1.5",
    ],
    ...["in.txt:3:4", "/copy/1/x", "\n    at f (a.js:1:2)", "Traceback (most recent call last):\n"],
    ...[" is not defined", "not ok 1\n", "panic: ", " (aka 'int')", "x".repeat(1900)],
  ];
  const output = fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: "max" })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(output, (stderr) => {
      const failure = keep(stderr, "foo bar_1 é");
      kept(decide(rulesOf(failureFlags(failure)), [seen({ stderr })], "foo bar_1 é"));
      assertEquals(failure.signature?.rules.length === 0, false);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a message of one word is kept whole", () => {
  for (const before of ["", "Error: "]) {
    const failure = keep(`${before}overflow\n`, 'fail("overflow")');
    assert(accepts(failure, { stderr: `${before}overflow\n` }));
    assert(!accepts(failure, { stderr: `${before}0\n` }));
  }
});

Deno.test("gcc's error is the same with the quotes of any locale", () => {
  const curly = "a.c:1:1: error: invalid conversion from ‘S<a, b>*’ to ‘int’\n";
  const straight = curly.replace(/[‘’]/g, "'");
  assert(accepts(keep(curly, "S a b"), { stderr: straight }));
  assert(accepts(keep(straight, "S a b"), { stderr: curly }));
});
