import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { byContrast } from "../../src/predicate/contrast/by_contrast.ts";
import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { describeFailure, failureFlags } from "../../src/predicate/describe_failure.ts";
import { createMatcher } from "../../src/predicate/matcher.ts";
import { accepts, decide, filesOf, kept, rulesOf, seen } from "./observations.ts";

/** Starts up on a stand-in for a tool: a function from `in.txt` to its stderr, or to a whole run. */
async function startUp(tool, input, support = {}) {
  let trials = 0;
  const run = (text) => {
    const printed = tool(text);
    return seen(typeof printed === "object" ? printed : { stderr: printed, code: printed ? 1 : 0 });
  };
  const subject = { inputs: filesOf({ "in.txt": input }), support: filesOf(support) };
  const shown = [run(input), run(input)];
  const runs = shown.map((observation) => ({ observation }));
  const { failure, isWeak } = await byContrast(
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
  return { isWeak, trials, shows, pasted, text: describeFailure(stored).join("\n") };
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

Deno.test("values do not vary because another run has another report first", () => {
  const panic = (test, message) => `\nthread '${test}' panicked at in.txt:1:1:\n${message}\n`;
  const run = (left) => ({
    stderr: panic("refuses", "too many") +
      panic("sums", `assertion \`left == right\` failed\n  left: ${left}\n right: 5`),
    stdout: "test refuses - should panic ... ok\ntest sums ... FAILED\n",
  });
  const failure = kept(decide({}, [seen(run(1)), seen(run(1))], "refuses sums"));
  assert(
    accepts(failure, run(1)) && !accepts(failure, run(2)),
    describeFailure(failure).join("\n"),
  );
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
  const { shows, isWeak } = await startUp(tool, "total = step +; more");
  assertEquals(isWeak, false);
  assert(shows("a +;"));
  assert(!shows("@"));
});

Deno.test("a failure that any broken input shows is weak, unless it is a crash", async () => {
  const saying = (stderr) => startUp((text) => text ? stderr : "", "some words");
  for (const stderr of ["syntax error\n", "oops\n"]) assert((await saying(stderr)).isWeak, stderr);
  assertEquals((await saying("internal error: lexer is lost\n")).isWeak, false);
});

Deno.test("results on stdout are not kept beside an error that broken input gets too", async () => {
  for (
    const [stderr, stdout] of [
      ["fatal: bad config line 3 in file in.txt\n", "section core is read\n"],
      ["error: invalid input\n", "core.name=x\n"],
    ]
  ) {
    const tool = (text) => text && { stderr, stdout: text.includes("core") ? stdout : "" };
    const { shows, text } = await startUp(tool, "[core] name = x [");
    assert(shows("["), text);
  }
});

/** Asserts that a tool's output for `bug` is kept, and told from that for `twin`. */
async function assertTold(bug, twin, { always = "", support = {} } = {}) {
  const tool = (text) => {
    const own = text.includes("bug") ? bug : text.includes("twin") ? twin : undefined;
    const { stdout = "", stderr = own ?? "" } = typeof own === "object"
      ? { stderr: "", ...own }
      : {};
    return { stdout, stderr: always + stderr, code: own === undefined ? 0 : 1 };
  };
  const { shows, text } = await startUp(tool, "a bug and a twin", support);
  assert(shows("bug") && !shows("twin"), `${JSON.stringify(bug)}\n${text}`);
}

Deno.test("a failed test that a support file names keeps its name", async () => {
  const support = { "run.py": "roundtrip header test_login test_logout" };
  for (const [name, other] of [["roundtrip", "header"], ["test_login", "test_logout"]]) {
    for (
      const form of [
        "FAIL @\n",
        "FAIL: @\n1 failed\n",
        "=== RUN setup\n--- FAIL: @ (0.01s)\n",
        "not ok 1 - @\n",
        "✗ @\n",
        "FAIL @\n  error: the two differ\n",
        'FAIL: @\nTraceback (most recent call last):\n  File "in.txt", line 1\nAssertionError: 1 != 2\n',
      ]
    ) {
      const run = (test) => ({ stdout: form.replace("@", test) });
      await assertTold(run(name), run(other), { support });
    }
  }
});

Deno.test("a title that the input gives a test may go, though a support file has its words", async () => {
  const tool = (text) =>
    /it\("(.*)"/.test(text) ? `FAIL ${/"(.*)"/.exec(text)![1]}\n  error: the two differ\n` : "";
  const { shows, text } = await startUp(tool, 'it("parse")', { "lib.js": "function parse() {}" });
  assert(shows('it("a")'), text);
});

Deno.test("a line that sounds like advice, context or a summary is kept if no other tells", async () => {
  for (
    const line of [
      "Use of uninitialized value $total in addition",
      "Use a positive size",
      "At least one owner is required",
      "In strict mode all keys are quoted",
      "Failed to parse header: 3 errors in section alpha",
      "error: expected 2 tests, found 3",
      "error: helper exited with code 3 while linking",
      "error: unexpected token at position 12, status ok",
      "fatal: signature verification failed",
      "error: the pipeline is broken at stage two",
    ]
  ) {
    await assertTold(`${line}\n`, "");
    await assertTold({ stdout: `${line}\n` }, "");
    await assertTold({ stdout: "started\n", stderr: `${line}\n` }, { stdout: "started\n" });
    await assertTold(`${line}\n`, "", { always: "error: cache is stale, rebuilding\n" });
  }
  await assertTold("[INFO] queue is stuck\n", "[INFO] disk is slow\n");
  await assertTold("loading\nfatal: index check failed\n", "loading\nfatal: key check failed\n");
});

Deno.test("numbers stay where they are compared, or all that empty input lacks", async () => {
  await assertTold(
    "error: wrong result: got 5, expected 6\n",
    "error: wrong result: got 0, expected 6\n",
  );
  for (
    const form of [
      "FAIL: expected 6, got @\n",
      "error: the sum is @\n",
      "sum @\n",
      'Traceback (most recent call last):\n  File "in.txt", line 1\nValueError: sum is @\n',
    ]
  ) {
    const sum = (text) => text.split(" ").reduce((total, word) => total + (Number(word) || 0), 0);
    const { shows, text } = await startUp((text) => form.replace("@", sum(text)), "1 2 30");
    assert(shows("33") && !shows("") && !shows("30"), text);
  }
});

Deno.test("a position that is all that empty input lacks may still move", async () => {
  const tool = ({ length }) => `Expecting value: line 1 column ${length + 1} (char ${length})\n`;
  const { shows, text } = await startUp(tool, "[1, 2, 3,");
  assert(shows("[") && !shows(""), text);
});

Deno.test("a clock is masked inside a word or a path, and a code is not", () => {
  const keeps = (first, later) => {
    const run = (word) => ({ stderr: `error: cannot seal ${word} today\n` });
    return accepts(kept(decide({}, [seen(run(first)), seen(run(first))])), run(later));
  };
  for (
    const [first, later] of [
      ["build_20270102_1302", "build_20270103_0000"],
      ["20270102T1302", "20270102T1303"],
      ["'/var/log/app-2027-01-02T13-02.log'", "'/var/log/app-2027-02-01T14-00.log'"],
      ["/srv/run_130205/out.txt:3", "/srv/run_130301/out.txt:3"],
      ["dump_02Jan2027_13h02", "dump_01Feb2027_09h00"],
      ["snap_1302", "snap_1303"],
      ["job1798884012", "job1798884099"],
      ["Sat 01:02 PM", "Sun 12:00 AM"],
    ]
  ) assert(keeps(first, later), first);
  for (const code of ["TS2322", "E0308", "error_1302", "sha256", "x86_64"]) {
    assert(!keeps(code, code.replace(/.$/, "9")), code);
  }
});

Deno.test("errors that all start with another word are one kind", () => {
  const failing = (length) => ({
    stdout: Array.from({ length }, (_, n) => `FAIL: test_${n}\n`).join(""),
  });
  const failure = kept(decide({}, [seen(failing(3000))]));
  assertEquals(failure.knownErrors?.length, 1);
  assert(accepts(failure, failing(5)) && !accepts(failure, failing(3001)));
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
