import {
  assert,
  assertEquals,
  assertLess,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import fc from "fast-check";
import { renderHtml } from "../../src/report/html.ts";
import { markedOriginal } from "../../src/report/html/original.ts";
import { bytesOf, CONTROL, filesOf, hostileSummary, summaryOf } from "./support.ts";

const marksOf = (page) => Array.from(page.matchAll(/<mark>(.*?)<\/mark>/g), ([, text]) => text);
const card = (text, survivors) =>
  markedOriginal(filesOf({ a: text }), survivors).text.replace(/^.*\n/, "");
const spanOf = (text, part) => {
  const start = bytesOf(text.slice(0, text.indexOf(part))).length;
  return { file: 0, start, end: start + bytesOf(part).length };
};

Deno.test("survivors are marked on their own line numbers, and the rest is folded", () => {
  const text = `${"é\r\n".repeat(100)}f(名, bug);\r\n${"b\r\n".repeat(100)}`;
  const page = card(text, [spanOf(text, "bug")]);
  assertStringIncludes(page, '<span data-line="101" class="kept">f(名, <mark>bug</mark>);\n');
  assertEquals(page.match(/\d+ lines/g), ["98 lines", "98 lines"]);
});

Deno.test("a small original is on the page whole, with exactly the survivors marked", () => {
  const piece = fc.tuple(fc.constantFrom("a", "é", "b\n", "\n\n\n\n", "名".repeat(150)), fc.nat(5));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (rest) => {
      const pieces = [...rest, ["z", 0], ["\n", 1]];
      let end = 0;
      const spans = pieces.map(([text]) => ({
        file: 0,
        start: end,
        end: end += bytesOf(text).length,
      }));
      const kept = (_, index) => pieces[index][1] === 0;
      const joined = (some) => some.map(([text]) => text).join("").replaceAll("\n", "");
      const page = card(pieces.map(([text]) => text).join(""), spans.filter(kept));
      const lines = Array.from(page.matchAll(/<span data-line[^>]*>(.*)/g), ([, line]) => line);
      assertEquals(lines.join("").replace(/<\/?mark>/g, ""), joined(pieces));
      assertEquals(marksOf(page).join(""), joined(pieces.filter(kept)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a survivor deep in one huge line is shown with little context", () => {
  const text = `[${"1,".repeat(1e6)}bug${",2".repeat(1e6)}]`;
  const page = card(text, [spanOf(text, "bug")]);
  assertEquals(marksOf(page), ["bug"]);
  assertLess(page.length, 2000);
});

Deno.test("the page stays small when much of a huge input survives", () => {
  for (const unit of ["\n", "<", "a\n", "\x1b", "\0"]) {
    const files = { a: `x${unit.repeat(2e6)}x` };
    const dotted = Array.from(
      { length: 1e5 },
      (_, n) => ({ file: 0, start: 9 * n, end: 9 * n + 1 }),
    );
    for (const survivors of [[{ file: 0, start: 0, end: files.a.length }], dotted]) {
      assertLess(renderHtml(summaryOf(files, files, { survivors })).length, 4e6);
    }
  }
});

Deno.test("a run without a test or a byte still gets a sound chart", () => {
  const report = { tests: { executed: 0, cached: 0 }, history: [], passes: [] };
  assertNotMatch(renderHtml(summaryOf({ a: "" }, { a: "" }, { report })), /NaN|Infinity|undefined/);
});

Deno.test("hostile text makes no tag, and no variable's value is on the page", () => {
  const page = renderHtml(hostileSummary());
  assert(page.includes("&#60;script&#62;"));
  assertNotMatch(page, /<script|<img|secret/);
  assertNotMatch(page, CONTROL);
});
