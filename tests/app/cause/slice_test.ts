import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { causePasses } from "../../../src/app/cause/cause_passes.ts";
import { inputsOf } from "../../../src/app/cause/inputs.ts";
import { textOf } from "../../../src/edit/places.ts";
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
  "a field that a pattern takes, a setter, and the call of a parent's constructor": [
    "a.js",
    `
class Shelf extends Base {
  constructor() {
    super(1);
    this.stock = 1;
  }
  set label(text) {
    this.stock += text.length;
  }
}
const shelf = new Shelf();
shelf.label = "a";
-console.log(shelf.stock);
crash([[0, shelf]].map(([, { stock }]) => stock));`,
  ],
  "each method that a computed name may be, with its result": [
    "a.py",
    `
class Shell:
    def do_add(self):
        return 1
-    def help(self):
-        return 2
crash(getattr(Shell(), "do_" + verb)())`,
  ],
  "the result of a function that is registered": [
    "a.py",
    `
RULES = []
def rule(check):
    RULES.append(check)
@rule
def is_late(row):
    return row > 1
crash(RULES)`,
  ],
  "no field that only a keyword argument is named after": [
    "a.py",
    `
class Stats:
    def add(self):
        self.size = 1
-        self.errors += 1
stats = Stats()
stats.add()
crash(stats.size, errors="replace")`,
  ],
  "a result that the type of a variable demands": [
    "a.ts",
    `
let size = 0;
const grow: Step = () => {
  size += 1;
  return true;
};
grow();
crash(size);`,
  ],
  "no option that is neither given nor read": [
    "a.py",
    `
parser = Parser()
parser.add_argument("--top", default=1)
-parser.add_argument("--colour", default="red")
crash(parser.parse_args().top)`,
  ],
  "an option that a string reads": [
    "a.py",
    `
parser = Parser()
parser.add_argument("--rate", default=0)
-parser.add_argument("--colour", default="red")
args = parser.parse_args()
crash(f"at {args.rate} a day")`,
  ],
  "options that are read by a pattern, and without their negation": [
    "a.js",
    `
const program = new Command();
program.option("--rate <n>", "how much", "0");
program.option("--no-color", "plain");
-program.option("--width <n>", "of the rate", "80");
const { rate, color } = program.opts();
crash(rate, color);`,
  ],
  "all options, if they are passed on without their names": [
    "a.py",
    `
parser = Parser()
parser.add_argument("--rate", default=0)
crash(Config(**vars(parser.parse_args())))`,
  ],
  "output whose argument changes something": [
    "a.py",
    `
import sys
rows = [1, 2, 3]
print("took", rows.pop())
sys.stdout.write(str(rows.pop()))
-sys.stdout.write(str(rows))
-print(rows.index(1))
crash(rows, sys)`,
  ],
  "changes that are made inside a string": [
    "a.py",
    `
def take(rows):
    return rows.pop()
rows = [1, 2, 3]
print(f"took {rows.pop()}")
label = f"took {take(rows)}"
-print(f"{rows.count(1)} left")
crash(rows)`,
  ],
  "what a here-document of Ruby reads": [
    "a.rb",
    `
rate = 0
-day = 1
unit = "g"
text = <<~END + unit
  at #{rate} a day
END
crash(text)`,
  ],
  "what a here-document of Perl reads": [
    "a.pl",
    `
my $rate = 0;
-my $day = 1;
my $text = <<"END";
at $rate a day
END
crash($text);`,
  ],
  "what a here-document of PHP reads": [
    "a.php",
    `
<?php
function bill() {
    $rate = 0;
-    $day = 1;
-    echo $day;
    $text = <<<END
    at {$rate} a day
    END;
    return $text;
}
crash(bill());`,
  ],
  "no check whose handler only gives up": [
    "a.py",
    `
-def check(row):
-    if row < 0:
-        raise ValueError(row)
try:
-    check(1)
    crash(1)
except ValueError:
    exit(2)`,
  ],
  "what blocks fill, and a method that one defines": [
    "a.rb",
    `
Row = Struct.new(:size) do
  def self.make(size)
    new(size)
  end
  def <=>(other)
    size <=> other.size
  end
end
def twice(rows)
  rows.each do |row|
    yield row
  end
end
def tally(words)
  words.each_with_object({}) do |word, counts|
    counts[word] = 1
  end
end
rows = [{ size: 1 }]
rows.each { |row| row[:size] *= 2 }
seen = []
twice(rows) { |row| seen << row }
-puts seen
crash(Row.make(1), seen, tally(["a"]))`,
  ],
  "the updates of a hash, and a field that has a variable's name": [
    "a.pl",
    `
my $self = {};
$self->{seen}{a} //= 0;
$self->{seen}{a}++;
$self->{name} = "a";
-$self->{spare} = 1;
my @widths;
push @widths, map { length } @ARGV;
my $seen = join " ", map { $_ } @widths;
crash($seen, $self->{seen}, "$self->{name}");`,
  ],
  "the names of a pattern, and no variable of another function": [
    "a.php",
    `<?php
function sum($pair) {
  [$a, $total] = $pair;
  return $a + $total;
}
function show() {
-  $total = 2;
-  echo $total;
  return 1;
}
crash(sum([1, 2]), show());`,
  ],
  "a function that gives the second of two values": [
    "a.lua",
    `
local function team(name)
  return name
end
local function play()
  local home, away = team(1), team(2)
  crash(home, away)
end
play()`,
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
      main("  greet();\n  calls++;\n  for (int i = 0; i < 2; i++) putchar(i);\n")
    }`,
  };
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), ["a.c"]);
  const fails = (texts) => /exit\(1\)[^]*die\(\);[^]*take\(2\)/.test(texts["a.c"]);
  const result = reduceFiles(texts, fails, { givens: { passes, keepsLayout: true } });
  assertEquals(linesOf(result.texts["a.c"]), linesOf(kept + main("")));
});

Deno.test("without a stack, a program that gives up is sliced from its message", () => {
  const marked = `
