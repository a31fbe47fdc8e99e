import { assertEquals } from "@std/assert";
import { whoseCode } from "../../../src/app/cause/whose_code.ts";
import { positionsIn } from "../../../src/predicate/hints/positions.ts";
import { Vocabulary } from "../../../src/predicate/masking/vocabulary.ts";
import { findErrors, mainFinding } from "../../../src/predicate/output/find_errors.ts";

function raiser(path, text, stderr, { stdout = "", ...how } = {}) {
  const transcript = { stdout, stderr, outcome: { kind: "exit", code: 1 } };
  const finding = mainFinding(findErrors(transcript));
  const { positions } = positionsIn([{ finding, before: [], lines: stderr.split("\n") }], [path]);
  const inputs = [{ path, bytes: new TextEncoder().encode(text) }];
  const found = whoseCode(
    { transcript, finding, positions, ...how },
    new Vocabulary({ inputs }),
  );
  return found.kind === "dependency" ? found.name : found.kind;
}

const traceback = (message, ...files) =>
  `Traceback (most recent call last):\n${
    files.map((file) => `  File "${file}", line 1, in f\n    f()\n`).join("")
  }${message}\n`;
const thrown = (...files) =>
  `TypeError: no\n${files.map((file) => `    at f (${file}:1:1)\n`).join("")}`;
const debugged = (...names) =>
  `the debugger found a null pointer\n${names.map((name) => `  in ${name} []\n`).join("")}`;
const C = "int load(int *p) { return *p; }\nint main() { return load(0); }";

// deno-fmt-ignore
for (const [what, expected, path, text, stderr] of [
  ["an exception in the file", "own", "a.py", "f()", traceback("KeyError: 1", "a.py")],
  ["the standard library", "own", "a.py", "f()", traceback("KeyError: 1", "a.py", "/usr/lib/python3.11/json/decoder.py")],
  ["a callback from a package", "own", "a.py", "f()", traceback("KeyError: 1", "/v/site-packages/click/core.py", "a.py")],
  ["a package", "yaml", "a.py", "f()", traceback("KeyError: 1", "a.py", "/v/site-packages/yaml/a.py", "/v/site-packages/six.py")],
  ["a package's helper for assertions", "own", "a.py", "f()", traceback("AssertionError: 1", "a.py", "/v/site-packages/numpy/testing/_private/utils.py")],
  ["a package's own assertion", "numpy", "a.py", "f()", traceback("AssertionError: 1", "a.py", "/v/site-packages/numpy/lib/a.py")],
  ["a library of assertions", "own", "a.js", "f()", thrown("<workspace>/node_modules/chai/lib/a.js", "<workspace>/a.js")],
  ["a linter", "tool", "a.py", "f()", traceback("KeyError: 1", "/v/site-packages/pylint/run.py")],
  ["a program that reads data", "tool", "a.csv", "1,2", traceback("KeyError: 1", "read.py")],
  ["a syntax error", "tool", "a.py", "f(", traceback("SyntaxError: '(' was never closed", "a.py").replace(", in f", "")],
  ["a text that the program parses", "own", "a.py", "f()", traceback("SyntaxError: invalid syntax", "a.py", "/usr/lib/python3.11/ast.py")],
  ["the program's own parser", "own", "a.js", "f()", thrown("<workspace>/a.js").replace("Type", "Syntax")],
  ["a file that the program loads", "tool", "a.js", "f()", thrown("node:internal/modules/cjs/loader", "<workspace>/a.js").replace("Type", "Syntax")],
  ["the interpreter's crash", "tool", "a.py", "f()", 'Fatal Python error: Segmentation fault\n\nCurrent thread 0x1:\n  File "a.py", line 1 in f\n'],
  ["a scoped package", "@a/b", "a.js", "f()", thrown("<workspace>/node_modules/@a/b/c.js", "<workspace>/a.js")],
  ["an imported package, in a stack that is cut short", "clean-css", "a.js", 'require("clean-css")', thrown("<workspace>/node_modules/clean-css/lib/a.js")],
  ["a package that parses text", "acorn", "a.js", "f()", thrown("<workspace>/node_modules/acorn/a.js", "<workspace>/a.js").replace("Type", "Syntax")],
  ["a minifier", "tool", "a.js", "f()", thrown("<workspace>/node_modules/terser/lib/a.js")],
  ["Perl's compiler", "tool", "a.pl", "1 = 2;", "Can't modify constant at a.pl line 1.\nExecution of a.pl aborted due to compilation errors.\n"],
  ["Perl's own check", "tool", "a.pl", "f();", "panic: attempt to copy freed scalar at a.pl line 1.\n"],
  ["Java's verifier", "tool", "A.java", "class A {}", 'Exception in thread "main" java.lang.VerifyError: Bad type\n\tat A.main(A.java:1)\n'],
  ["a diagnostic", "tool", "a.c", C, "a.c:1:5: error: unhandled case\n"],
  ["a function without debug information", "own", "a.c", C, debugged("load", "main")],
  ["a compiler without debug information", "tool", "a.c", C, debugged("fold", "main")],
  ["`main` without debug information", "own", "a.c", C, debugged("__strlen_avx2", "main")],
  ["a library's function that it calls", "own", "a.c", C, debugged("png_get", "png_read", "png_open", "load", "main")],
  ["a recursion that hides `main`", "own", "a.c", C, debugged("load", "load", "load")],
  ["a compiler with a function of the same name", "tool", "a.c", C, debugged("fold", "load", "compile_file", "main")],
  ["a compiler's recursion through such a function", "tool", "a.c", C, debugged("fold", "load", "walk", "fold")],
  ["a compiler with a file of the same name", "tool", "main.go", "func main() {}", "./main.go:1:6: internal compiler error: panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\tcmd/compile/main.go:57 +0xf9\n"],
  ["a panic of MoonBit", "own", "a.mbt", "fn main { panic() }", "RuntimeError: panic\n    at $panic (main.js:3:9)\n"],
  ["an exception of PHP", "own", "a.php", "<?php f();", "PHP Fatal error:  Uncaught Error: no f() in a.php:1\n"],
]) {
  Deno.test(`a failure raised by ${what} is put down to: ${expected}`, () => {
    assertEquals(raiser(path, text, stderr), expected);
  });
}

