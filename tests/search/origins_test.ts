import { assert, assertEquals } from "@std/assert";
import { single } from "../../src/edit/pass.ts";
import { hasAll, reduceFiles, solid } from "../reducing.ts";

/** Each line of the result, without its blanks, and where it comes from. */
function traced(files, test, options) {
  const { texts, session } = reduceFiles(
    files,
    (texts) => test(solid(Object.values(texts).join("\n"))),
    options,
  );
  const kept = session.survivors().map(({ file, start, end }) =>
    Object.values(files)[file].slice(start, end)
  );
  const lines = session.origins().map(({ file, line, originalFile, originalLine }) =>
    `${solid(texts[file].split("\n")[line - 1])} ${originalFile}:${originalLine}`
  );
  return { lines, kept: solid(kept.join("")) };
}

Deno.test("lines keep their origins through deletion, renaming and layout", () => {
  const text =
    "int a;\r\n\r\nvoid outer(int x) {\r\n  if (x) { first(); other();\r\n    last(x); }\r\n}\r\n";
  const { lines } = traced(
    { "a.c": text },
    (text) =>
      /^void\w+\(\)\{first\(\);last\(\);\}$/.test(text) ||
      /void.*\{.*first\(\);.*last\(.*\);.*\}/.test(text),
  );
  assertEquals(lines.slice(1, 3), ["first(); a.c:4", "last(); a.c:5"]);
  assert(lines[0].endsWith(" a.c:3"));
});

Deno.test("the body of an inlined function maps to where it was written, and is marked there", () => {
  const text =
    "def helper(items):\n    prepare(items)\n    explode(items)\n\nstart()\nhelper(data)\nfinish()\n";
  const { lines, kept } = traced(
    { "a.py": text },
    (now) => now === "start()prepare(data)explode(data)finish()",
    { onlyPasses: ["eliminate"] },
  );
  assertEquals(lines, [
    "start() a.py:5",
    "prepare(data) a.py:2",
    "explode(data) a.py:3",
    "finish() a.py:7",
  ]);
  assert(hasAll("prepare(", "explode(")(kept), kept);
});

Deno.test("a binding that a pass makes up maps to the user's assignment, and no chance match is marked", () => {
  const text = "def f():\n    table = load()\n    use(table)\nprint({1: 2})\nf()\n";
  const unfold = {
    name: "unfold",
    *propose({ files: [file] }) {
      const change = { file, start: 0, end: file.size, text: "table={0:0}\nuse(table)\n" };
      yield single("", [change], 1, () => [change]);
    },
  };
  const long = { "a.py": `${text}${"# more\n".repeat(40)}` };
  const { lines, kept } = traced(long, () => true, { givens: { passes: [unfold] }, minify: true });
  assertEquals([lines, kept], [["table={0:0} a.py:2", "use(table) a.py:3"], "table=use(table)"]);
});

Deno.test("lines of a merged file map to that file, also after it is renamed in", () => {
  const files = {
    "lib.h": "// a header\nint counter;\nint bump() {\n  return counter++;\n}\n",
    "main.c": '#include "lib.h"\nint main() {\n  return bump();\n}\n',
  };
  const { lines } = traced(
    files,
    (text) =>
      /^int(\w+);int(\w+)\(\)\{return\1\+\+;\}intmain\(\)\{return\2\(\);\}$/.test(
        text.replace(/\/\/aheader|#include"lib.h"/g, ""),
      ),
  );
  assertEquals(
    lines.map((line) => line.split(" ")[1]).join(" "),
    "lib.h:2 lib.h:3 lib.h:4 lib.h:5 main.c:2 main.c:3 main.c:4",
  );
});
