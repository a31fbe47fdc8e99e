import { assertEquals } from "@std/assert";
import { languageNamed } from "../../src/syntax/languages.ts";
import { termsOf } from "../../src/syntax/terms/terms.ts";
import { parse } from "./outlines.ts";

const termsIn = (text) =>
  termsOf(parse(text, languageNamed("javascript"))).all.map(({ text }) => text);

Deno.test("the keys of an object after a keyword are no terms", () => {
  assertEquals(termsIn("function* f(a, b) { yield { a: b }; }"), ["b"]);
  assertEquals(termsIn("let a, b; export default { a: b };"), ["b"]);
});

Deno.test("a file may end before a member's name", () => {
  assertEquals(termsIn("let a; a."), ["a"]);
  assertEquals(termsIn("let a; a.#"), ["a"]);
});
