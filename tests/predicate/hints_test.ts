import { assertEquals } from "@std/assert";
import { PROBE_DIVERGED, PROBE_MARK } from "../../src/model/hints.ts";
import { failureHints, rejectionHints } from "../../src/predicate/hints/read_hints.ts";
import { decide, filesOf, kept, seen } from "./observations.ts";

const SCRIPT = { expect: { kind: "exit", code: 0 } } as const;

function hintsOf(stderr: string, paths: string[], rules = {}) {
  const run = seen({ stderr, code: rules === SCRIPT ? 0 : 1 });
  const files = filesOf(Object.fromEntries(paths.map((path) => [path, ""])));
  return failureHints(run, kept(decide(rules, [run])), files);
}

function placesOf(stderr: string, paths: string[], rules = {}) {
  return hintsOf(stderr, paths, rules)?.positions?.map((place) => Object.values(place).join(":"));
}

Deno.test("hints hold the frames in the reducible files, innermost first", () => {
  const traceback = `Traceback (most recent call last):
  File "/copy/1/main.py", line 9, in <module>
  File "/copy/1/shop/cart.py", line 4, in total
  File "/usr/lib/python3.11/shop/cart.py", line 70, in parse
AssertionError: 3250 != 3150
`;
  assertEquals(hintsOf(traceback, ["main.py", "shop/cart.py"]), {
    positions: [{ path: "shop/cart.py", line: 4 }, { path: "main.py", line: 9 }],
    names: ["total"],
    values: ["3250", "3150"],
  });
});

Deno.test("positions are read in every spelling, also behind a script", () => {
  const paths = ["src/a.ts", "pkg/b_test.go", "my dir/é [id].js", "x/same.c", "y/same.c"];
  for (const rules of [{}, SCRIPT]) {
    for (
      const [line, place] of [
        ["src/a.ts(11,27): error TS2345: no", "src/a.ts:11:27"],
        ["odd thing near .\\src\\a.ts:3", "src/a.ts:3"],
        ["broken at ../src/a.ts line 8.", "src/a.ts:8"],
        ["    b_test.go:5: got 1", "pkg/b_test.go:5"],
        ["my dir/é [id].js:2:1: bad", "my dir/é [id].js:2:1"],
        ["stopped in file:///copy/1/my%20dir/%C3%A9%20[id].js:2:1", "my dir/é [id].js:2:1"],
        ["cannot digest src/a.ts", "src/a.ts"],
        ["same.c:1: ambiguous", undefined],
        ["node_modules/src/a.ts:1: a dependency", undefined],
      ]
    ) assertEquals(placesOf(`${line}\n`, paths, rules)?.[0], place, line);
  }
});

Deno.test("only the kept error gives positions", () => {
  const output = "a.c:1:1: warning: old\na.c:2:1: error: first\nb.c:3:1: error: second\n";
  const paths = ["a.c", "b.c"];
  assertEquals(placesOf(output, paths), ["a.c:2:1"]);
  assertEquals(placesOf(output, paths, { text: [{ kind: "contains", text: "second" }] }), [
    "b.c:3:1",
  ]);
  assertEquals(placesOf(output, paths, SCRIPT), ["a.c:2:1", "b.c:3:1"]);
});

Deno.test("hints leave out times, addresses and processes", () => {
  const output = (n: number) => `a.x:1: error: process 4${n}17 at 0x7f${n}0 took ${n} ms for 7\n`;
  assertEquals(hintsOf(output(1), ["a.x"], SCRIPT), hintsOf(output(2), ["a.x"], SCRIPT));
  assertEquals(hintsOf(output(1), ["a.x"], SCRIPT)?.values, ["7"]);
});