-log = []
stock = {}
def take(name):
-    log.append(name)
    if name not in stock:
        print("out of stock")
        exit(1)
-for line in sorted(log):
-    print(line)
take("pen")`;
  const texts = { "a.py": marked.replace(/^-/gm, "") };
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), ["a.py"]);
  const fails = (texts) => /of stock[^]*exit\(1\)[^]*take\("pen"\)/.test(texts["a.py"]);
  const result = reduceFiles(texts, fails, { givens: { passes, keepsLayout: true } });
  assertEquals(linesOf(result.texts["a.py"]), linesOf(marked.replace(/^-.*/gm, "")));
});

/** Reduces one file under a test whose stack is the last line with each of some texts. */
function underStack(path, text, frames, fails = (_) => true) {
  const hintsFor = (texts) => ({
    positions: frames.map((frame) => (
      { path, line: texts[path].split("\n").findLastIndex((one) => one.includes(frame)) + 1 }
    )),
  });
  const texts = { [path]: text };
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), [path]);
  return reduceFiles(texts, (texts) => {
    const hints = hintsFor(texts);
    return hints.positions.every(({ line }) => line) && fails(texts[path]) &&
      { verdict: "interesting", hints };
  }, { givens: { passes, keepsLayout: true, hints: hintsFor(texts) } }).texts[path];
}

Deno.test("a store that nothing reads is cut down to its failing call", () => {
  const head = "def f(a):\n    crash(a)\ndef g():\n";
  const text = `${head}    out = {"x": costly()}\n    out["y"] = f(1)\ng()\n`;
  assertEquals(underStack("a.py", text, ["crash(a)", "f(1)", "g()"]), `${head}    f(1)\ng()\n`);
});

Deno.test("a failing call keeps the loop that makes it, and its result goes", () => {
  const program = (result, call) => `function grade(a) {\n  crash(a);\n${result}}\n${call};\n`;
  const loop = "rows.map((a) => grade(a))";
  const text = program("  return letter(a);\n", `console.log(${loop}.sort())`);
  assertEquals(underStack("a.js", text, ["crash(a)", loop]), program("", loop));
});

Deno.test("a closure that is returned and never called goes, whatever it changes", () => {
  const program = (rest) => `function soon()\n  local a = {}\n  crash(a)\n${rest}end\nsoon()\n`;
  const text = program("  return function()\n    table.remove(a)\n  end\n");
  assertEquals(underStack("a.lua", text, ["crash(a)", "soon()"]), program(""));
});

Deno.test("a handler that fails keeps what may have raised, and all that this depends on", () => {
  const program = (spare) =>
    `let size = 1;\n${spare}function check() {\n  if (size > 0) throw 1;\n}\nsize += 1;\n` +
    "try {\n  check();\n} catch {\n  throw crash(0);\n}\n";
  const stillRaises = (text) => /throw 1[^]*check\(\);/.test(text);
  assertEquals(underStack("a.js", program("let b;\n"), ["crash(0)"], stillRaises), program(""));
});

Deno.test("a failing call keeps its comprehension, and its result goes", () => {
  const loop = "[f(a) for a in rows]";
  const program = (result, call) => `def f(a):\n    crash(a)\n${result}${call}\n`;
  const text = program("    return show(a)\n", `all = ${loop}`);
  assertEquals(underStack("a.py", text, ["crash(a)", loop]), program("", loop));
});

Deno.test("an early return keeps only its failing call", () => {
  const program = (value) =>
    `n = 0\ndef f():\n    crash(n)\ndef run(a):\n    global n\n    if a:\n        return ${value}\n` +
    "    n += 1\nfor a in rows:\n    run(a)\n";
  const frames = ["crash(n)", "f()", "run(a)"];
  assertEquals(underStack("a.py", program("show(f())"), frames), program("f()"));
});

Deno.test("a failing call keeps the call around it that changes what it reads", () => {
  const text = "known = []\ndef store(a):\n    known.append(a)\ndef parse(a):\n" +
    "    crash(known)\n    return a\nfor a in rows:\n    store(parse(a))\n";
  assertEquals(underStack("a.py", text, ["crash(known)", "parse(a)"]), text);
});

Deno.test("a failing call keeps what expects it to throw", () => {
  const text = "function f(a) {\n  crash(a);\n}\nt.throws(() => f(1));\n";
  assertEquals(underStack("a.js", text, ["crash(a)", "f(1)"]), text);
});

Deno.test("a result that nothing uses goes with its declared type", () => {
  const text = "function f(a: number): string {\n  crash(a);\n  return show(a);\n}\nf(1);\n";
  assertEquals(
    underStack("a.ts", text, ["crash(a)", "f(1)"]),
    "function f(a: number) {\n  crash(a);\n}\nf(1);\n",
  );
});

Deno.test("a list of checks loses those after the failing one, unless it needs what they change", () => {
  const program = (late, list) =>
    `seen = []\ndef clash(a):\n    crash(a, seen)\n${late}RULES = ${list}\n` +
    "for row in rows:\n    for rule in RULES:\n        rule(row)\n";
  const [harmless, needed] = ["print(a)", "seen.append(a)"].map((body) =>
    program(`def late(a):\n    ${body}\n`, "(clash, late)")
  );
  const frames = ["crash(a", "rule(row)"];
  assertEquals(underStack("a.py", harmless, frames), program("", "(clash,)"));
  assertEquals(underStack("a.py", needed, frames), needed);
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

Deno.test("a module of Lua goes with its import, though it shares names with another", () => {
  const module = "local M = {}\nfunction M.new()\n  return 1\nend\nreturn M\n";
  const main = 'local b = require("b")\ncrash(b.new())\n';
  const kept = { "a.lua": main, "b/init.lua": module };
  const texts = {
    ...kept,
    "a.lua": `local c = require("b.c")\nprint(c.new())\n${main}`,
    "b/c.lua": module,
  };
  assertEquals(sliced(texts).texts, kept);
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

Deno.test("a function that a computed name leads to goes once the input lacks its word", () => {
  const program = (spare) =>
    `def on_add():\n    return 1\n${spare}crash([globals()["on_" + a]() for a in open("a.txt")])\n`;
  const { texts } = sliced({ "a.py": program("def on_wipe():\n    return 2\n"), "a.txt": "add\n" });
  assertEquals(texts["a.py"], program(""));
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

Deno.test("a statement of the slice is not deleted to mend the error that a cut has caused", () => {
  const step = "total += eval(bytes([104]).decode())()";
  const spare = "def h():\n    return 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9\n";
  const texts = { "a.py": `${spare}total = 0\n${step}\ncrash(total)\n` };
  const placesOf = (part, text) => {
    const line = text.split("\n").findIndex((each) => each.includes(part)) + 1;
    return line ? [{ path: "a.py", line, column: 10 }] : [];
  };
  const passes = causePasses({ limits: { pinned: [] } }, fileSet(texts), ["a.py"]);
  const run = reduceFiles(texts, ({ "a.py": text = "" }) => {
    const errors = text.includes("def h") ? [] : placesOf(step, text);
    if (errors.length) return { verdict: "uninteresting", hints: { rejection: "name", errors } };
    const positions = placesOf("crash(", text);
    return positions.length > 0 && { verdict: "interesting", hints: { positions } };
  }, { givens: { passes, hints: { positions: placesOf("crash(", texts["a.py"]) } } });
  assert(run.texts["a.py"].includes("eval("), run.texts["a.py"]);
});

Deno.test("the lines of a here-document are records of the input", () => {
  const files = fileSet({
    "a.rb": "ROWS = <<~END\n  a 1\n  b 2\nEND\n",
    "a.pl": "my $rows = <<'END';\r\na 1\r\nb 2\r\nEND\r\n",
  });
  for (const file of files) assertEquals(inputsOf(file).flat().map(textOf), ["a 1", "b 2"]);
});
