import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { Revision } from "../../../src/search/revision.ts";
import { cutWindows } from "../../../src/search/windows/cut_windows.ts";
import { decodeStrict } from "../../../src/source/utf8.ts";
import { check, sourceText } from "../../arbitraries.ts";
import { bytesOf, fileSet } from "../../reducing.ts";

/** The text of each part of each window. */
function cut(texts, room) {
  const cutting = cutWindows(Revision.original(fileSet(texts)), room);
  let step;
  while (!(step = cutting.next()).done);
  const all = Object.values(texts);
  return step.value.map((parts) =>
    parts.map(({ file, start, end }) => all[file].slice(start, end))
  );
}

Deno.test("windows cover any text once, within their room, and split no character", () => {
  check(40, sourceText(40), fc.constantFrom("a.c", "a.py", "a.xml", "a"), (unit, path) => {
    const text = unit.repeat(60);
    const parts = cut({ [path]: text }, 1024).flat();
    assertEquals(parts.join(""), text);
    for (const part of parts) {
      assertLessOrEqual(part.length, 1024);
      assert(decodeStrict(bytesOf(part)) !== undefined);
    }
  });
});

const ITEMS = [
  ["a.c", "int f(int a) {\n  if (a) {\n    g(a);\n  }\n  return 1;\n}\n"],
  ["a.py", "def f(a):\r\n    if a:\r\n        g(a)\r\n    return 1\r\n"],
  ["a.json", '{"a": [1, 2], "b": "x, y"},'],
];

for (const [path, item] of ITEMS) {
  Deno.test(`${path} is cut between its outermost items`, () => {
    for (const [part] of cut({ [path]: item.repeat(2000) }, 1024)) {
      assertEquals(part.replaceAll(item, ""), "");
    }
  });
}

Deno.test("small files share a window, and none has a keep region or UTF-16", () => {
  const texts = {
    "a.c": "a;\n",
    "b.txt": "\xff\xfeb\0",
    "c.c": "c;\n// mbr:keep-begin\nkept;\n// mbr:keep-end\nd;\n",
  };
  assertEquals(cut(texts, 1024), [["a;\n", "c;"], ["d;\n"]]);
});
