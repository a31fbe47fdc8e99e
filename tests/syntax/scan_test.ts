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

Deno.test("MoonBit comments nest and C comments do not", () => {
  assertEquals(parse("/* /* */ a */ b", "moonbit").tokens.texts, ["b"]);
  assertEquals(parse("/* /* */ a", "c").tokens.texts, ["a"]);
});

Deno.test("a stray NUL or Latin-1 leaves a file text, and control bytes make it binary", () => {
  const nameOf = (text) => languageOf(fileSet({ "a.c": text })[0]).profile.name;
  assertEquals(nameOf('char *s = "caf\xe9\0"; int after_the_string;'), "c");
  assertEquals(nameOf("\x7fELF\x02\x01\x01\0\0\0\0\0"), "binary");
});