Deno.test("a script that catches its error and exits is put down to its own code", () => {
  const text = 'try:\n    f()\nexcept Exception as e:\n    exit(f"failed: {e}")\n';
  assertEquals(raiser("a.py", text, "failed: division by zero\n", { startsInput: true }), "own");
  assertEquals(
    raiser("a.py", text, "s_push: parser stack overflow\n", { startsInput: true }),
    "tool",
  );
  assertEquals(raiser("a.py", text, "failed: division by zero\n"), "tool");
});

Deno.test("a build that fails in words which the program has too is put down to the tool", () => {
  const text = 'char *s[] = { "%d exit status", "failed with exit code %d", "could not compile" };';
  for (
    const last of [
      "collect2: error: ld returned 1 exit status",
      "clang: error: linker command failed with exit code 1 (use -v to see invocation)",
      'error: could not compile `a` (bin "a") due to 1 previous error',
    ]
  ) assertEquals(raiser("a.c", text, `${last}\n`, { runsInput: true }), "tool", last);
  assertEquals(raiser("a.c", text, "job failed with exit code 2\n", { runsInput: true }), "own");
});

Deno.test("a compiled program that prints its own message and exits is put down to its own code", () => {
  const text = 'void f() { fprintf(stderr, "error: %s\\n", "the queue is empty"); exit(1); }';
  const after = (stderr) => raiser("a.c", text, stderr, { runsInput: true });
  assertEquals(after("error: the queue is empty\nmake: *** [Makefile:2: run] Error 1\n"), "own");
  assertEquals(after("2027/01/02 10:00:00 the queue is empty\nexit status 1\n"), "own");
  assertEquals(after("error: linking with `cc` failed\n"), "tool");
  assertEquals(after('a.c:1:9: error: cannot use "the queue is empty" as int\n'), "tool");
  assertEquals(raiser("a.c", text, "error: the queue is empty\n"), "tool");
  const printed = { runsInput: true, stdout: "the queue is empty\n" };
  assertEquals(raiser("a.c", text, "1 warning generated.\n", printed), "own");
});
