import { assert, assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import fc from "fast-check";
import { byContrast } from "../../src/predicate/contrast/by_contrast.ts";
import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { describeFailure, failureFlags } from "../../src/predicate/describe_failure.ts";
import { createMatcher } from "../../src/predicate/matcher.ts";
import { accepts, decide, filesOf, kept, rulesOf, seen } from "./observations.ts";

/** Starts up on a stand-in for a tool: a function from `in.txt` to its stderr, or to a whole run. */
async function startUp(tool, input) {
  let trials = 0;
  const run = (text) => {
    const printed = tool(text);
    return seen(typeof printed === "object" ? printed : { stderr: printed, code: printed ? 1 : 0 });
  };
  const subject = { inputs: filesOf({ "in.txt": input }) };
  const shown = [run(input), run(input)];
  const runs = shown.map((observation) => ({ observation }));
  const { failure, refusal } = await byContrast(
    kept(decideFailure({}, runs, subject)),
    shown,
    subject,
    run(""),
    ([{ bytes }]) => (trials++, Promise.resolve(run(new TextDecoder().decode(bytes)))),
  );
  const stored = JSON.parse(JSON.stringify(failure));
  const pasted = kept(decideFailure(rulesOf(failureFlags(stored)), runs, subject));
  const shows = (text, by = stored) =>
    createMatcher(by).match(run(text), () => filesOf({ "in.txt": text })).matches;
  return { refusal, trials, shows, pasted, text: describeFailure(stored).join("\n") };
}

/** Each prints one of two failures that look alike. `n` stands for all that varies. */
const TWINS = {
  "the reason under a banner": (reason) => `unexpected panic\n${reason}\n`,
  "the reason above a banner": (reason) => `${reason}\nPlease report this bug.\n`,
  "the reason after a blank line": (reason) =>
    `tool has crashed\nThis is a bug.\n\nError: ${reason}\n\nCompiler args: in.txt\n`,
  "the reason under a diagnostic": (reason, n) => `in.txt:${n}:1: error: no fit\n  ${reason}\n`,
  "a labelled reason": (reason, n) => `in.txt:${n}: ERROR: refused\nDETAIL: ${reason}\n`,
  "a reason in a note": (reason, n) => `in.txt:${n}:1: error: no fit\nnote: because ${reason}\n`,
  "a field of a JSON line": (reason, n) =>
    `{"ts":${n},"level":"info","msg":"step ${n}"}\n` +
    `{"ts":${n},"level":"error","msg":"job failed","detail":{"why":"${reason}","line":${n}}}\n`,
  "a field of a JSON document": (reason, n) =>
    JSON.stringify([{ severity: "error", message: reason, row: n }], null, 2),
  "JSON with no message": (reason) => `${JSON.stringify({ ok: false, why: reason })}\n`,
  "a value that is JSON": (reason) =>
    `Expected:\n{"message": "sound"}\nGot:\n{"message": "${reason}"}\n`,
  "a document with no message": (reason) => JSON.stringify({ why: reason, ok: false }, null, 2),
  "a record in a message": (reason) => `Error: request failed {"kind": "${reason}", "retry": 0}\n`,
  "a quoted sentence": (reason, n) =>
    `t=${n} level=error msg="cannot load word" err="word ${reason}"\n`,
  "the lines of a diff": (reason, n) =>
    `--- want\n+++ got\n@@ -${n},2 +${n},2 @@\n line ${n}\n-sound\n+${reason}\n-more\n`,
  "the frames of a dump in no known form": (reason, n) =>
    `Stack dump:\n0  tool 0x0${n} PrintStackTrace(int) + ${n}\n` +
    `1  tool 0x1${n} ${reason.replace(" ", "::")}(int) + 4\n2  tool 0x2${n} main + 9\n`,
  "the exception after one that was logged": (reason, n) =>
    `CacheError: cold\n  @ lib.x:1\n  @ in.txt:${n}\nRunError: ${reason}\n  @ run.x:2\n  @ in.txt:${n}\n`,
  "an exception in a notebook's cell": (reason, n) =>
    `ValueError   Traceback (most recent call last)\nCell In[${n}], line ${n}\n` +
    `----> ${n} word()\n\nValueError: ${reason}\n`,
  "a test's failure under its runner's last words": (reason) => ({
    stdout: `FAIL word\n  expected: sound\n  got: ${reason}\n`,
    stderr: "runner error: the task did not succeed\n",
  }),
  "words with no complaint": (reason, n) => `step ${n}\nstep 0\n${reason}\nstopping here\n`,
  "a linter's only warning": (reason, n) => `in.txt:${n}:1: warning: ${reason}\n`,
};

for (const [name, print] of Object.entries(TWINS)) {
  Deno.test(`a failure is told from its twin by ${name}`, async () => {
    const tool = (text) =>
      text.includes("word")
        ? print(text.includes("twin") ? "ring torn" : "heap full", text.length)
        : "";
    const { shows, pasted, text } = await startUp(tool, "some word among many others");
    for (const failure of [undefined, pasted]) {
      assert(shows("word", failure), text);
      assert(!shows("word twin", failure), text);
    }
  });
}

Deno.test("what varies is masked by its shape, though two runs agree on it", () => {
  for (
    const [first, later] of [
      ["7:M 02 Jan 2027 10:00:12.137 #", "81:M 01 Feb 2027 23:59:01.000 #"],
      ["Jan  2 10:00:12 host app[7]:", "Feb 11 09:01:00 host app[81]:"],
      ["[10:42]", "[11:00]"],
      ["2027-01-02 10:42", "2027-01-03 00:00"],
      ["[    1.250000]", "[   13.000000]"],
      ["pid 7, after 950ms,", "pid 81, after 1.2s,"],
      ["job 12345678-1234-1234-1234-123456789012", "job f47ac10b-58cc-4372-a567-0e02b2c3d479"],
      ["on Sat, 2 Jan 2027 10:00:12 at 1798884012", "on Sun, 3 Jan 2027 00:00:00 at 1798934400"],
      ["cell 40, line 3:", "cell 1, line 1:"],
    ]
  ) {
    const run = (lead, limit = 5) => ({ stderr: `${lead} assertion depth < ${limit} failed\n` });
    const failure = kept(decide({}, [seen(run(first)), seen(run(first))]));
    assert(accepts(failure, run(later)), describeFailure(failure).join("\n"));
    assert(!accepts(failure, run(later, 6)), first);
  }
});

Deno.test("a diff keeps a changed line that is blank", () => {
  const run = (change) => ({ stdout: `@@ -1,2 +1,3 @@\n first\n${change}\n last\n` });
  assert(!accepts(kept(decide({}, [seen(run("+"))])), run("-middle")));
});

Deno.test("a closing line is no new error", () => {
  const stderr = "in.txt:4: error: no l-value\n";
  assert(
    accepts(kept(decide({}, [seen({ stderr })])), { stderr: `${stderr}Elaboration failed\n` }),
  );
});

Deno.test("a date or a duration that a test compares is a value", () => {
  for (const [got, other] of [["2024-03-01", "2024-03-02"], ["90s", "91s"]]) {
    const run = (value) => ({
      stdout: `--- FAIL: TestNext (0.01s)\n  a.x:3: got ${value}, want 0\n`,
    });
    assert(!accepts(kept(decide({}, [seen(run(got))])), run(other)), got);
  }
});

Deno.test("a place is masked where a line directive or a notebook names it", () => {
  const directive = kept(
    decide({}, [seen({ stderr: "%Error: rtl/bus.sv:3:7: No method\n" })], '`line 1 "rtl/bus.sv" 1'),
  );
  assert(accepts(directive, { stderr: "%Error: in.txt:1:1: No method\n" }));
  const cell = (n) => ({
    stderr: `Traceback (most recent call last):\n  File "<cell ${n}>", line 1\nValueError: no\n`,
  });
  assert(accepts(kept(decide({}, [seen(cell(40))])), cell(0)));
});

Deno.test("masking leaves what tells one message from another", () => {
  for (
    const [message, other] of [
      ["Hash.Key_not_found(_)", 'Invalid_argument("fold")'],
      ["Table.Missing_key(left,right)", "Table.Other(left,right)"],
      ["[left, right]", "[up, down]"],
      ["unknown opcode 0x1f", "unknown opcode 0x2a"],
      ["ORA-00942 in the query", "ORA-00904 in the query"],
    ]
  ) {
    const failure = kept(
      decide({}, [seen({ stderr: `Error: ${message}\n` })], "_ left right Table"),
    );
    assert(!accepts(failure, { stderr: `Error: ${other}\n` }), message);
  }
});

/** A language of `word NAME` and `use NAME`, whose messages no pattern knows. */
function checker(text) {
  const named = (keyword) =>
    Array.from(text.matchAll(new RegExp(`${keyword} (\\w+)`, "g")), (m) => m[1]);
  const stray = named("use").find((name) => !named("word").includes(name));
  if (stray) return `in.txt:1: error: ${stray} eludes us\n`;
  const twice = named("word").find((name, at, all) => all.indexOf(name) < at);
  return twice ? `in.txt:1: error: ${twice} clashes\n` : "";
}

Deno.test("a name may change where the message follows it", async () => {
  const { shows, trials } = await startUp(checker, "word total word step word total");
  assert(shows("word a word a"));
  assert(!shows("word step word step"));
  assertLessOrEqual(trials, 3);
});

Deno.test("a name stays where its being wrong is the error", async () => {
  for (const input of ["word total use totl", "word total use totl use totl"]) {
    const { shows, trials } = await startUp(checker, input);
    assert(shows("use totl"));
    assert(!shows("use a"), input);
    assertLessOrEqual(trials, 3);
  }
});

Deno.test("a name stays where the message does not follow it", async () => {
  const tool = (text) =>
    /var (\w+)/.test(text) ? `error: bad '${text.includes("var lock") ? "lock" : "io"}'\n` : "";
  const { shows } = await startUp(tool, "var lock; lock");
  assert(!shows("var a"));
});

Deno.test("a signature that broken input satisfies gets the source that is pointed at", async () => {
  const tool = (text) => {
    const at = text.search(/[;@)]/);
    return at < 0 ? "" : `in.txt:1: syntax error\n${text.trim()}\n${" ".repeat(at)}^\n`;
  };
  const { shows, refusal } = await startUp(tool, "total = step +; more");
  assertEquals(refusal, undefined);
  assert(shows("a +;"));
  assert(!shows("@"));
});

