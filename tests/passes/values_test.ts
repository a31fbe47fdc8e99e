import { assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { reduceText, solid } from "../reducing.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { steps } from "./examples.ts";
import { failsWith, sample } from "./real_programs.ts";

steps("fold", [
  ["a.js", "f(24 * (61 - 1) - 1)", "f(1439)"],
  ["a.py", "f(100 < 200 + 1)", "f(True)"],
  ["a.js", "f([a, b][1])", "f(b)"],
  ["a.js", "f(({x: a, y: b}).y)", "f(b)"],
]);

const CHAIN = "local function make(n) return {rows = {n, 7, 9}} end\n".repeat(2);

steps("blind-jump", [
  [
    "a.lua",
    `${CHAIN}local function rank(t) table.sort(t.rows, max) end\nrank(make({4, 4}))`,
    "_=table.sort({4, 4}, max)",
  ],
  ["a.mbt", "struct P {}\nimpl R for P with l(self, n : Int) {\n  bug(n)\n}", "fn main { bug(0) }"],
]);

/** A program, how to run it, its message, what one jump leaves of it, and the most calls. */
const JUMPS = [
  ["ledger.py", "python3 -IS ledger.py", "KeyError: (2023, 13)", "({(2023,12):250})[(2023,13)]", 3],
  ["journal.py", "python3 -IS journal.py", "closed file", "out.close()\nout.write('b')", 12],
  ["agenda.js", "node agenda.js", "Invalid time value", "(new Date(NaN)).toISOString()", 3],
  ["purse.lua", "lua5.4 purse.lua", "no integer representation", '("%d"):format(2.5)', 3],
  ["desk.rb", "ruby --disable-gems desk.rb", "FrozenError", '[].freeze << "b"', 3],
  ["stock.pl", "perl stock.pl", "take log of -3", "log(-3)", 3],
  [
    "hours.c",
    "gcc -fsanitize=bounds -fno-sanitize-recover hours.c && ./a.out",
    "index -3",
    "int hour=-3;",
    3,
  ],
  ["pool.cc", "g++ -fsanitize=address pool.cc && ./a.out", "use-after-free", "delete[] cells;", 8],
  ["shelf.go", "go run shelf.go", "[7] with length 3", 'names:=[]string{"a","b","c"}', 3],
  ["shelf.rs", "rustc shelf.rs && ./shelf", "the index is 7", "let mut place=7usize;", 3],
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
  }, { onlyPasses: ["probe", "jump"], givens: { hints: {} } });
  assertEquals(session.passes.find(({ name }) => name === "jump").accepted, 1);
}

for (const row of JUMPS) {
  Deno.test(`jump runs the failing code of ${row[0]} alone`, () => testJump(...row));
}

Deno.test("jump runs the failing code of shelf.mbt alone", () =>
  withMoonc((moonc) =>
    testJump("shelf.mbt", `${moonc} run shelf.mbt`, "panic", "let sizes=[1,2,3] let place=7", 3)
  ));

Deno.test("jump reads a file with CRLF, a BOM and no last line break", () => {
  const text = `\xef\xbb\xbf${sample("ledger.py").trimEnd().replaceAll("\n", "\r\n")}`;
  const fails = failsWith("ledger.py", "python3 -IS ledger.py", "KeyError: (2023, 13)");
  const options = { onlyPasses: ["probe", "jump"], givens: { hints: {} } };
  const run = reduceText("ledger.py", text, fails, options);
  assertStringIncludes(run.text, "[(2023,13)]\r\n");
  assertLessOrEqual(run.text.length, 40);
});

Deno.test("observed-value puts in a call's place the value that it had", () => {
  const fails = failsWith("purse.lua", "lua5.4 purse.lua", "no integer representation");
  const options = { onlyPasses: ["probe", "observed-value"], givens: { hints: {} } };
  const run = reduceText("purse.lua", sample("purse.lua"), fails, options);
  assertStringIncludes(run.text, "describe({coins=2.5})");
  assertLessOrEqual(run.calls, 16);
});

Deno.test("a program that never runs costs two probes and no jump", () => {
  const options = { onlyPasses: ["probe", "jump", "observed-value"], givens: { hints: {} } };
  assertEquals(reduceText("hours.c", sample("hours.c"), () => false, options).calls, 2);
});
