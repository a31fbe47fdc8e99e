import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { languageNamed, languageOf } from "../../src/syntax/languages.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { scan } from "../../src/syntax/scan/scanner.ts";
import { anyBytes, check, languageName, sourceText } from "../arbitraries.ts";
import { fileSet } from "../reducing.ts";

const anyText = fc.oneof(sourceText(60), anyBytes);
const parse = (text, name) => new ParsedFile(fileSet({ a: text })[0], languageNamed(name));

Deno.test("tokens concatenate back to any input", () => {
  check(2000, anyText, languageName, (text, name) => {
    let at = 0;
    scan(text, languageNamed(name), (_kind, start, end) => {
      assertEquals(start, at);
      assert(end > start);
      at = end;
    });
    assertEquals(at, text.length);
  });
});

Deno.test("children lie in order inside their parent, and every token has a node", () => {
  check(2000, anyText, languageName, (text, name) => {
    const file = parse(text, name);
    for (const node of file.nodes) {
      assert(node.first < node.last);
      let at = node.first;
      for (const child of node.children) {
        assert(child.parent === node && child.first >= at && child.last <= node.last);
        at = child.last;
      }
    }
    for (let token = 0; token < file.tokens.count; token++) {
      const { first, last } = file.nodeAt(token);
      assert(first <= token && token < last);
    }
  });
});

Deno.test("MoonBit comments nest and C comments do not", () => {
  assertEquals(parse("/* /* */ a */ b", "moonbit").tokens.texts, ["b"]);
  assertEquals(parse("/* /* */ a", "c").tokens.texts, ["a"]);
});

Deno.test("an unclosed bracket does not swallow the next MoonBit block", () => {
  const file = parse("fn a() {\n  g(\n///|\nfn b() {\n}\n", "moonbit");
  assertEquals(file.nodes[0].children.at(-1).text, "fn b() {\n}");
});

Deno.test("a stray NUL or Latin-1 leaves a file text, and control bytes make it binary", () => {
  const nameOf = (text) => languageOf(fileSet({ "a.c": text })[0]).profile.name;
  assertEquals(nameOf('char *s = "caf\xe9\0"; int after_the_string;'), "c");
  assertEquals(nameOf("\x7fELF\x02\x01\x01\0\0\0\0\0"), "binary");
});