Deno.test("a failure that any broken input shows is refused, unless it is a crash", async () => {
  const saying = (stderr) => startUp((text) => text ? stderr : "", "some words");
  assertStringIncludes((await saying("syntax error\n")).refusal.message, "any broken input");
  assertEquals((await saying("internal error: lexer is lost\n")).refusal, undefined);
});

const lint = (count) =>
  Array.from(
    { length: count },
    (_, n) => `in.txt:${n}:1: ANN${n % 7} No type for \`name${n % 900}\`\n`,
  ).join("");
const NAMES = Array.from({ length: 900 }, (_, n) => `name${n} a`).join("\n");

Deno.test("an original with thousands of diagnostics matches its own signature", () => {
  for (const count of [60, 13_000]) {
    const failure = kept(decide({}, [seen({ stdout: lint(count) })], NAMES));
    assert(accepts(failure, { stdout: lint(1) }));
    assert(!accepts(failure, { stdout: `${lint(1)}in.txt:1:1: E999 Bad syntax\n` }));
  }
});

Deno.test("a tool's own complaint outranks its many diagnostics", () => {
  const complaint = "error: Autofix made a syntax error\n";
  const failure = kept(decide({}, [seen({ stdout: lint(200) + complaint })], NAMES));
  assert(accepts(failure, { stdout: `in.txt:1:1: D100 Another rule\n${complaint}` }));
  assert(!accepts(failure, { stdout: lint(200) }));
});

