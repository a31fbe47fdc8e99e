import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { mended, splice } from "../../src/edit/mend_records.ts";
import { Revision } from "../../src/search/revision.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import * as checksums from "../../src/source/checksums.ts";
import { learnRecords } from "../../src/syntax/records/learn_records.ts";
import { everyRecord } from "../../src/syntax/records/record.ts";
import { big, FORMATS, leavesOf, little, noise } from "../binary_samples.ts";
import { bytesOf, fileSet, reduceText, textOf } from "../reducing.ts";
import { numbered } from "./examples.ts";

const partsOf = (seed, count = 24) =>
  Array.from({ length: count }, (_, at) => noise(20 + (seed + at * 37) % 200, seed + at));
const holds = (format, word) => (text) =>
  !!leavesOf(format, text)?.some((leaf) => leaf.includes(word));

const SMALLEST = { png: 23, riff: 36, tagged: 9, boxes: 19, der: 9, sections: 19 };

for (const [name, format] of Object.entries(FORMATS)) {
  Deno.test(`deleteRecords and cutBlocks leave one word of ${name}, with no table for it`, () => {
    for (const seed of [1, 5]) {
      const parts = partsOf(seed).with(7, `${noise(90)}bug${noise(70)}`);
      const run = reduceText("input", format.write(parts), holds(format, "bug"));
      assertEquals(run.text.length, SMALLEST[name]);
      assertLessOrEqual(run.calls, 200);
    }
  });

  Deno.test(`any cut in the largest leaf of ${name} is mended into a sound file`, () => {
    const property = fc.property(fc.nat(9999), fc.nat(1500), fc.nat(400), (seed, from, count) => {
      const parts = partsOf(seed).with(seed % 24, noise(2000, seed));
      const revision = Revision.original(fileSet({ input: format.write(parts) }));
      const [file] = revision.parsed;
      const start = file.text.indexOf(parts[seed % 24]) + from + 1;
      const leaf = [...everyRecord(learnRecords(file.source.bytes))]
        .findLast(({ body }) =>
          body.start <= start && body.end >= start + count && body.end - body.start >= 2000
        );
      const draft = revision.draft(mended(file, [splice(leaf, { start, end: start + count })]));
      const part = parts[seed % 24];
      const expected = parts.with(
        seed % 24,
        part.slice(0, from + 1) + part.slice(from + 1 + count),
      );
      const leaves = leavesOf(format, textOf(candidateFiles(draft)[0].bytes));
      assertEquals(leaves, leavesOf(format, format.write(expected)));
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });
}

Deno.test("damaged files give no fault, and records that lie within each other", () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 });
  const property = fc.property(
    fc.constantFrom(...Object.values(FORMATS)),
    damage,
    (format, flips) => {
      const bytes = bytesOf(format.write(partsOf(flips.length, 3)));
      for (const [at, value] of flips) bytes[at % bytes.length] = value;
      for (const { start, end, body, parent } of everyRecord(learnRecords(bytes))) {
        assert(start <= body.start && body.start <= body.end && body.end <= end);
        assert(!parent || parent.body.start <= start && end <= parent.body.end);
      }
      let calls = 0;
      reduceText("input", textOf(bytes), () => ++calls % 3 === 0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
});

Deno.test("noise, zeros and one byte repeated are learnt from within the budget", () => {
  for (const text of [noise(1 << 20), "\0".repeat(1 << 22)]) {
    assertEquals(learnRecords(bytesOf(text)).list, undefined);
  }
  const records = learnRecords(new Uint8Array(1 << 23).fill(1)).list?.records ?? [];
  assertLessOrEqual(records.length, 1_500_000);
});

Deno.test("records that hold mostly text are still binary", () => {
  const parts = Array.from({ length: 9 }, (_, at) => `line ${at} of plain words\n`.repeat(40));
  const run = reduceText("input", FORMATS.tagged.write(parts), holds(FORMATS.tagged, "7"));
  assertEquals(run.text.length, 7);
});

Deno.test("a wrong checksum stays wrong, and the others right", () => {
  const text = FORMATS.png.write(partsOf(1, 5)) + `${big(40)}tEXt${noise(40)}????`;
  const isWanted = (text) =>
    /\?{4}$/.test(text) && leavesOf(FORMATS.png, text.slice(0, -52))?.length > 0;
  assertLessOrEqual(reduceText("input", text, isWanted).text.length, 8 + 12 + 52);
});

Deno.test("a checksum of the whole file is mended, before or after what it covers", () => {
  const sum = (body) => little(crc32(bytesOf(body)));
  const body = `${noise(300)}bug${noise(300)}`;
  const before = (text) => text.startsWith(`HEAD${sum(text.slice(8))}`) && text.includes("bug");
  assertEquals(reduceText("input", `HEAD${sum(body)}${body}`, before).text, `HEAD${sum("bug")}bug`);
  const behind = (text) => text.endsWith(sum(text.slice(0, -4))) && text.includes("bug");
  assertEquals(reduceText("input", body + sum(body), behind).text, `bug${sum("bug")}`);
});

Deno.test("the checksums are those of zlib", () => {
  const bytes = bytesOf(noise(70_000));
  assertEquals(checksums.crc32(bytes), crc32(bytes));
  assertEquals(big(checksums.adler32(bytes)), textOf(deflateSync(bytes).subarray(-4)));
});

Deno.test("hollowRecords empties records that must all stay", () => {
  const isWanted = (text) => leavesOf(FORMATS.png, text)?.length === 24;
  const run = reduceText("input", FORMATS.png.write(partsOf(1)), isWanted);
  assertEquals(run.text, FORMATS.png.write(new Array(24).fill("")));
});

Deno.test("hoistRecords takes a record out of those around it", () => {
  const nest = (body) => `\x30${String.fromCharCode(body.length)}${body}`;
  const isSound = (text) =>
    text === "\x04\x03bug" || text === nest(text.slice(2)) && isSound(text.slice(2));
  const text = nest(nest(nest(nest(nest(nest("\x04\x03bug"))))));
  const run = reduceText("input", text, (text) => text[0] === "\x30" && isSound(text));
  assertEquals(run.text, nest("\x04\x03bug"));
});

Deno.test("cutAcrossRecords shortens the header before a list", () => {
  const file = (header) =>
    `RIFF${little(header.length + 22)}${header}note${little(3)}bugnote${little(3)}bug`;
  const isWanted = (text) => text === file(text.slice(8, -22));
  assertEquals(reduceText("input", file("twelve bytes"), isWanted).text, file(""));
});

Deno.test("cutBlocks cuts a table by whole rows", () => {
  const row = (at) =>
    `${little(at)}\xff\xfe${noise(5, at)}${at === 411 ? "bug" : "\0\0\0"}\x01\x02\x03`;
  const isWanted = (text) => text.length % 17 === 0 && text.indexOf("bug") % 17 === 11;
  const run = reduceText("input", numbered(600, row), isWanted);
  assertEquals(run.text, `${"\0".repeat(11)}bug\0\0\0`);
  assertLessOrEqual(run.calls, 150);
});

Deno.test("zeroBytes leaves only the bytes that matter", () => {
  const isWanted = (text) => text.length === 500 && text.slice(300, 303) === "bug";
  const run = reduceText("input", `${noise(300)}bug${noise(197)}`, isWanted);
  assertEquals(run.text, `${"\0".repeat(300)}bug${"\0".repeat(197)}`);
});

Deno.test("closeGaps lowers the offsets of what follows a cut", () => {
  const text = `\x7fABC${little(2008)}${noise(2000)}bug!${noise(500)}`;
  const isWanted = (text) =>
    text.length > 8 && text.startsWith("\x7fABC") &&
    text.startsWith("bug!", Buffer.from(text, "latin1").readUInt32LE(4));
  assertEquals(reduceText("input", text, isWanted).text, `\x7fABC${little(8)}bug!`);
});

Deno.test("closeGaps cuts the blank rows of a table, and lowers its count and the index into it", () => {
  const half = (value) => little(value).slice(0, 2);
  const file = (rows, index) =>
    `\x7fABC${little(64)}${"\0".repeat(8)}${half(16)}${half(rows.length)}${half(index)}`.padEnd(
      64,
      "\0",
    ) +
    rows.map((row) => row.padEnd(16, "\0")).join("");
  const isWanted = (text) => {
    const rows = text.slice(64).match(/[^]{16}/g) ?? [];
    const index = text.charCodeAt(20);
    return index > 0 && text === file(rows, index) && rows[index]?.startsWith("bug!");
  };
  const rows = Array.from({ length: 30 }, (_, at) => at === 21 ? "bug!" : noise(16, at));
  assertEquals(reduceText("input", file(rows, 21), isWanted).text, file(["", "bug!"], 1));
});

Deno.test("blankStreams and wordsToOne leave one pixel of an image that must decode", () => {
  const pixels = textOf(deflateSync(bytesOf(noise(300 * 200))));
  const isWanted = (text) => {
    const [header, ...data] = leavesOf(FORMATS.png, text) ?? [];
    if (header?.length !== 8) return false;
    const [width, height] = [0, 4].map((at) => Buffer.from(header, "latin1").readUInt32BE(at));
    try {
      return width * height > 0 && inflateSync(bytesOf(data.join(""))).length >= width * height;
    } catch {
      return false;
    }
  };
  const run = reduceText(
    "input",
    FORMATS.png.write([big(300) + big(200), ...pixels.match(/[^]{1,8192}/g)]),
    isWanted,
  );
  assertEquals(leavesOf(FORMATS.png, run.text)[0], big(1) + big(1));
  assertLessOrEqual(run.text.length, 8 + 20 + 24);
});

Deno.test("a file that was cut off is read as far as it goes", () => {
  const sound = FORMATS.png.write(partsOf(1).with(7, `${noise(90)}bug${noise(70)}`));
  const broken = `${big(9999)}tEXt`;
  const isWanted = (text) => {
    const [before, after] = text.split(broken);
    return after !== undefined && holds(FORMATS.png, "bug")(before);
  };
  const run = reduceText("input", sound + broken + noise(500), isWanted);
  assertLessOrEqual(run.text.length, SMALLEST.png + broken.length + 8);
});

Deno.test("zeroBytes goes on when the zeros draw warnings", () => {
  const test = (text) => ({
    verdict: text.length === 200 && text.endsWith("bug") ? "interesting" : "uninteresting",
    hints: { newWarnings: text.split("\0").length },
  });
  assertEquals(reduceText("input", `${noise(197)}bug`, test).text, `${"\0".repeat(197)}bug`);
});