Deno.test("a rejection names what is undefined, sorted", () => {
  const stderr = `a.c:1:1: error: 'zeta' undeclared (first use in this function)
a.c:1:1: note: each undeclared identifier is reported only once for each function it appears in
a.c:1:10: fatal error: inc/t.h: No such file or directory
ModuleNotFoundError: No module named 'shop.cart'
a.ts(1,1): error TS2307: Cannot find module './money' or its corresponding type declarations.
a.ts(1,1): error TS2305: Module '"./m"' has no exported member 'Cents'.
./a.go:3:2: undefined: helper
error[E0425]: cannot find function \`rotate\` in this scope
`;
  assertEquals(rejectionHints(seen({ stderr })), {
    rejection: "name",
    errors: [
      { path: "a.c", line: 1, column: 1 },
      { path: "a.c", line: 1, column: 10 },
      { path: "a.go", line: 3, column: 2 },
      { path: "a.ts", line: 1, column: 1 },
    ],
    missing: ["./money", "Cents", "helper", "inc/t.h", "rotate", "shop.cart", "zeta"],
  });
});

Deno.test("a rejection says where its error is, also in the log of a silent script", () => {
  const rust = "warning: unused\n --> a.rs:1:1\n\nerror[E0308]: mismatched types\n --> a.rs:3:5\n";
  const python = "  File \"./a.py\", line 2, in f\n    g()\nNameError: name 'g' is not defined\n";
  const errorsIn = (stderr) => rejectionHints(seen({ stderr })).errors;
  assertEquals(errorsIn(rust), [{ path: "a.rs", line: 3, column: 5 }]);
  assertEquals(errorsIn(python), [{ path: "a.py", line: 2 }]);
  assertEquals(
    rejectionHints({ ...seen({}), logs: ["a.c:4:2: error: use of undeclared identifier 'g'"] }),
    {
      rejection: "name",
      errors: [{ path: "a.c", line: 4, column: 2 }],
      missing: ["g"],
    },
  );
});

Deno.test("probe lines are passed on in order, but nothing of a run that was cut", () => {
  const stdout = `${PROBE_MARK}7 \ta\r\nnoise\n# ${PROBE_MARK}8 int\tb\nprint("${PROBE_MARK}%d")`;
  assertEquals(rejectionHints(seen({ stdout })), {
    rejection: "valid",
    probed: ["7 \ta", "8 int\tb"],
  });
  assertEquals(rejectionHints(seen({ stdout, outcome: { kind: "timeout" } })), undefined);
});

const reports = (...lines) => lines.map((line) => `${PROBE_MARK}${line}\n`).join("");

Deno.test("of a long probe, the latest values of each place stay, in order", () => {
  const loop = Array.from({ length: 9000 }, (_, turn) => `8 \t${turn}`);
  const { probed } = rejectionHints(seen({ stderr: reports("7 \ta", ...loop, "9 \tb") }));
  assertEquals(probed, ["7 \ta", "8 \t8997", "8 \t8998", "8 \t8999", "9 \tb"]);
});

Deno.test("a probe that ran twice ends where the runs first disagree", () => {
  const run = (value) => reports("0 \t", "7 \ta", `8 \t${value}`, "9 \tb");
  const probed = (stderr) => rejectionHints(seen({ stderr })).probed;
  assertEquals(probed(run(1) + run(2)), ["0 \t", "7 \ta", "8 \t1", PROBE_DIVERGED]);
  assertEquals(probed(run(1) + run(1)), ["0 \t", "7 \ta", "8 \t1", "9 \tb"]);
  const forked = run(1) + reports("0 \t", "7 \ta", "9 \tb");
  assertEquals(probed(forked), ["0 \t", "7 \ta", `${PROBE_DIVERGED}8 9`]);
});

Deno.test("frames in generated code give their names", () => {
  for (const head of ["RuntimeError: panic", "RangeError: Invalid array length"]) {
    const stack = `${head}\n    at _M0MP4main5Chart5blank (main.js:45:4)\n    at main.js:52:2\n`;
    assertEquals(hintsOf(stack, ["a.mbt"], SCRIPT).names, ["_M0MP4main5Chart5blank"]);
  }
});
