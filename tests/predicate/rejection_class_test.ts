import { assertEquals } from "@std/assert";
import { readErrors } from "../../src/predicate/hints/rejection_class.ts";
import { withPool } from "../evaluator/running.ts";
import { testInFolder, windows } from "../workspace/folders.ts";
import { seen } from "./observations.ts";

const rejectionClass = (observation) => readErrors(observation).rejection;

const MESSAGES = {
  syntax: [
    "a.c:1:10: error: expected ';' after top level declarator",
    "a.go:2:9: expected ')', found '{'",
    "lua5.4: a.lua:1: unexpected symbol near '='",
    "a.sh:1:1: error: Couldn't parse this if expression. Fix to allow more checks. [SC1073]",
    "a.ts(1,7): error TS1005: ';' expected.",
    "error: this file contains an unclosed delimiter",
    "Makefile:3: *** missing separator.  Stop.",
    "NameError: name 'a' is not defined\nSyntaxError: invalid syntax",
  ],
  name: [
    "error[E0277]: `Point` doesn't implement `Debug`",
    "Error: [4018] a.mbt:2:1: Type A does not implement trait Eq: no `impl` is defined",
    "./a.go:3:2: undefined: helper",
    "error[E0425]: cannot find value `a` in this scope",
  ],
  type: [
    "E119: Not enough arguments for function: append",
    "CMake Error at CMakeLists.txt:3 (add_dependencies):",
    "error[E0423]: expected value, found module `ptr`",
    "Error: [4139] a.mbt:3:3: This value cannot be implicitly ignored (hint: use `ignore`).",
    "error[E0308]: mismatched types",
    "a.ts(1,1): error TS2554: Expected 2 arguments, but got 1.",
    "TypeError: 'int' object is not callable",
  ],
  valid: ["3 passed", "a.c:1:1: warning: expected ';' at the end\n    1 | syntax_error(error: 1)"],
};

Deno.test("a rejection has the class of the earliest kind of error in its output", () => {
  for (const [wanted, messages] of Object.entries(MESSAGES)) {
    for (const stderr of messages) assertEquals(rejectionClass(seen({ stderr })), wanted, stderr);
  }
});

Deno.test("a run that prints nothing has a class only by its exit code", () => {
  const classes = [0, 1, 125].map((code) => rejectionClass(seen({ code })));
  assertEquals(classes, ["valid", undefined, "type"]);
});

testInFolder("the logs that a silent script leaves give the class", async (cwd) => {
  const compile = (text) => `echo '${text}' | gcc -fsyntax-only -xc - 2>err.txt; exit 1`;
  const scripts = [
    ...["int f( {", "int a = b;", "void a = 1;", "int a;"].map(compile),
    "echo syntax error >input; ln -s input link; mkfifo pipe; exit 1",
  ];
  await withPool(cwd, scripts, {}, async ({ run }) => {
    const classes = [];
    for (const command of scripts.keys()) classes.push(rejectionClass(await run({ command })));
    assertEquals(classes, ["syntax", "name", "type", "valid", undefined]);
  });
}, windows);
