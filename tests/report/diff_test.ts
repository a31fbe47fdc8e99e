import { assert, assertEquals, assertLess } from "@std/assert";
import { concat } from "@std/bytes/concat";
import { join } from "@std/path";
import fc from "fast-check";
import { renderDiff } from "../../src/report/diff.ts";
import {
  byPath,
  bytesOf,
  filesOf,
  inFolder,
  installed,
  readFiles,
  run,
  textOf,
  writeFiles,
} from "./support.ts";

const diff = (original, final) => concat([...renderDiff(original, final)]);
const diffText = (before, after) => textOf(diff(filesOf({ f: before }), filesOf({ f: after })));
const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`);

/** Each is the content before and after; `undefined` after means that the file is removed. */
const CHANGES = {
  "crlf": ["a\r\nb\r\nc\r\n", "a\r\nc\r\n"],
  "crlf-first-line": ["a\r\nb\r\n", "b\r\n"],
  "mixed-ends": ["a\r\nb\nc\rd\r\n", "a\nb\r\nc\r"],
  "bom": ["\ufeffa\nb\n", "\ufeffb\n"],
  "latin1": [latin1("caf\xe9\nna\xefve\n"), latin1("\xe9\n")],
  "nul": ["a\0b\n\0\n\0\0c", "\0\nc\0"],
  "gains-newline": ["a\nb", "a\n"],
  "loses-newline": ["a\nb\n", "a\nb"],
  "no-newline-in-context": ["a\nb\nc", "b\nc"],
  "emptied": ["a\nb\n", ""],
  "filled": ["", "a\n"],
  "removed": ["a\nb", undefined],
  "folder/removed-empty": ["", undefined],
  "removed empty é": ["", undefined],
  "stays-empty": ["", ""],
  "unchanged": ["a\n", "a\n"],
  "looks-like-a-diff": ["-- a/x\n++ b/x\n@@ -1 +1 @@\n\\ No\n", "++ b/x\n\\ No\n"],
  "blank-lines": ["\n\n\n \n\t\na  \n\n\n", "\na  \n\n"],
  "two words.c": ["a\nb\n", "a\n"],
  "two removed words.c": ["a\nb\n", undefined],
  "ends in a space ": ["a\nb\n", "a\n"],
  " starts with a space": ["a\nb\n", "a\n"],
  "two  spaces": ["a\nb\n", "a\n"],
  "dé jà/vu 名.c": ["a\nb\n", "b\n"],
  'it\'s "quoted" \\.c': ["a\nb\n", "b\n"],
  "tab\tand\nnewline\x1b": ["a\nb\n", "b\n"],
  "-p0": ["a\nb\n", "b\n"],
  "dated 1970-01-01 00:00:00 +0000": ["a\nb\n", "b\n"],
};

function sides(changes) {
  const side = (index) =>
    filesOf(Object.fromEntries(
      changes.map(([path, pair]) => [path, pair[index]]).filter(([, text]) => text !== undefined),
    ));
  return [side(0), side(1)];
}

function assertApplies([program, ...args], original, final) {
  return inFolder((folder) => {
    const cwd = join(folder, "files");
    writeFiles(cwd, original);
    Deno.writeFileSync(join(folder, "reduction.diff"), diff(original, final));
    const { code, stdout, stderr } = run(program, [...args, "../reduction.diff"], { cwd });
    assertEquals(code, 0, stdout + stderr);
    assert(!/offset|fuzz/.test(stdout), stdout);
    assertEquals(readFiles(cwd), [...final].sort(byPath));
  });
}

const text = fc.array(fc.constantFrom("a\n", "b\n", "}\n", "\n", "c\r\n", "\r", "d", "\0", "-"), {
  maxLength: 60,
  size: "max",
});
const change = fc.tuple(text, fc.array(fc.tuple(fc.nat(60), fc.nat(4), fc.subarray(["x\n", "y"]))))
  .map(([pieces, edits]) => {
    const after = [...pieces];
    for (const [at, count, added] of edits) after.splice(at, count, ...added);
    return [pieces.join(""), after.join("")];
  });

for (const command of [["git", "apply"], ["patch", "-p1", "-i"]]) {
  const test = (name, fn) =>
    Deno.test({ name: `${command[0]} applies ${name}`, ignore: !installed(command[0]), fn });

  test("the diff of odd files with odd names", () =>
    assertApplies(command, ...sides(Object.entries(CHANGES))));

  test("the diff of each odd file alone", async () => {
    for (const entry of Object.entries(CHANGES).filter(([, [a, b]]) => a !== b)) {
      await assertApplies(command, ...sides([entry, ["other", ["x", "x"]]]));
    }
  });

  test("the diff of random edits", () => {
    const changes = fc.sample(change, { seed: 1, numRuns: 600 });
    return assertApplies(command, ...sides(changes.map((pair, index) => [`f${index}`, pair])));
  });

  test("the diff of files too large to align line by line", () => {
    const lines = numbered(300_000).map((line, index) => index % 3 ? line : "}\n");
    const after = lines.filter((_, index) => index % 1000 !== 7).join("");
    const repeated = ["x\n".repeat(100_000), `y\n${"x\n".repeat(50_000)}y`];
    const long = ["z".repeat(300_000), "z".repeat(200_000)];
    return assertApplies(
      command,
      ...sides(Object.entries({ lines: [lines.join(""), after], repeated, long })),
    );
  });
}

Deno.test({
  name: "git applies the diff in a subfolder of a repository",
  ignore: !installed("git"),
  fn: () =>
    inFolder((folder) => {
      const [original, final] = [filesOf({ f: "a\nb\n", g: "c\n" }), filesOf({ f: "b\n" })];
      run("git", ["init", "-q", folder]);
      writeFiles(join(folder, "sub"), original);
      Deno.writeFileSync(join(folder, "d"), diff(original, final));
      assertEquals(run("git", ["apply", "../d"], { cwd: join(folder, "sub") }).code, 0);
      assertEquals(readFiles(join(folder, "sub")), final);
    }),
});

Deno.test("distant changes get hunks of their own with three lines of context", () => {
  const lines = numbered(20);
  const after = lines.filter((_, index) => index !== 4 && index !== 15).join("");
  assertEquals(
    diffText(lines.join(""), after),
    "--- a/f\n+++ b/f\n" +
      "@@ -2,7 +2,6 @@\n line 1\n line 2\n line 3\n-line 4\n line 5\n line 6\n line 7\n" +
      "@@ -13,7 +12,6 @@\n line 12\n line 13\n line 14\n-line 15\n line 16\n line 17\n line 18\n",
  );
});

Deno.test("a result that only lost lines has no added line", () => {
  const lines = fc.array(fc.tuple(fc.constantFrom("a\n", "b\n", "}\n", "\n"), fc.boolean()));
  fc.assert(
    fc.property(lines, (lines) => {
      const join = (some) => some.map(([line]) => line).join("");
      const text = diffText(join(lines), join(lines.filter(([, kept]) => kept)));
      return !/^\+(?!\+\+ )/m.test(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a few cuts in a large file make a small diff", () => {
  const lines = numbered(400_000);
  const after = lines.filter((_, index) => index % 40_000 !== 9).join("");
  assertLess(diffText(lines.join(""), after).length, 2000);
});

Deno.test("a large diff comes in small chunks", () => {
  const original = [{ path: "f", bytes: bytesOf("\n".repeat(2_000_000)) }];
  for (const chunk of renderDiff(original, [])) assertLess(chunk.length, 200_000);
});

Deno.test("equal files have an empty diff", () => assertEquals(diffText("a\n", "a\n"), ""));
