import { assert, assertEquals, assertLessOrEqual, assertNotMatch } from "@std/assert";
import fc from "fast-check";
import { renderFrame } from "../../src/cli/terminal/frame.ts";
import { wrap } from "../../src/cli/terminal/line.ts";
import { plainDisplay } from "../../src/cli/terminal/plain.ts";
import { Tally } from "../../src/cli/terminal/tally.ts";
import { CONTROL, filesOf, HOSTILE } from "../report/support.ts";

const STARTED = { type: "started", originalBytes: 8191, originalFiles: 1, jobs: 2 };
const at = (seconds, tests, bytes) => ({ seconds, tests, bytes, files: 1 });

/** A run that halves its input with each test, at two tests a second. */
function standingAfter(workers) {
  const tally = new Tally();
  tally.add({ ...STARTED, ...at(0, 0, 8191) }, 0);
  workers.forEach((worker, index) => {
    const progress = at((index + 1) / 2, index + 1, 8191 >> (index + 1));
    tally.add({ type: "tested", pass: "delete", worker, ...progress }, 0);
  });
  return tally.standing(0);
}

Deno.test("the view has the size, a sparkline, the pace, the workers and the text", () => {
  const standing = standingAfter([undefined, "ssh a", "ssh a", "ssh a", "ssh a", "ssh a", "ssh a"]);
  const screen = { columns: 51, rows: 24, colour: false };
  assertEquals(renderFrame(standing, filesOf({ "a.c": "f() {\r\n\tbug;\r\n}\r\n" }), screen), [
    "63 B  99.2% removed  from 8,191 B",
    "█▇▆▅▄▃▂▁▁",
    "3.5s  7 tests  2.0/s  delete",
    " 14% ━───────── local",
    " 86% ━━━━━━━━━─ ssh a",
    "── a.c ".padEnd(50, "─"),
    "f() {",
    "  bug;",
    "}",
  ]);
});

Deno.test("the text is left out until all of it fits", () => {
  const screen = { columns: 80, rows: 24, colour: false };
  const height = (text) => renderFrame(standingAfter([]), filesOf({ a: text }), screen).length;
  assertEquals([height("a\n".repeat(14)), height("a\n".repeat(15))], [18, 3]);
});

Deno.test("the view fits any screen, and hostile text cannot steer the terminal", () => {
  const standing = standingAfter(Array.from({ length: 12 }, (_, index) => HOSTILE + index));
  const best = filesOf({ [HOSTILE]: `${"名".repeat(40)}${HOSTILE}` });
  fc.assert(
    fc.property(
      fc.integer({ min: 3, max: 200 }),
      fc.integer({ min: 3, max: 60 }),
      (columns, rows) => {
        const lines = renderFrame(standing, best, { columns, rows, colour: false });
        assertLessOrEqual(lines.length, rows - 2);
        for (const line of lines) {
          assertNotMatch(line, CONTROL);
          assert(!line.includes("\n") && wrap(line, columns - 1).length === 1, line);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("wide characters take two columns and accents none", () => {
  assertEquals(wrap("名名ae\u0301bc", 3), ["名", "名a", "e\u0301bc"]);
});

Deno.test("an hour of steady progress logs under a hundred plain lines", () => {
  const lines = [];
  const display = plainDisplay((text) => lines.push(text), () => 0);
  display.show({ ...STARTED, ...at(0, 0, 8191) }, []);
  for (let tests = 1; tests <= 36_000; tests++) {
    const progress = at(tests / 10, tests, 8191 - Math.floor(tests / 5));
    display.show({ type: "tested", pass: "delete", ...progress }, []);
  }
  display.close();
  assert(lines.length > 60 && lines.length < 100, `${lines.length} lines`);
  assertEquals(lines[1], "[1.0s] 8,189 B, 0% removed, 10 tests, delete\n");
});

Deno.test("a long run keeps a bounded history", () => {
  assertLessOrEqual(standingAfter(Array.from({ length: 50_000 })).sizes.length, 513);
});

Deno.test("plain lines keep coming while nothing is accepted", () => {
  const lines = [];
  const display = plainDisplay((text) => lines.push(text), () => 0);
  display.show({ ...STARTED, ...at(0, 0, 8191) }, []);
  for (let tests = 1; tests <= 30; tests++) {
    display.show({ type: "tested", pass: "records", ...at(tests, tests, 8191) }, []);
  }
  display.close();
  assertEquals(lines.map((line) => line.match(/(\d+) tests/)[1]), ["0", "5", "10", "15", "23"]);
});
