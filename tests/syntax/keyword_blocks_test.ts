import { assertEquals, assertLessOrEqual } from "@std/assert";
import { Language } from "../../src/syntax/language.ts";
import { languageNamed } from "../../src/syntax/languages.ts";
import { reduceText, solid } from "../reducing.ts";
import { parse, unmarked, withStatementsMarked } from "./outlines.ts";

const withArms = new Language({
  name: "arms",
  extensions: "",
  statements: "indentation",
  arms: "|",
  clauses: "match with",
  arrows: "->",
});

const READINGS = {
  "blocks need no indentation": [
    "lua",
    "‹if a then\n‹b()›\nelseif c then\n‹d()›\nelse\n‹e()›\nend›\n‹f()›",
  ],
  "a block may stand in an expression": ["lua", "‹g(function(a) ‹return a› end, 1)›"],
  "the word that ends a header opens nothing": ["lua", "‹while a do ‹do ‹b()› end› end›"],
  "a closer may take a condition": ["lua", "‹repeat ‹a()› until b < 0›\n‹c()›"],
  "a modifier opens nothing": ["ruby", "‹def f\n‹a if b›\n‹c = if d then ‹1› else ‹2› end›\nend›"],
  "a member is no keyword": ["ruby", "‹a.each do |b|\n‹b.class›\n‹b.end›\nend›"],
  "an argument is no closer": ["shell", "‹for a in 1 2; do ‹echo done;› done < b›"],
  "a header may go on over lines": ["shell", "‹if a\nthen ‹b›\nfi›"],
  "a closer is not taken by an opener that lost its own": [
    "lua",
    "‹function f()\n  ‹if a then\n    ‹b()››\nend›\n‹c()›",
  ],
  "a semicolon in a block does not end the statement": [
    "sql",
    "‹BEGIN;› ‹CREATE TRIGGER t BEGIN ‹SELECT CASE WHEN a THEN ‹1› END;› ‹SELECT 2;› END;›",
  ],
  "arms belong to the line above": [withArms, "‹match a with\n‹| A -> ‹1››\n‹| B ->\n  ‹2›››\n‹b›"],
};

for (const [title, [language, marked]] of Object.entries(READINGS)) {
  Deno.test(title, () => {
    for (const expected of [marked, marked.replaceAll("\n", "\r\n")]) {
      const file = parse(unmarked(expected), language.profile ? language : languageNamed(language));
      assertEquals(withStatementsMarked(file), expected);
    }
  });
}

Deno.test("a body is hoisted out of keyword blocks on one line", () => {
  const count = (text, word) => text.match(word)?.length ?? 0;
  const isBalanced = (text) => count(text, /\b(if|do|function)\b/g) === count(text, /\bend\b/g);
  const run = reduceText(
    "a.lua",
    "function f(a) if a then for i = 1, 2 do bug() end else g() end end\n",
    (text) => text.includes("bug()") && isBalanced(text),
  );
  assertEquals(solid(run.text), "bug()");
  assertLessOrEqual(run.calls, 25);
});

Deno.test("openers that never close, and closers that never opened, are read in linear time", () => {
  const text = "if a then function f() ".repeat(20_000) + "until ".repeat(20_000);
  assertEquals(parse(text, languageNamed("lua")).blocks.size, 0);
});
