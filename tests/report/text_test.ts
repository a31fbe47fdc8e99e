import { assertEquals, assertNotMatch } from "@std/assert";
import fc from "fast-check";
import { Refusal } from "../../src/model/refusal.ts";
import { renderJson } from "../../src/report/json.ts";
import { renderProgressLine } from "../../src/report/progress_line.ts";
import { formatBytes, formatDuration, formatRemoved } from "../../src/report/quantities.ts";
import { renderRefusal } from "../../src/report/refusal_text.ts";
import { safeLine, safeText } from "../../src/report/safe_text.ts";
import { shellJoin } from "../../src/model/shell.ts";
import { sizeOf } from "../../src/report/size.ts";
import { CONTROL, filesOf, HOSTILE, hostileSummary, run, summaryOf } from "./support.ts";

Deno.test("controls are spelled out and other text is left alone", () => {
  assertEquals(safeLine("é名\x1b[2J\n\t\x9b\u202e"), "é名\\x1b[2J\\n\\t\\x9b\\u202e");
  assertEquals(safeText("a\r\n\tb\rc\0"), "a\n\tb\\rc\\x00");
});

Deno.test("a shell reads quoted words back as they were", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a =~'\"\\$`*?#!;&|<>(){}[],\n\té-") });
  const words = ["", "=a", "~", HOSTILE, ...fc.sample(word, { seed: 1, numRuns: 500 })];
  const { stdout } = run("sh", ["-c", `printf '%s\\0' ${shellJoin(words)}`]);
  assertEquals(stdout.split("\0").slice(0, -1), words);
  assertEquals(shellJoin(["gcc", "-std=c99", "src/a.c"]), "gcc -std=c99 src/a.c");
});

Deno.test("a refusal gives its cause, its evidence and its way out", () => {
  const refusal = new Refusal("no \x1b", { details: ["it printed: a\nb"], hint: "add --with" });
  assertEquals(
    renderRefusal(refusal),
    "error: no \\x1b\n  it printed: a\n    b\n  hint: add --with\n",
  );
});

Deno.test("figures round without telling a lie", () => {
  assertEquals([9999, 10_240, 5 << 20, -12].map(formatBytes), [
    "9,999 B",
    "10.0 KiB",
    "5.0 MiB",
    "-12 B",
  ]);
  assertEquals([0.44, 9.96, 59.6, 187, 3599.7].map(formatDuration), [
    "0.4s",
    "10s",
    "1m 00s",
    "3m 07s",
    "1h 00m",
  ]);
  assertEquals([0, 1, 500_000, 1e6, 2e6].map((bytes) => formatRemoved(1e6, bytes)), [
    "100%",
    "99.99%",
    "50%",
    "0%",
    "0%",
  ]);
});

Deno.test("a progress line has the size, the tests and each worker's share", () => {
  const workers = [{ name: "local", tests: 1 }, { name: "ssh\na", tests: 3 }];
  assertEquals(
    renderProgressLine({ originalBytes: 800, bytes: 2, tests: 4, seconds: 61, pass: "x", workers }),
    "[1m 01s] 2 B, 99.7% removed, 4 tests, x (local 25%, ssh\\na 75%)",
  );
});

Deno.test("the identifier is FNV-1a of the bytes in order", () => {
  assertEquals(sizeOf(filesOf({ a: "foo", b: "bar" })), { bytes: 6, files: 2, fnv1a: "bf9cf968" });
});

Deno.test("report.json reads back whole and has no raw control", () => {
  const { report } = hostileSummary();
  assertEquals(JSON.parse(renderJson(report)), report);
  assertNotMatch(renderJson(report), CONTROL);
});

Deno.test("a long history is thinned, but keeps its ends", () => {
  const history = Array.from({ length: 9999 }, (_, tests) => ({ tests, seconds: 0, bytes: 1 }));
  const { report } = summaryOf({ a: "" }, { a: "" }, { report: { history } });
  const kept = JSON.parse(renderJson(report)).history;
  assertEquals([kept.length, kept[0].tests, kept.at(-1).tests], [500, 0, 9998]);
});

Deno.test("the progress line names the stage, and the time left to one digit", () => {
  const line = (secondsLeft) =>
    renderProgressLine({
      originalBytes: 9,
      bytes: 2,
      tests: 4,
      seconds: 1,
      stage: "polishing",
      secondsLeft,
    })
      .replace(/.*; stage 2 of 3, polishing/, "");
  assertEquals(
    [undefined, 3, 43, 57, 800, 8000].map(line),
    ["", "", ", about 40s left", ", about 1m left", ", about 10m left", ", about 2h left"],
  );
});
