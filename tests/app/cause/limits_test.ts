import { assert, assertEquals } from "@std/assert";
import { compileLimits } from "../../../src/app/cause/limits.ts";
import { filesOf } from "../../predicate/observations.ts";

/** Checks edits, each a list of texts to cut from the files. A path cuts its whole file. */
function check(files: Record<string, string>, allowed: string[][], refused: string[][]) {
  const codeUnderTest = Object.keys(files);
  const broken = compileLimits({ pinned: [], codeUnderTest }, filesOf(files));
  for (const cuts of [[], ...allowed, ...refused]) {
    const left = Object.entries(files).filter(([path]) => !cuts.includes(path))
      .map(([path, text]) => [path, cuts.reduce((rest, cut) => rest.replace(cut, ""), text)]);
    assertEquals(
      broken(filesOf(Object.fromEntries(left))) !== undefined,
      refused.includes(cuts),
      cuts.join(),
    );
  }
}

Deno.test("Python under test loses only whole definitions that nothing mentions", () => {
  const unused = "def unused():\n    return os.sep\n";
  const rare = "def rare(n):\n    return n * 2\n";
  const method = "    def spare(self):\n        return 1\n";
  const equal = "    def __eq__(self, other):\n        return False\n";
  check({
    "p/a.py": `"""About."""\nimport os\nfrom . import b\nLIMITS = [1, 2]\n${unused}` +
      `class C:\n${equal}${method}    def f(self, n):\n        return b.rare(n) if n > LIMITS[0] else n\n`,
    "p/b.py": rare,
    "p/c.py": "def f():\n    pass\n",
  }, [
    [unused],
    [unused, "import os\n"],
    [method],
    ['"""About."""\n'],
    ["p/c.py"],
    ["p/a.py", "p/b.py"],
  ], [[rare], ["p/b.py"], [equal], ["import os\n"], ["from . import b\n"], [", 2"], [" * 2"]]);
});

Deno.test("JavaScript under test loses methods, with the imports and exports that they need", () => {
  const method = "  show() { return money(1); }\n";
  const imported = 'const { money } = require("./b.js");\n';
  check(
    {
      "a.js":
        `${imported}class A {\n${method}  sum() { return this.tax() + 1; }\n  tax() { return 0; }\n}\n`,
      "b.js": "function money(n) { return n; }\nmodule.exports = { money };\n",
    },
    [[method], [method, imported, "b.js"]],
    [
      [imported],
      ["module.exports = { money };\n"],
      ["  tax() { return 0; }\n"],
      [" + 1"],
    ],
  );
});

Deno.test("Go, Java and Rust under test keep what they call", () => {
  for (
    const [path, start, spare, used, end] of [
      [
        "a.go",
        "package a\n",
        "func Spare() {}\n",
        "func one() int { return 1 }\n",
        "func F() int { return one() }\n",
      ],
      [
        "A.java",
        "class A {\n",
        "void spare() {}\n",
        "int one() { return 1; }\n",
        "int f() { return one(); }\n}\n",
      ],
      [
        "a.rs",
        "struct A;\nimpl A {\n",
        "fn spare() {}\n",
        "fn one() -> u8 { 1 }\n",
        "fn f() -> u8 { Self::one() }\n}\n",
      ],
    ]
  ) check({ [path]: start + spare + used + end }, [[spare]], [[used], ["1"]]);
});

Deno.test("code under test keeps what it may reach without spelling the name", () => {
  const registered = "@rule\ndef bulk(n):\n    return 0\n";
  const cached = "@functools.cache\ndef spare(n):\n    return 0\n";
  const [handler, named] = ["on_refund", "close"].map((name) => `    def ${name}(self): pass\n`);
  check(
    {
      "a.py":
        `def rule(f):\n    RULES.append(f)\n${registered}${cached}class A:\n${handler}${named}` +
        '    def take(self, kind):\n        getattr(self, f"on_{kind}", "close")\n',
    },
    [[cached]],
    [[registered], [handler], [named]],
  );
  const start = "func init() { rate = 1 }\n";
  check({ "a.go": `package a\nvar rate int\n${start}` }, [], [[start]]);
});

Deno.test("limits let a file lose tokens and spacing, but gain nothing and keep what is pinned", () => {
  const pinned = [{ path: "a.c", text: "add(1, x)" }];
  const broken = compileLimits(
    { pinned, codeUnderTest: [] },
    filesOf({ "a.c": "f() { g(y); add(1, x); }", "b.c": "" }),
  );
  assertEquals(broken(filesOf({ "a.c": "f(){\r\n  add(1,x);}" })), undefined);
  assert(broken(filesOf({ "a.c": "f() { g(0); add(1, x); }" })));
  assert(broken(filesOf({ "a.c": "f() { add(1); }" })));
  assert(broken(filesOf({ "a.c": "add(1, x)", "c.c": "" })));
  assert(broken(filesOf({ "b.c": "" })));
});

Deno.test("what stands for an empty block may be added as a block, but not as a value", () => {
  const python = (text: string) => filesOf({ "a.py": text });
  const broken = compileLimits(
    { pinned: [], codeUnderTest: [] },
    python("def f(a):\n  b = g(a)\n"),
  );
  assertEquals(broken(python("def f(a):\n  0\n")), undefined);
  assert(broken(python("def f(a):\n  b = g(0)\n")));
  assert(broken(python("def f(a):\n  b = 0\n")));
});
