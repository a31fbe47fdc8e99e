import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { causePasses } from "../../../src/app/cause/cause_passes.ts";
import { fileSet, reduceFiles } from "../../reducing.ts";

/**
 * Reduces under a test that accepts all that still calls `crash`, so that only the slice decides
 * what stays. The stack is that one line.
 */
function sliced(texts, trigger?) {
  const hintsFor = (texts) => ({
    positions: Object.entries(texts).flatMap(([path, text]) => {
      const line = text.split("\n").findIndex((each) => each.includes("crash(")) + 1;
      return line ? [{ path, line }] : [];
    }),
  });
  const failure = { trigger, limits: { pinned: trigger ? [trigger] : [] } };
  const passes = causePasses(failure, fileSet(texts), Object.keys(texts).slice(0, 1));
  return reduceFiles(texts, (texts) => {
    const hints = hintsFor(texts);
    return hints.positions.length > 0 && { verdict: "interesting", hints };
  }, { givens: { passes, keepsLayout: true, hints: hintsFor(texts) } });
}

/** In each program, the lines that start with `-` must go and all others must stay. */
const PROGRAMS = {
  "a branch that does not run, and a global": [
    "a.py",
    `
-import os
-from math import pi
month = 12
-spare = 1
def advance():
    global month
    month += 1
-    print("advanced")
    if month > 13:
        month -= 12
-def unused():
-    return os.name
advance()
crash(month)
-advance()`,
  ],
  "changes through an argument and an alias": [
    "a.py",
    `
def fill(rows):
    rows.append(1)
groups = {"a": []}
-other = []
-fill(other)
group = groups["a"]
fill(group)
crash(groups)`,
  ],
  "the fields that are read, and one that is misspelt": [
    "a.js",
    `
class Cart {
  constructor() {
    this.items = [];
-    this.notes = [];
    this.totl = 0;
  }
  add(item) {
    if (!item) return;
    this.items.push(item);
-    this.notes.push("added");
  }
-  describe() {
-    return this.notes.join();
-  }
}
const cart = new Cart();
cart.add(1);
-console.log(cart.describe());
crash(cart.items, cart.total);`,
  ],
  "a check whose exception is caught": [
    "a.py",
    `
def check(row):
    if row < 0:
        raise ValueError(row)
for row in [1, -1]:
    try:
        check(row)
    except ValueError:
        continue
    crash(row)`,
  ],
  "a result that is passed on without \`return\`, and a slip": [
    "a.rb",
    `
def double(a)
  @seen == true
-  puts a
  a * 2
end
def outer(a)
  double(a)
end
crash(outer(1))`,
  ],
  "the first line of a script": [
    "run",
    `#!/usr/bin/env python3
-spare = 1
crash(2)`,
  ],
  "a sort with a function, and no import that is unused": [
    "a.go",
    `
package main
import (
-	"fmt"
	"sort"
)
func main() {
	rows := []int{2, 1}
	sort.Slice(rows, func(i, j int) bool { return rows[i] < rows[j] })
-	count := len(rows)
-	fmt.Println(count)
	crash(rows)
}`,
  ],
  "what a pointer leads to": [
    "a.c",
    `
#include <string.h>
static void set(int *to) { *to = 1; }
-static int spare(void) { return 2; }
int main(void) {
  char name[4];
  int size;
  strcpy(name, "a");
  set(&size);
  crash(name, size);
-  spare();
  return 0;
}`,
  ],
  "a type whose tag is also a variable's name": [
    "a.c",
    `
struct book { int size; };
int main(void) {
  struct book book = {0};
  crash(book);
}`,
  ],
  "no function that only reads a field in a block's value": [
    "a.mbt",
    `
-fn marks(rows : Array[Row]) -> Array[Int] {
-  rows.map(fn(row) { row.mark })
-}
fn main {
  let rows = load()
-  println(marks(rows))
  crash(rows)
}`,
  ],
  "the tail of each arm": [
    "a.mbt",
    `
-fn spare() -> Int {
-  1
-}
fn size(a : Int) -> Int {
  match a {
    0 => {
-      println("none")
      1
    }
    _ => 2
  }
}
fn main {
-  println(spare())
  crash(size(0))
}`,
  ],
};

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

for (const [what, [path, marked]] of Object.entries(PROGRAMS)) {
  Deno.test(`a slice keeps ${what}`, () => {
    const { texts, calls } = sliced({ [path]: `${marked.replace(/^-/gm, "")}\n` });
    assertEquals(linesOf(texts[path]), linesOf(marked.replace(/^-.*/gm, "")));
    assertLessOrEqual(calls, 8);
  });
}

Deno.test("without a stack, all that runs is suspect, and a call keeps its condition", () => {
  const kept = `int left;
void die(void) { exit(1); }
void fill(int count) { left = count; }
void take(int count) { if (left < count) die(); }
`;
  const main = (first) => `int main(void) {\n${first}  fill(1);\n  take(2);\n}\n`;
  const texts = {
    "a.c": `${kept}int calls;\nvoid greet(void) { puts("hi"); }\n${
      main("  greet();\n  calls++;\n")
    }`,
  };
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), ["a.c"]);
  const fails = (texts) => /exit\(1\)[^]*die\(\);[^]*take\(2\)/.test(texts["a.c"]);
  const result = reduceFiles(texts, fails, { givens: { passes, keepsLayout: true } });
  assertEquals(linesOf(result.texts["a.c"]), linesOf(kept + main("")));
});

