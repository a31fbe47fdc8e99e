import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { listChanges } from "../../../src/app/since/list_changes.ts";
import { Session } from "../../../src/search/session.ts";
import { fromByteString, toByteString } from "../../../src/source/byte_string.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { treeOf } from "../../../src/source/change_list.ts";

const FINEST = { isGuarded: true, effort: "max" };

/** Reduces the change from one list of texts to another. The test sees them joined. */
function reduceChange(
  old,
  now,
  fails,
  { isGuarded = false, effort = "normal", extension = "" } = {},
) {
  const before = old.map((text, at) => ({
    path: `f${at + 100}${extension}`,
    bytes: fromByteString(text),
  }));
  const lists = before.map(({ path, bytes }, at) => (
    { path, bytes: listChanges(bytes, fromByteString(now[at])) }
  )).filter(({ bytes }) => bytes.length);
  const textOf = (files) =>
    treeOf({ before }, files).map(({ bytes }) => toByteString(bytes)).join("");
  const session = new Session(lists, { effort }, { isChange: true, isGuarded });
  for (let request; (request = session.next());) {
    const isFailing = fails(textOf(candidateFiles(request.candidate)));
    session.record(request, isFailing ? "interesting" : "uninteresting");
  }
  assertEquals(session.faults, []);
  return { text: textOf(session.best), tests: session.counts.consumed, lists: session.best };
}

Deno.test("any two hunks among 300 are found in 32 tests, which leaves 8 for the checks", () => {
  const place = fc.nat(299);
  fc.assert(
    fc.property(place, place, fc.constantFrom(1, 10, 30, 300), (one, other, files) => {
      const texts = (value: (hunk: number) => string) =>
        Array.from(
          { length: files },
          (_, file) =>
            Array.from({ length: 300 / files }, (_, at) => file * 300 / files + at)
              .map((hunk) => `k${hunk} = ${value(hunk)};\nsame${hunk}\n`).join(""),
        );
      const isNeeded = (hunk: number) => hunk === one || hunk === other;
      const { text, tests } = reduceChange(
        texts(() => "old"),
        texts((hunk) => `new${hunk}`),
        (text) => text.includes(`new${one};`) && text.includes(`new${other};`),
      );
      assertEquals(text, texts((hunk) => isNeeded(hunk) ? `new${hunk}` : "old").join(""));
      assertLessOrEqual(tests, 32);
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a renaming goes as a whole, though the fault is on its lines", () => {
  const uses = (name: string) =>
    Array.from({ length: 20 }, (_, at) => `use(${name}, ${at})\nsame${at}\n`).join("");
  const { text } = reduceChange(
    [uses("total"), "if total >= 1 and total >= 2\n"],
    [uses("cost"), "if cost > 1 and cost == 2\n"],
    (text) => /> 1.*== 2/.test(text) && text.includes("cost") !== text.includes("total"),
  );
  assertEquals(text, `${uses("total")}if total > 1 and total == 2\n`);
});

Deno.test("a new parameter goes with its argument", () => {
  const { text } = reduceChange(
    ["def f(a):\n", "f(1) or 5\n"],
    ["def f(a, b):\n", "f(1, 2) or 6\n"],
    (text) => text.includes("6") && /a,|b/.test(text) === /1,|2/.test(text),
    { isGuarded: true },
  );
  assertEquals(text, "def f(a):\nf(1) or 6\n");
});

Deno.test("a new line loses its tokens, and keeps its indentation", () => {
  const fails = (text: string) => /^ {2}.*b\(1\)/m.test(text);
  assertEquals(
    reduceChange(["x\r\n"], ["x\r\n  a = b(1) + c\r\n"], fails, FINEST).text,
    "x\r\n  b(1)\r\n",
  );
});

Deno.test("without a guard a hunk stays as written, though a part of it fails too", () => {
  const [old, now] = ["if a:\n  split()\n", "if b and c:\n  count()\n  split(2)\n"];
  const { text } = reduceChange([`${old}same\nx\n`], [`${now}same\ny\n`], (t) => t.includes("b"));
  assertEquals(text, `${now}same\nx\n`);
});

Deno.test("with a guard a long hunk loses whole statements, in few tests", () => {
  const block = (name) => `  # On ${name}.\n  if ${name}:\n${"    step()\n".repeat(9)}`;
  const { text, tests } = reduceChange(
    ["def f():\n  pass\n"],
    [`def f():\n${["a", "b", "c"].map(block).join("")}  pass\n`],
    (text) => text.includes("if b"),
    { isGuarded: true, extension: ".py" },
  );
  assertEquals(text, `def f():\n${block("b")}  pass\n`);
  assertLessOrEqual(tests, 4);
});

Deno.test("new code loses whole outermost statements, with their comments", () => {
  const define = (name) => `// About ${name}.\nfunction ${name}() {\n  one();\n  two();\n}\n`;
  const now = ["f", "g", "h"].map(define).join("");
  const { text } = reduceChange([""], [now], (text) => text.includes("g()"), { extension: ".js" });
  assertEquals(text, define("g"));
});

Deno.test("a move, new brackets, and near edits in one function stay or go as a whole", () => {
  for (
    const [old, now, sign] of [
      ["release(the_lock);\na\nb\n", "a\nb\nrelease(the_lock);\n", /^a/],
      ["def f():\n  a = 1\n\n  b = 2\n", "def f():\n  a = 3\n\n  b = 4\n", /3/],
      ["a\nb\n", "if (x) {\na\n}\nb\n", /if/],
    ]
  ) {
    const { text } = reduceChange([`${old}c\n`], [`${now}c\nd\n`], (text) => sign.test(text));
    assertEquals(text, `${now}c\n`);
  }
});

Deno.test("under any test, what is left is a well-formed change that fails", () => {
  const piece = fc.constantFrom("a", "b", " ", " = ", "\n", "\n", "\r\n", '"', "\\", "\xe9", "(");
  const text = fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
  const texts = fc.array(text, { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(texts, texts, fc.integer({ min: 2, max: 9 }), (old, now, modulus) => {
      const sum = (text: string) => fromByteString(text).reduce((a, b) => a + b, 0) % modulus;
      const fails = (text: string) => sum(text) === sum(now.join(""));
      fc.pre(!fails(old.join("")));
      const { text, lists } = reduceChange(old, now, fails, FINEST);
      assert(fails(text));
      for (const { bytes } of lists) assert(/^(?:(?:\d.*\n)+\n)+$/.test(toByteString(bytes)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