Deno.test("an assertion over several lines keeps all of its condition", async () => {
  const tool = (text) =>
    text.includes("assert")
      ? `Traceback (most recent call last):\n  File "in.txt", line 1\n    ${
        text.split("\n")[0]
      }\nAssertionError\n`
      : "";
  const { shows } = await startUp(tool, "assert (\n  x > 3  # low\n  and x < 2\n)");
  assert(shows("assert x>3 and x<2"));
  assert(shows("def f():assert x>3 and x<2;f()"));
  assert(!shows("assert (\n0\n)"));
});

Deno.test("any output matches its own signature and flags after control runs", async () => {
  const pieces = [
    ...[
      "\n",
      "\n",
      "\n  ",
      "\n\n",
      " ",
      " ",
      ": ",
      "'",
      '"',
      "(",
      "{",
      "}",
      "]",
      "\\",
      "\t",
      "é",
      "…",
    ],
    ...[
      "error",
      "[ERROR] ",
      "panic",
      "assert ",
      "expected: ",
      "FAIL ",
      "not ok 1 ",
      "note: ",
      "^^ ",
    ],
    ...[
      "word",
      "test_word",
      "in.txt:1:2",
      "lib.c:3",
      "10:00:12",
      "5ms",
      "0x1f",
      "12",
      "====",
      "; try ",
    ],
    ...[
      '{"level":"error","msg":"',
      '"}',
      "@@ -1 +1 @@\n-",
      "\n#0 0x12345 in ",
      "Backtrace:\n",
      "| ",
    ],
  ];
  const output = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 25, size: "max" });
  await fc.assert(
    fc.asyncProperty(output, async (parts) => {
      const input = "word test_word word";
      const { shows, pasted } = await startUp(
        (text) => text === input ? parts.join("") : "",
        input,
      );
      assert(shows(input) && shows(input, pasted));
    }),
    { seed: 1, numRuns: 200 },
  );
});
