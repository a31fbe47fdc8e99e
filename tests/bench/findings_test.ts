import { assert, assertEquals } from "@std/assert";
import { clang } from "../../bench/findings/checkers/clang.ts";
import { Linter } from "../../bench/findings/linter.ts";
import { reduceFinding } from "../../bench/findings/reduce.ts";
import { findings } from "../../bench/quality/findings.ts";

const dialect = { file: "a.c", language: "c", standard: "gnu17", prelude: [], includes: [] };
const language = { name: "c-test", file: "a.c", tool: "clang", start: () => clang(dialect) };

Deno.test("a checker tells syntax errors from other errors and from findings", async () => {
  const checker = await language.start();
  const kinds = (text) => checker.check(text).map(({ kind, code }) => `${kind}${code}`);
  assertEquals(kinds("extern int a"), ["syntax"]);
  assertEquals(kinds("extern int a[b];"), ["error"]);
  assertEquals(kinds("static int a;"), ["finding-Wunused-variable"]);
});

Deno.test("a reduced file is valid and still draws its finding", async () => {
  await using linter = new Linter(language);
  const code = "-Wunused-parameter";
  const text = "int twice(int n) { return 2 * n; }\nint first(int a, int b) { return twice(a); }\n";
  const outcome = await reduceFinding(linter, { language: "c-test", code, text, mode: "plain" });
  const diagnostics = await linter.check(outcome.result);
  assert(diagnostics.every(({ kind }) => kind === "finding"));
  assert(diagnostics.some((each) => each.code === code));
  assert(outcome.size <= "voida(intb){}".length, outcome.result);
});

Deno.test("every file of a group is scored against the best of any run", () => {
  const row = { seed: 1, language: "c", code: "x", mode: "plain", calls: 50, unparsed: 5 };
  const { targets } = findings.summarize([
    { ...row, way: "normal", size: 10, best: 10 },
    { ...row, way: "normal", size: 40, best: 10 },
    { ...row, way: "max", size: 8, best: 8 },
  ]);
  assertEquals(targets.map(({ result }) => result), ["2.50×", "1 in 2", "50", "10%"]);
});
