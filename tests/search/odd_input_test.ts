import { assertEquals, assertLessOrEqual } from "@std/assert";
import { hasAll, reduceText } from "../reducing.ts";

const PROGRAM = 'int a = 1;\n// note\nvoid f() {\n  g(a, "text");\n  bug(a);\n}\n';
const isBug = (text) => /\{[^]*bug\(\w\);[^]*\}/.test(text);
const BOM = "\xef\xbb\xbf";

Deno.test("CRLF, CR, a BOM, no last newline and an upper-case extension change nothing else", () => {
  const clean = reduceText("a.c", PROGRAM, isBug).text;
  assertEquals(
    reduceText("a.c", PROGRAM.replaceAll("\n", "\r\n"), isBug).text,
    clean.replaceAll("\n", "\r\n"),
  );
  assertEquals(
    reduceText("a.c", PROGRAM.replaceAll("\n", "\r"), isBug).text,
    clean.replaceAll("\n", "\r"),
  );
  assertEquals(reduceText("a.c", BOM + PROGRAM, isBug).text.replace(BOM, ""), clean);
  assertEquals(reduceText("a.c", PROGRAM.trimEnd(), isBug).text, clean);
  assertEquals(reduceText("é b.C", PROGRAM, isBug).text, clean);
});

/** What it is, before, what the test needs, after. */
const ODD = [
  ["a needed BOM", BOM + PROGRAM, [BOM, "bug"], /^\xef\xbb\xbf\s?bug\n$/],
  ["Latin-1", `${PROGRAM}s = "un caf\xe9 noir";\n`, ['"', "\xe9"], '"\xe9"\n'],
  ["UTF-8", `${PROGRAM}s = "\xe2\x82\xac caf\xc3\xa9";\n`, ['"', "\xa9"], '"\xc3\xa9"\n'],
  ["a NUL byte", `${PROGRAM}x\0y;\n${PROGRAM}`, ["\0"], "\0\n"],
  ["an unclosed string", `${PROGRAM}s = "open needle;\n${PROGRAM}`, ["needle"], /^"?needle\n$/],
  [
    "an unclosed comment",
    `${PROGRAM}/* open needle\n${PROGRAM}`,
    ["needle"],
    /^(\/\*)? ?needle\n$/,
  ],
  ["unbalanced brackets", `}) ${PROGRAM} ((needle] {${PROGRAM}`, ["needle"], "needle\n"],
  [
    "100,000 nested brackets",
    `${"(".repeat(100_000)}bug${")".repeat(100_000)}`,
    ["(bug)"],
    "(bug)\n",
  ],
  ["100,000 unclosed brackets", `${"[".repeat(100_000)}bug`, ["[bug"], "[bug\n"],
];

for (const [name, before, needed, after] of ODD) {
  Deno.test(`a file with ${name} reduces, unmangled`, () => {
    const { text, calls } = reduceText("a.c", before, hasAll(...needed));
    if (after instanceof RegExp) assertEquals(after.test(text), true, text);
    else assertEquals(text, after);
    assertLessOrEqual(calls, 90);
  });
}

Deno.test("nesting that is needed is kept to the very level", () => {
  const depth = (text) => /^\[*/.exec(text)[0].length;
  const test = (text) => depth(text) >= 300 && text.trim().length === 2 * depth(text);
  const run = reduceText("a.json", "[".repeat(5000) + "]".repeat(5000), test);
  assertEquals(run.text.trim(), "[".repeat(300) + "]".repeat(300));
  assertLessOrEqual(run.calls, 600);
});