Deno.test("a store that nothing reads is cut down to its failing call", () => {
  const head = "def f(a):\n    crash(a)\ndef g():\n";
  const texts = { "a.py": `${head}    out = {"x": costly()}\n    out["y"] = f(1)\ng()\n` };
  const hintsFor = (texts) => ({
    positions: ["crash(a)", "f(1)", "g()"].map((end) => (
      { path: "a.py", line: texts["a.py"].split("\n").findIndex((one) => one.endsWith(end)) + 1 }
    )),
  });
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), ["a.py"]);
  const result = reduceFiles(texts, (texts) => {
    const hints = hintsFor(texts);
    return hints.positions.every(({ line }) => line) && { verdict: "interesting", hints };
  }, { givens: { passes, keepsLayout: true, hints: hintsFor(texts) } });
  assertEquals(result.texts["a.py"], `${head}    f(1)\ng()\n`);
});

Deno.test("an import loses the names that are not used, and their files go", () => {
  const { texts } = sliced({
    "a.py": "from lib import one, two, three\nprint(one.A, three.A)\ncrash(two.B)\n",
    "lib/one.py": "A = 1\n",
    "lib/two.py": "B = 2\n",
    "lib/three.py": "A = 3\n",
  });
  assertEquals(texts, { "a.py": "from lib import two\ncrash(two.B)\n", "lib/two.py": "B = 2\n" });
});

Deno.test("a command goes with the last record that gives it, and related records stay", () => {
  const { texts } = sliced({
    "a.py": `import extra
stock = {}
for line in open("day.txt"):
    verb, name = line.split()
    if verb == "add":
        stock[name] = 1
    elif verb == "wipe":
        extra.wipe(stock)
    elif verb == "sell":
        crash(stock, name)
`,
    "extra.py": "def wipe(stock):\n    stock.clear()\n",
    "day.txt": "add pen\nadd ink\nwipe all\nadd Pad\nsell pad\n",
  }, { path: "day.txt", text: "sell pad" });
  assertEquals(Object.keys(texts), ["a.py", "day.txt"]);
  assertEquals(texts["day.txt"], "add Pad\nsell pad\n");
  assert(texts["a.py"].includes("stock[name] = 1") && !texts["a.py"].includes("wipe"));
});

Deno.test("a tree of data loses the branches beside the trigger's, but for a related one", () => {
  const shop = (name, owner, ...items) => ({ name, owner, items: items.map((sku) => ({ sku })) });
  const shops = [shop("s1", "al", "pen"), shop("s2", "bo", "ink", "bad"), shop("s3", "bo", "cup")];
  const { texts } = sliced({
    "a.py": 'crash(open("a.json"))\n',
    "a.json": JSON.stringify([...shops, shop("s4", "cy", "mug")]),
  }, { path: "a.json", text: '{"sku":"bad"}' });
  assertEquals(JSON.parse(texts["a.json"]), [shop("s2", "bo", "bad"), shops[2]]);
});

Deno.test("a cut leaves the wider gap, and no blank line at the top", () => {
  const text = "import os\n\n\ndef f():\n    return 1\n\n\nprint(os)\ncrash(f())\n";
  assertEquals(sliced({ "a.py": text }).texts["a.py"], "def f():\n    return 1\n\n\ncrash(f())\n");
});

Deno.test("the slice of a random program computes what the program does", () => {
  let seed = 1;
  const pick = (items) => items[(seed = seed * 48271 % 2147483647) % items.length];
  const number = () => pick(["a", "b", "c", "o.x", "o.y", "p.length", "q.length", "1", "2"]);
  const statement = (calls, depth = 0) =>
    pick([
      () => `${pick(["a", "b", "c", "o.x", "o.y"])} ${pick(["=", "+="])} ${number()} + 1;`,
      () => `${pick(["p", "q"])}.push(${number()});`,
      () => `${pick(["a", "b"])} = ${pick(["p", "q"])}.pop() ?? 0;`,
      () => `grow(${pick(["p", "q"])});`,
      () => calls.length ? `${pick(["", "c = "])}${pick(calls)}();` : "a++;",
      () => depth > 1 ? "b++;" : `if (${number()} > 1) {\n${statement(calls, depth + 1)}\n}`,
      () =>
        `for (let i = 0; i < 3; i++) {\nif (${number()} > 3) break;\n${
          statement([], depth + 1)
        }\n}`,
    ])();
  const block = (length, calls) => Array.from({ length }, () => statement(calls)).join("\n");
  const valueOf = (text) => {
    let value;
    new Function("crash", text)((seen) => value = seen);
    return value;
  };
  let [before, after] = [0, 0];
  for (let round = 0; round < 40; round++) {
    const text = `let a = 0;\nlet b = 0;\nlet c = 0;
const o = { x: 0, y: 0 };\nconst p = [];\nconst q = [];
function grow(list) {\nlist.push(0);\n}
function f() {\nif (${number()} > 2) return 0;\n${block(2, [])}\nreturn ${number()};\n}
function g() {\n${block(2, ["f"])}\nreturn ${number()};\n}
${block(6, ["f", "g"])}\ncrash(${number()});\n`;
    const result = sliced({ "a.js": text }).texts["a.js"];
    assertEquals(valueOf(result), valueOf(text), `${text}\n${result}`);
    [before, after] = [before + text.length, after + result.length];
  }
  assertLessOrEqual(after, before * 0.75);
});
