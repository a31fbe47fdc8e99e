import {
  assert,
  assertEquals,
  assertLess,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { RUN_SCRIPT } from "./commands.ts";
import {
  BY_LINES,
  e2e,
  flagsFor,
  isBinary,
  isWindows,
  line,
  lockedDown,
  MAY_RUN,
  MBR,
  type Sandbox,
} from "./harness.ts";

const GDB = { posix: true, needs: ["gcc", "gdb", "make"] };
/** A few passes keep these runs short. */
const only = (...passes: string[]) => passes.flatMap((pass) => ["--only-pass", pass]);

/** A program that crashes in silence, in two ways. */
function buildReader(box: Sandbox): string {
  box.write(
    "../reader.c",
    `#include <stdio.h>
int deep(int n) { return deep(n + 1) + 1; }
int load(int *p) { return *p; }
int main(void) {
  FILE *in = fopen("in.txt", "r");
  int seen = 0;
  for (int c; (c = getc(in)) != EOF;) {
    if (c == 'n') return load(0);
    seen |= c == 'd';
  }
  return seen && deep(0);
}`,
  );
  const options = { args: ["-g", "-w", "reader.c", "-o", "reader"], cwd: box.top };
  assert(new Deno.Command("gcc", options).outputSync().success);
  return `${box.top}/reader`;
}

const CRASHING = { "in.txt": "n\nd\n" };

e2e(
  "gdb keeps a null pointer from becoming a stack overflow, behind make and on a worker",
  CRASHING,
  async (box) => {
    box.write("Makefile", `run:\n\t${buildReader(box)}\n`);
    const worker = ["-j", "0", "--worker", line([...MBR, "worker", "-j", "1"])];
    const args = ["in.txt", "--with", "Makefile", "--strategy", "classic", ...only("line")];
    const { stdout, stderr } = await box.mbr(0, [...args, ...worker, "--", "make"]);
    assertEquals(stdout, "n\n");
    assertMatch(stderr, /signal SIGSEGV\n.*a null pointer\n.*at load \(reader\.c:3\), from main/);
    await box.mbr(0, ["replay", "mbr-out", "-j", "1"]);
    // To overflow the stack may take long enough to be rejected for that.
    const loose = ["--no-debugger", "--allow-new-errors"];
    assertEquals((await box.mbr(0, [...args, ...loose, "--", "make"])).stdout, "d\n");
  },
  GDB,
);

e2e("lldb gives the stack where there is no gdb", {
  ...CRASHING,
  "bin/gdb": "#!/bin/sh\nexit 127\n",
}, async (box) => {
  const path = `PATH=${box.path("bin")}:${Deno.env.get("PATH")}`;
  const { stdout } = await box.mbr(0, ["check", "in.txt", "--env", path, "--", buildReader(box)]);
  assertMatch(stdout, /a null pointer\n.*at load \(reader\.c:3\), from main/);
}, { posix: true, needs: ["gcc", "lldb"] });

e2e(
  "without leave to run a debugger, mbr says so and names the sanitizer",
  CRASHING,
  async (box) => {
    const args = ["in.txt", "--no-sandbox", "--", buildReader(box)];
    const { stderr } = await box.mbr(0, ["check", ...args], lockedDown(await flagsFor(box, args)));
    assertMatch(stderr, /prints no stack.*--allow-run=sh.*-fsanitize=address/);
  },
  { ...GDB, ignore: isBinary },
);

const SETTINGS = {
  "app.conf": "host=example\nproxy=\nport=80\n",
  "app.lua": `local function store(key, value)
  return key:len() + value:len()
end
local function parse(path)
  for text in io.lines(path) do
    store(text:match("^%w+"), text:match("=(.+)"))
  end
end
print("loading")
parse("app.conf")
`,
};

e2e(
  "the result keeps the line of data at fault, and code that tells it from the others",
  SETTINGS,
  async (box) => {
    const command = ["--", "lua5.4", "app.lua"];
    await box.mbr(4, [".", "-j1", "--max-tests", "16", ...command]);
    await box.mbr(0, ["resume", "mbr-out"]);
    assertLess(box.report().tests.executed, 40);
    assertEquals(box.read("mbr-out/reduced/app.conf").trim(), "proxy=");
    assert(!box.read("mbr-out/reduced/app.lua").includes("loading"));
    box.write("mbr-out/reduced/app.conf", "proxy=a\n");
    const options = { args: ["app.lua"], cwd: box.path("mbr-out/reduced") };
    assert(new Deno.Command("lua5.4", options).outputSync().success);
  },
  { needs: ["lua5.4"] },
);

e2e("a failure of the user's own code keeps its cause, unless --shortest is given", {
  "a.py": "def mean(marks):\n    return 1 / len(marks)\n\n" +
    "def main():\n    marks = [1]\n    marks.pop()\n    mean(marks)\n\nmain()\n",
}, async (box) => {
  const check = (code, ...flags) =>
    box.mbr(code, ["check", "a.py", ...flags, "--", "python3", "-S", "a.py"]);
  const { stdout, stderr } = await check(0);
  assertStringIncludes(stderr, "your own code fails");
  assertMatch(stdout, /through mean, from main\n[^]*--keep-cause/);
  for (const flags of [["--shortest"], ["--contains", "ZeroDivisionError"]]) {
    assertNotMatch((await check(0, ...flags)).stdout, /through|--keep-cause/);
  }
  assertStringIncludes((await check(2, "--shortest", "--keep-cause")).stderr, "contradict");
}, { needs: ["python3"] });

e2e("--keep-cause reads a stack of file URLs, and keeps its calls", {
  "my app.js": "function first(list) {\n  return list[0].name;\n}\nconsole.log(1);\n" +
    "function main() {\n  return first([]);\n}\nmain();\n",
}, async (box) => {
  const command = [...MAY_RUN, "--", ...RUN_SCRIPT, "my app.js"];
  const { stdout } = await box.mbr(0, ["check", "my app.js", "--keep-cause", ...command]);
  assertMatch(stdout, /through first, from main\n/);
});

e2e("a failed test keeps the code under test, and passes once that is mended", {
  "Sum.pm": "sub total {\n  my $sum = 0;\n  $sum += $_ for grep { $_ > 1 } @_;\n  $sum\n}\n" +
    "sub spare { 7 }\n1;\n",
  "t/sum.t":
    'use Test::More "no_plan";\nrequire "./Sum.pm";\nis(spare(), 7);\nis(total(1, 5), 6);\n',
}, async (box) => {
  const passes = only("delete", "eliminate", "replace");
  const { stderr } = await box.mbr(0, [".", ...passes, "--", "perl", "t/sum.t"]);
  assertStringIncludes(stderr, "the code under test is kept");
  const code = box.read("mbr-out/reduced/Sum.pm");
  assert(!code.includes("spare"), code);
  box.write("mbr-out/reduced/Sum.pm", code.replace("> 1", ">= 1"));
  const options = { args: ["t/sum.t"], cwd: box.path("mbr-out/reduced") };
  assert(new Deno.Command("perl", options).outputSync().success, code);
}, { posix: true, needs: ["perl"] });

/** Far more than it takes to start a program. */
const SPIN_MILLISECONDS = isWindows ? 3000 : 400;
const SPIN = `const used = ({ user, system }) => (user + system) / 1000;
while (has("in.txt", "slow") && used(process.cpuUsage()) < ${SPIN_MILLISECONDS + 20});`;

e2e("--slower-than keeps the slow line, and reports the times", {
  "in.txt": "one\nslow\n",
}, async (box) => {
  const rules = [
    "--slower-than",
    line(box.script("")),
    "--ratio",
    "2.5",
  ];
  const args = ["in.txt", "-j1", ...BY_LINES, ...rules, "--", ...box.script(SPIN)];
  assertEquals((await box.mbr(0, args)).stdout, "slow\n");
  assert(box.report().timing.milliseconds >= SPIN_MILLISECONDS);
  assertMatch(box.read("mbr-out/report.md"), /It takes [\d.]+ m?s of \w+ time against \d+ ms/);
});

e2e("--slower-than refuses what cannot be compared", { "in.txt": "one\n" }, async (box) => {
  const [passing, failing] = [{ "in.txt": "one" }, { "in.txt": "two" }].map((it) => box.finds(it));
  for (
    const [code, flags, message] of [
      [3, ["--slower-than", line(passing), "--ratio", "1000"], "a lower --ratio"],
      [3, ["--slower-than", line(failing)], "must end normally"],
      [2, ["--ratio", "3"], "--ratio needs --slower-than"],
      [2, ["--slower-than", "true", "--differs-from", "true"], "cannot be combined"],
    ] as const
  ) {
    const { stderr } = await box.mbr(code, ["check", "in.txt", ...flags, "--", ...passing]);
    assertStringIncludes(stderr, message);
  }
});

e2e("--expect timeout keeps a result that is well past the limit", {
  "in.txt": "a\nb\n",
  // One line alone only just passes the limit.
  "wait.sh": "#!/bin/sh\ncase $(wc -l <in.txt) in *2) sleep 60;; *1) sleep 1.05;; esac\n",
}, async (box) => {
  const rules = [
    "--expect",
    "timeout",
    "--timeout",
    "1s",
    "--strategy",
    "classic",
    ...only("line"),
  ];
  assertEquals((await box.mbr(0, ["in.txt", "-j4", ...rules, "--", "./wait.sh"])).stdout, "a\nb\n");
}, { posix: true });

e2e("--keep-cause keeps the earlier record that the one at fault repeats", {
  "times.csv": "10,1\n50,2\n60,3\n50,4\n70,5\n",
  "a.lua": 'local seen = {}\nfor text in io.lines("times.csv") do\n' +
    '  local time = text:match("%d*")\n  assert(not seen[time])\n  seen[time] = 1\nend\n',
}, async (box) => {
  await box.mbr(0, ["times.csv", "--with", "a.lua", "--keep-cause", "--", "lua5.4", "a.lua"]);
  assertEquals(box.read("mbr-out/reduced/times.csv").trim(), "50,2\n50,4");
}, { needs: ["lua5.4"] });

for (
  const [program, file, text] of [
    [
      "lua5.4",
      "a.lua",
      "function inner(x) x.y() end\nlocal function outer() inner() end\nouter()\n",
    ],
    ["perl", "a.pl", "use Carp;\nsub inner { confess 1 }\nsub outer { inner(1) }\nouter();\n"],
  ]
) {
  e2e(`--keep-cause reads the calls in a stack of ${program}`, { [file]: text }, async (box) => {
    const { stdout } = await box.mbr(0, ["check", file, "--keep-cause", "--", program, file]);
    assertStringIncludes(stdout, "through inner, from outer\n");
  }, { needs: [program] });
}

for (
  const [where, files, trigger] of [
    ["in a section", {
      "a.ini": "[a]\nwait = 3\n[b]\nhost = y\nwait = 5s\n[c]\nwait = 1\n",
      "a.py": "import configparser\nc = configparser.ConfigParser()\nc.read('a.ini')\n" +
        "for name in c.sections():\n    int(c[name]['wait'])\n",
    }, "wait = 5s"],
    ["outside the longest list", {
      "a.json": '{"ids": [1, 2, 3, 4], "wait": "5s"}',
      "a.py": "import json\nint(json.load(open('a.json')).get('wait', 0))\n",
    }, '"wait": "5s"'],
    ["in a table in the code", {
      "a.py": "ROWS = [(1, '2'), (2, 'x'), (3, '4')]\nfor _, text in ROWS:\n    int(text)\n",
    }, "(2, 'x')"],
  ] as const
) {
  e2e(`--keep-cause finds the data at fault ${where}`, files, async (box) => {
    const { stdout } = await box.mbr(0, ["check", ".", "--keep-cause", "--", "python3", "a.py"]);
    assertEquals(/only with this in \S+ (.*)/.exec(stdout)?.[1], trigger);
  }, { needs: ["python3"] });
}
