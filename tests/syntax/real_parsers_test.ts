// The tree against real parsers, on installed files. The `tree` benchmark does the same at length.

import { createRequire } from "node:module";
import { assertGreater, assertGreaterOrEqual } from "@std/assert";
import { clangParser } from "../../bench/parsers/clang.ts";
import { rustParser } from "../../bench/parsers/rust.ts";
import { goParser, pythonParser } from "../../bench/parsers/scripts.ts";
import { asAscii, KINDS, LEAST_SHARES, tally } from "../../bench/parsers/spans.ts";
import { typescriptParser } from "../../bench/parsers/typescript.ts";

const typescript = () => createRequire(import.meta.url)("/usr/share/nodejs/typescript");
const inProject = (path) => new URL(`../../${path}`, import.meta.url);

const CASES = [
  ["python", () => pythonParser, ["/usr/lib/python3.11/argparse.py"]],
  ["go", () => goParser, ["/usr/share/go-1.19/src/net/http/server.go"]],
  ["typescript", () => typescriptParser(typescript(), "a.ts"), [
    inProject("src/report/diff.ts"),
    inProject("src/syntax/scan/scanner.ts"),
  ]],
  ["c", () => clangParser(["-x", "c"]), [
    inProject("testdata/values/hash.c"),
    inProject("testdata/values/list.c"),
    inProject("bench/stopwatch.c"),
  ]],
  ["rust", () => rustParser, [inProject("bench/cases/held-out/rust/sheet.rs")]],
];

for (const [language, start, paths] of CASES) {
  Deno.test(`the tree has the statements, expressions and binders of a real ${language} parser`, async () => {
    const texts = paths.map((path) => asAscii(Deno.readTextFileSync(path)));
    const all = await start()(texts);
    const counts = tally(language, texts.map((text, at) => ({ text, spans: all[at] })));
    for (const kind of KINDS) {
      const [found, total] = counts[kind];
      assertGreater(total, 20, `too few ${kind}`);
      assertGreaterOrEqual(found / total, LEAST_SHARES[kind], kind);
    }
  });
}
