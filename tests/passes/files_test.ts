import { assertEquals, assertLessOrEqual } from "@std/assert";
import { extractObserved } from "../../src/passes/extract/extract.ts";
import { shrinkStrings } from "../../src/passes/literals/strings.ts";
import { dropFiles } from "../../src/passes/project/drop_files.ts";
import { dropImported } from "../../src/passes/project/drop_imported.ts";
import { dropListed } from "../../src/passes/project/drop_listed.ts";
import { dropOtherTests } from "../../src/passes/project/drop_other_tests.ts";
import { dropUnreached } from "../../src/passes/project/drop_unreached.ts";
import { flatten } from "../../src/passes/project/flatten.ts";
import { mergeFiles } from "../../src/passes/project/merge_files.ts";
import { knownValues } from "../../src/passes/replace/known_values.ts";
import { reduceFiles } from "../reducing.ts";
import { numbered, only, projectSteps } from "./examples.ts";

projectSteps(dropFiles, [
  [{ "a.c": "a;", "lib/b.c": "b;", "lib/c.c": "c;" }, { "a.c": "a;" }],
]);

projectSteps(dropImported, [
  [{ "a.c": '#include "b.h"\nint a;', "b.h": "int b;" }, { "a.c": "int a;" }],
  [{
    "app/moon.pkg.json": '{"import": ["me/mod/util", "me/mod/core"]}',
    "util/moon.pkg.json": "{}",
    "util/util.mbt": "pub fn f() -> Unit {}",
  }, { "app/moon.pkg.json": '{"import": ["me/mod/core"]}' }],
]);

projectSteps(mergeFiles, [
  [{ "a.c": '#include "b.h"\nT a;', "b.h": "typedef int T;" }, {
    "a.c": "typedef int T; T a;",
  }],
  [{ "p/a.mbt": "fn a() { @q.b() }", "q/b.mbt": "fn b() {}" }, {
    "q/b.mbt": "fn a() { b() } fn b() {}",
  }],
  [{ "a.mbt": "fn a() {}", "b.mbt": "fn b() {}" }, {
    "b.mbt": "fn a() {} fn b() {}",
  }],
]);

projectSteps(flatten, [
  [{
    "main.js": 'import { f } from "./lib/index.js";\nf();\n',
    "lib/index.js": 'export { default as f } from "./f.js";\nexport * from "./h.js";\n',
    "lib/f.js":
      'import fs from "fs";\nimport os from "os";\nexport default function f() { fs.a(); }\n',
    "lib/h.js": "export function h() {}\n",
  }, { "main.js": 'import fs from "fs";\nfunction f() { fs.a(); }\nf();\n' }],
  [{
    "run.py": "from shop import cart\ncart.total()\n",
    "shop/__init__.py": "",
    "shop/cart.py": "from .tax import RATE\ndef total():\n  return RATE\ndef other():\n  0\n",
    "shop/tax.py": "RATE = 1\n",
  }, { "run.py": "RATE = 1\ndef total():\n  return RATE\ntotal()\n" }],
  [{
    "main.js": 'import { f } from "#util/f";\nf();\n',
    "lib/util/f.js": "export function f() {}\n",
  }, { "main.js": "function f() {}\nf();\n" }],
  [{
    "tests/__init__.py": "",
    "tests/test_a.py": "from tax import RATE\nprint(RATE)\n",
    "tax.py": "RATE = 1\n",
  }, { "tests/__init__.py": "", "tests/test_a.py": "RATE = 1\nprint(RATE)\n" }],
  [{
    "src/main.rs": "mod a;\nfn main() { a::f(); }\n",
    "src/a/mod.rs": "pub fn f() { crate::a::g() }\nfn g() {}\nfn h() {}\n",
  }, { "src/main.rs": "pub fn f() { g() }\nfn g() {}\nfn main() { f(); }\n" }],
  [{
    "main.go": 'package main\nimport (\n"fmt"\n"x.y/m/p"\n)\nfunc main() { fmt.A(p.F()) }\n',
    "p/p.go": 'package p\nimport (\n"io"\n"os"\n)\nfunc F() { os.B() }\n',
  }, {
    "main.go":
      'package main\nimport "fmt"\nimport "os"\nfunc F() { os.B() }\nfunc main() { fmt.A(F()) }\n',
  }],
  [{
    "Makefile": "a: main.o t.o\n",
    "main.c": '#include "t.h"\nint main() { f(); }\n',
    "t.c": '#include "t.h"\nT f() {}\n',
    "include/t.h": "typedef int T;\nT f();\n",
  }, {
    "Makefile": "a: main.o t.o\n",
    "main.c": "typedef int T;\nT f();\nT f() {}\nint main() { f(); }\n",
    "t.c": "",
  }],
]);

projectSteps(dropListed, [[
  { "Makefile": "a: out/a.o out/b.o out/c.o\n", "a.c": "a;", "b.c": "", "c.c": "" },
  { "Makefile": "a: out/a.o\n", "a.c": "a;" },
]]);

