import { assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { extractGuessed, extractObserved } from "../../src/passes/extract/extract.ts";
import { probe } from "../../src/passes/extract/probe.ts";
import { callDirectly } from "../../src/passes/extract/direct_calls.ts";
import { extractPairs } from "../../src/passes/extract/pairs.ts";
import { extractPath } from "../../src/passes/extract/path.ts";
import { moveSinks } from "../../src/passes/extract/sinks.ts";
import { knownValues } from "../../src/passes/replace/known_values.ts";
import { standIns } from "../../src/passes/eliminate/stand_ins.ts";
import { hoistBoundParts } from "../../src/passes/hoist/bound_parts.ts";
import { selectPasses } from "../../src/search/catalog.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { reduceText, solid } from "../reducing.ts";
import { only, steps } from "./examples.ts";
import { failsWith, sample } from "./real_programs.ts";

const CHAIN = "local function make(n) return {rows = {n, 7, 9}} end\n".repeat(2);

const SCALE = "int scale(int a) { return a * rate() + offset() - margin() / 2; }\n";
const TOTAL = "int main() { int total = scale(bug()) + 1; ";

steps(moveSinks, [[
  "a.c",
  `${SCALE}${TOTAL}printf("total: %d", total + 1); }`,
  `${SCALE.replace("{", '{ printf("total: %d", a);')}${TOTAL}}`,
]]);

Deno.test("extract keeps the way to the failing line and what it uses, in one call", () => {
  const text =
    "import os\ndef g():\n  0\ndef h():\n  1\ndef f():\n  a = g()\n  b = 2\n  bug(a)\n  h()\n";
  const hints = { positions: [{ path: "a.py", line: 9 }] };
  const run = reduceText("a.py", text, (other) => /def g/.test(other), only([extractPath], hints));
  assertEquals(run.text, "def g():\n  0\ndef f():\n  a = g()\n  bug(a)\n");
  assertLessOrEqual(run.calls, 3);
});

steps(callDirectly, [
  [
    "a.c",
    "void bug(char *s) {} void f(int a) { if (a) bug(name(a)); } int main() { f(next()); }",
    'void bug(char *s) {} int main() { bug(""); }',
  ],
  [
    "a.py",
    "def bug(a):\n  a.b\ndef f():\n  bug(load(1, 2, 3))\nprint(f())\n",
    "def bug(a): a.b bug(0)",
  ],
]);

steps(extractGuessed, [
  [
    "a.lua",
    `${CHAIN}local function rank(t) table.sort(t.rows, max) end\nrank(make({4, 4}))`,
    "_=table.sort({4, 4}, max)",
  ],
  ["a.mbt", "struct P {}\nimpl R for P with l(self, n : Int) {\n  bug(n)\n}", "fn main { bug(0) }"],
  ["a.cc", "struct C { C operator=(int) { bug(1); } };", "int main() { bug(1); }"],
  ["a.cc", "struct C { void f(); }; void C::f() { bug(1); }", "int main() { bug(1); }"],
]);

steps(extractPairs, [
  [
    "a.tcl",
    "proc show {name} {\n  upvar $name list\n  puts $list\n}\nproc run {} {\n  array set table {}\n  show table\n}\nrun",
    "array set table {}\nputs $table",
  ],
  [
    "a.tcl",
    "namespace eval app {\n  array set table {}\n}\nproc app::show {} {\n  puts $table\n}\napp show",
    "array set table {}\nputs $table",
  ],
]);

/** A program, how to run it, its message, what one jump leaves of it, and the most calls. */
const JUMPS = [
  ["ledger.py", "python3 -IS ledger.py", "KeyError: (2023, 13)", "({(2023,12):250})[(2023,13)]", 3],
  ["journal.py", "python3 -IS journal.py", "closed file", "out.close()\nout.write('b')", 12],
  ["agenda.js", "node agenda.js", "Invalid time value", "(new Date(NaN)).toISOString()", 3],
  ["purse.lua", "lua5.4 purse.lua", "no integer representation", '("%d"):format(2.5)', 3],
  ["bag.lua", "lua5.4 bag.lua", "nil value (field 'weight')", "local item={count=1};", 6],
  ["tank.py", "python3 -IS tank.py", "math domain error", "math.sqrt(-1)", 2],
  ["bill.rb", "ruby --disable-gems bill.rb", "nil can't be coerced", "(3 + nil)", 2],
  ["desk.rb", "ruby --disable-gems desk.rb", "FrozenError", '[].freeze << "b"', 3],
  ["rounds.pl", "perl rounds.pl", '("2") as an ARRAY ref', `my $self={"stops"=>2};`, 8],
  ["marks.pl", "perl marks.pl", "division by zero", "@{[]}", 3],
  ["best.rb", "ruby --disable-gems best.rb", "comparison of Integer with String", '["x",7].max', 2],
  ["stock.pl", "perl stock.pl", "take log of -3", "log(-3)", 3],
  [
    "hours.c",
    "gcc -fsanitize=bounds -fno-sanitize-recover hours.c && ./a.out",
    "index -3",
    "int hour=-3;",
    3,
  ],
  ["pool.cc", "g++ -fsanitize=address pool.cc && ./a.out", "use-after-free", "delete[] cells;", 8],
  [
    "list.c",
    "gcc -fsanitize=address list.c && ./a.out",
    "use-after-free",
    "realloc(cells, 64);",
    6,
  ],
  ["shelf.go", "go run shelf.go", "[7] with length 3", 'names:=[]string{"a","b","c"}', 3],
  ["shelf.rs", "rustc shelf.rs && ./shelf", "the index is 7", "let mut place=*&7usize;", 3],
  ["steps.rs", "rustc steps.rs && ./steps", "len is 2 but the index is 5", "vec![0;2]", 4],
  ["digits.rs", "rustc digits.rs && ./digits 2>&1 | sed s/sub/SUB/ >&2", "SUBtract", "*&45u8", 2],
  ["limits.rs", "rustc limits.rs && ./limits", "overflow in", "main(){use std::time::Duration;", 5],
  ["Rows.java", "java -XX:TieredStopAtLevel=1 Rows.java", 'string: "1x"', 'var trim="1x";', 3],
];

/** The test is silent, so all that is known of the failure comes from the probe. */
function testJump(path, command, message, wanted, mostCalls) {
  const fails = failsWith(path, command, message);
  let calls = 0;
  const test = (text) => calls < 0 ? false : (calls++, fails(text));
  const { session } = reduceText(path, sample(path), (text, request) => {
    const answer = test(text);
    if (answer.verdict === "interesting" && !request.isProbe) {
      assertStringIncludes(solid(text), solid(wanted));
      assertLessOrEqual(calls, mostCalls);
      calls = -1;
    }
    return answer;
  }, only([probe, extractObserved], {}));
  assertEquals(session.passes.find(({ name }) => name === "extract").accepted, 1);
}

for (const row of JUMPS) {
  Deno.test(`extract runs the failing code of ${row[0]} alone`, () => testJump(...row));
}

Deno.test("extract runs the failing code of shelf.mbt alone", () =>
  withMoonc((moonc) =>
    testJump("shelf.mbt", `${moonc} run shelf.mbt`, "panic", "let sizes=[1,2,3] let place=7", 3)
  ));

/** A program, and two ways to run it that print different things. */
const DISAGREEMENTS = [
  [
    "hash.c",
    "gcc -fsigned-char hash.c && ./a.out",
    "gcc -funsigned-char hash.c && ./a.out",
    `"\\350s"`,
  ],
  ["queue.py", "python3 -IS queue.py", "python3 -IS -O queue.py", "assert [print()]"],
];

for (const [path, one, other, wanted] of DISAGREEMENTS) {
  Deno.test(`extract starts where two runs of ${path} first disagree`, () => {
    const command = `(${one}) >a && (${other}) >b && ! cmp -s a b && echo differ >&2`;
    testJump(path, command, "differ", wanted, 6);
  });
}

Deno.test("with no probe, extract tries edge values on the call that a frame names", () => {
  const hints = { names: ["_M0MPC15array5Array4makeGiE", "_M0MP4main5blank"], probed: [] };
  const text = "fn blank(n : Int) -> Array[Int] {\n  Array::make(n, 0)\n}\n" +
    "fn main {\n  let rows = [1, 2]\n  rows.push(blank(rows[0] - rows[1]).length())\n}\n";
  const wanted = "fnmain{letn=-1let_=Array::make(n,0)}";
  const options = only([extractObserved], hints);
  const run = reduceText("a.mbt", text, (text) => solid(text) === wanted, options);
  assertEquals(solid(run.text), wanted);
  assertLessOrEqual(run.calls, 3);
});

/** Code that is easily misread, with a command that runs it. */
const IDIOMS = [
  ["idioms.pl", "perl idioms.pl"],
  ["idioms.rb", "ruby --disable-gems idioms.rb"],
  ["idioms.py", "python3 -IS idioms.py"],
];

for (const [path, command] of IDIOMS) {
  Deno.test(`the first probe of ${path} runs to its end`, () => {
    const run = failsWith(path, command, "end: 42");
    const answers = [];
    const test = (text) => (answers.push(run(text)), answers.at(-1));
    reduceText(path, sample(path), test, only([probe], {}));
    assertEquals(answers.map(({ verdict }) => verdict), ["interesting"]);
    assertStringIncludes(answers[0].hints.probed.at(-1), "\t42");
  });
}

Deno.test("extract reads a file with CRLF, a BOM and no last line break", () => {
  const text = `\xef\xbb\xbf${sample("ledger.py").trimEnd().replaceAll("\n", "\r\n")}`;
  const fails = failsWith("ledger.py", "python3 -IS ledger.py", "KeyError: (2023, 13)");
  const options = only([probe, extractObserved], {});
  const run = reduceText("ledger.py", text, fails, options);
  assertStringIncludes(run.text, "[(2023,13)]\r\n");
  assertLessOrEqual(run.text.length, 40);
});

Deno.test("replace puts in a call's place the value that it had", () => {
  const fails = failsWith("purse.lua", "lua5.4 purse.lua", "no integer representation");
  const options = only([probe, knownValues], {});
  const run = reduceText("purse.lua", sample("purse.lua"), fails, options);
  assertStringIncludes(run.text, "describe({coins=2.5})");
  assertLessOrEqual(run.calls, 16);
});

Deno.test("--keep-cause leaves out every edit that probes, folds or makes up a value", () => {
  const kept = selectPasses({ keepCause: true }).passes.map(({ propose }) => propose);
  const inventive = [
    probe,
    extractObserved,
    extractGuessed,
    knownValues,
    hoistBoundParts,
    standIns,
  ];
  assertEquals(inventive.filter(({ propose }) => kept.includes(propose)), []);
});

Deno.test("a program that never runs costs one probe if that fails alike, and else two", () => {
  const options = only([probe, extractObserved, knownValues], {});
  assertEquals(reduceText("hours.c", sample("hours.c"), () => true, options).calls, 1);
  assertEquals(reduceText("hours.c", sample("hours.c"), () => false, options).calls, 2);
});

Deno.test("a moved sink gets the separator that its place needs, and is moved only once", () => {
  const steps = "  INT b := twice (a);\n  INT c := b * rate + offset - margin * discount;\n";
  const text = `BEGIN\n  INT a := bug (first, second, third);\n${steps}  print (c + 1)\nEND\n`;
  const isParted = (other) => !/\)\n {2}(?!END)|;\nEND/.test(other);
  const run = reduceText("a.a68", text, isParted, only([moveSinks]));
  assertStringIncludes(solid(run.text), "print(a);");
  assertLessOrEqual(run.calls, 2);
});
