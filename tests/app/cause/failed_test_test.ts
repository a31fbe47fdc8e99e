import { assertEquals } from "@std/assert";
import { guardFailedTest } from "../../../src/app/cause/failed_test.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

const CODE = {
  "words.py": "def count(text):\n    return len(text.split(' '))\n",
  "words.js": "function count(text) { return text.split(' ').length; }\n",
};

/** The limits when the check that `‹` marks fails, for as long as the files hold `a__b`. */
async function limitsOf(texts: Record<string, string>) {
  const [path, marked] = Object.entries(texts).find(([, text]) => text.includes("‹"))!;
  const before = marked.slice(0, marked.indexOf("‹")).split("\n");
  const position = { path, line: before.length, column: before.at(-1)!.length + 1 };
  const failure = await guardFailedTest(
    { signature: { report: {} } },
    { isAssertion: true, stacks: [{ frames: [{ file: path, line: `${position.line}` }] }] },
    [position],
    fileSet({ ...CODE, ...texts, [path]: marked.replace("‹", "") }),
    (candidate) =>
      Promise.resolve(Object.values(textsOf(candidateFiles(candidate))).join().includes("a__b")),
  );
  const { pinned, wholeFiles = [] } = failure?.limits ?? {};
  return pinned && [...pinned.map(({ text }) => text), ...wholeFiles].sort();
}

const CASES: Record<string, [Record<string, string>, string[] | undefined]> = {
  "the failing row of a decorator's table": [{
    "test_a.py": '@parametrize("t, n", [\n  ("a", 1),\n  ("a__b", 2),  # two\n  ("b", 1),\n])\n' +
      "def test(t, n):\n    ‹assert count(t) == n\n",
  }, ['("a__b", 2)', "assert count(t) == n"]],
  "the failing row of a table that is shorter than its rows": [{
    "a.test.js": 'const ROWS = [["a__b", 2, 0], ["a", 1, 0]];\n' +
      'ROWS.forEach(([t, n]) => { it("a", () => { ‹assert(count(t) == n); }); });\n',
  }, ['["a__b", 2, 0]', "assert(count(t) == n)"]],
  "the failing record of a file of cases": [{
    "cases.json": '[["a", 1], ["a__b", 2], ["b", 1]]',
    "test_a.py": 'def test():\n  for t, n in load("cases.json"):\n    ‹assert count(t) == n\n',
  }, ['["a__b", 2]', "assert count(t) == n"]],
  "its fixtures, but not another test's variables": [{
    "conftest.py": 'W = ["a", "b"]\ndef text():\n    return W\ndef spare():\n    return 1\n',
    "test_a.py": "def test_b():\n    text = 1\ndef test(text):\n    ‹assert count(text) == 2\n",
  }, ['W = ["a", "b"]', "assert count(text) == 2", "def text(): return W"]],
  "the set-up that feeds it": [{
    "test_a.py": "class T:\n  def setUp(self):\n    self.b = 1\n    self.a = []\n" +
      "    self.a.append(3)\n  def test(self):\n    ‹self.assertEqual(count(self.a), 2)\n",
  }, ["self.a = []", "self.a.append(3)", "self.assertEqual(count(self.a), 2)"]],
  "all of a file that it sums up": [{
    "a.csv": "id,text\nann,a\nkim,b\n",
    "other.csv": "1\n",
    "test_a.py": 'def test():\n    ‹assert count(load("a.csv", "text")) == 2\n',
  }, ["a.csv", 'assert count(load("a.csv", "text")) == 2']],
  "the records that it picks": [{
    "a.csv": "id,text\nann,a\nkim,b\n",
    "test_a.py": 'def test():\n    ‹assert count(load("a.csv")["kim"]) == 2\n',
  }, ['assert count(load("a.csv")["kim"]) == 2', "kim,b"]],
  "no data when the check holds for any": [{
    "a.csv": "a\nb\n",
    "test_a.py": 'ROWS = load("a.csv")\ndef test():\n    ‹assert count(ROWS) == len(ROWS)\n',
  }, ["assert count(ROWS) == len(ROWS)"]],
  "its data, when it stands among the code": [{
    "a.txt": "1\n",
    "a.mbt": 'fn f() -> Int { 1 }\ntest "a" {\n  ‹assert_eq(f("a.txt"), 2)\n}\n',
  }, ["a.txt"]],
  "nothing, if the assertion is the code's own": [{
    "a.py": "def f(n):\n    ‹assert n == 2\n",
  }, undefined],
};

for (const [kept, [texts, expected]] of Object.entries(CASES)) {
  Deno.test(`a failed test keeps ${kept}`, async () => {
    assertEquals(await limitsOf(texts), expected);
  });
}