Deno.test("drop-files keeps what the failure's file imports, and what a try misses", () => {
  const needed = { "app.py": "import p.a\nload()\n", "p/__init__.py": "", "p/a.py": "0\n" };
  const loaded = { "p/m7.py": "from . import m9\n", "p/m9.py": "9\n" };
  const others = Array.from({ length: 200 }, (_, at) => [`p/m${at}.py`, numbered(9, String)]);
  const files = { ...Object.fromEntries(others), "README.md": "# A", ...needed, ...loaded };
  const hints = { positions: [{ path: "app.py", line: 2 }] };
  const test = (texts) =>
    "p/m7.py" in texts
      ? { verdict: "interesting", hints }
      : { verdict: "uninteresting", hints: { missing: ["p.m7"] } };
  const run = reduceFiles(files, test, only([dropUnreached], hints));
  assertEquals(run.texts, { ...needed, ...loaded });
  assertLessOrEqual(run.calls, 5);
});

Deno.test("replace puts a value of the quoted type where the error points", () => {
  const hints = { positions: [{ path: "a.ts", line: 1, column: 5 }], values: ["x", "string[]"] };
  const after = "sum(([] as any as string[]));";
  const run = reduceFiles(
    { "a.ts": 'sum(pluck(groupBy(orders, "day"), "name"));' },
    (texts) => texts["a.ts"] === after,
    only([knownValues], hints),
  );
  assertEquals([run.texts["a.ts"], run.calls], [after, 1]);
});

Deno.test("extract leaves the failing test alone, in one call", () => {
  const python = (at) => `def test_${at}():\n  check(${at})\n`;
  const script = (at) => `test("${at}", () => {\n  check(${at});\n});\n`;
  for (const [path, test, line] of [["a.py", python, 6], ["a.js", script, 8]]) {
    const givens = { hints: { positions: [{ path, line }] } };
    const options = only([dropOtherTests], givens.hints);
    const run = reduceFiles({ [path]: numbered(9, test) }, () => true, options);
    assertEquals([run.texts[path].trim(), run.calls], [test(2).trim(), 1]);
  }
});

Deno.test("merge-files writes into the file that starts the program, when the failure names another", () => {
  const files = {
    "run.js": 'import { f } from "./a.js";\nf();\n',
    "a.js": "export function f() {\n  bug();\n}\n",
  };
  const givens = { hints: { positions: [{ path: "a.js", line: 2 }] } };
  const run = reduceFiles(
    files,
    (texts) => /bug/.test(texts["run.js"] ?? ""),
    only([flatten], givens.hints),
  );
  assertEquals(Object.keys(run.texts), ["run.js"]);
});

Deno.test("shrink-literals spends no test on the path of an import", () => {
  const files = { "a.js": 'import "./lib/other.js";\n', "lib/other.js": "bug();\n" };
  assertEquals(reduceFiles(files, () => false, only([shrinkStrings])).calls, 0);
});

projectSteps(flatten, [[{
  "run.php": '<?php\nuse N\\A;\nrequire_once __DIR__ . "/lib/A.php";\nA::f();\n',
  "lib/A.php": "<?php\nnamespace N;\nclass A { static function f() {} }\n",
}, { "run.php": "<?php\nclass A { static function f() {} }\nA::f();\n" }]]);

/** Runs only the jump, on a failure at these lines, until a candidate is `wanted`. */
function jumpsTo(files, positions, wanted) {
  const hints = { positions, probed: [] };
  const test = (texts) => ({ verdict: wanted(texts) ? "interesting" : "uninteresting", hints });
  return reduceFiles(files, test, only([extractObserved], hints)).texts;
}

Deno.test("extract moves the failing code to the file that starts the program, without its module", () => {
  const files = {
    "main.lua": 'local a = require("a")\na.f({})\n',
    "a.lua": 'local b = require("b")\nlocal a = {}\nfunction a.f(t)\n  bug(t)\nend\nreturn a\n',
    "b.lua": "return {}\n",
  };
  const texts = jumpsTo(files, [{ path: "a.lua", line: 4 }], (all) => /bug/.test(all["main.lua"]));
  assertEquals(Object.keys(texts), ["main.lua"]);
  assertEquals(/return|function/.test(texts["main.lua"]), false, texts["main.lua"]);
});

Deno.test("extract puts the failing code inside the failing test, where a runner reports it", () => {
  const text = 'const { it } = require("node:test");\nfunction f(a) {\n  bug(a);\n}\n' +
    'it("runs", () => {\n  f(load(1, 2, 3));\n});\n';
  const positions = [{ path: "a.js", line: 3 }, { path: "a.js", line: 5 }];
  const wanted = (all) => /require[^]*it\([^]*bug/.test(all["a.js"]);
  assertEquals(wanted(jumpsTo({ "a.js": text }, positions, wanted)), true);
});
