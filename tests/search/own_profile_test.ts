import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import fc from "fast-check";
import { reduce, Refusal } from "../../mod.ts";
import { asJson, ownProfile } from "../../src/search/own_profile/own_profile.ts";
import { encode } from "../../src/source/utf8.ts";
import { languagesOf, PROFILES } from "../../src/syntax/languages.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { blocks } from "../docs/pages.ts";

const spelt = (profile) =>
  JSON.parse(JSON.stringify(profile, (_, value) => value instanceof RegExp ? `${value}` : value));

function tokensOf(text, json) {
  const file = { path: "a", bytes: encode(text) };
  return new ParsedFile(file, languagesOf([file], ownProfile(json))[0]).tokens.texts;
}

Deno.test("each built-in profile is the same after it is printed and loaded", () => {
  for (const profile of PROFILES) assertEquals(spelt(ownProfile(asJson(profile))), spelt(profile));
});

Deno.test("a wrong field is refused by its name", () => {
  for (
    const [fields, message] of [
      [{ lineComment: "#" }, 'there is no field "lineComment"'],
      [{ quotes: [{ open: "" }] }, '"quotes[0].open" must be a string that is not empty'],
      [{ quotes: [{ close: "'" }] }, '"quotes[0].open" is missing'],
      [{ statements: "commas" }, '"statements" must be one of semicolon'],
      [{ statements: null }, '"statements" is missing'],
      [{ definers: { func: "fn" } }, 'no field "definers.func"'],
      [{ words: { returns: 1 } }, '"words.returns" must be words'],
      [{ blockComment: "/* */" }, '"blockComment" must be [open, close]'],
      [{ blocks: ["begin end"] }, '"blocks[0]" must be a template'],
      [{ rewrites: [["(", ""]] }, '"rewrites[0][0]" is not a valid regex'],
      [{ extends: "cobol" }, '"extends" must be a name'],
      [{ constructor: 1 }, 'no field "constructor"'],
    ]
  ) assertThrows(() => ownProfile({ extends: "c", ...fields }), Refusal, message);
  assertThrows(() => ownProfile([]), Refusal, "must be an object");
});

Deno.test("a profile is for the files that it names, or else for all", () => {
  const files = ["a.TINY", "b.py"].map((path) => ({ path, bytes: encode("a") }));
  const names = (extensions) =>
    languagesOf(files, ownProfile({ extends: "c", name: "tiny", extensions }))
      .map(({ profile }) => profile.name);
  assertEquals(names(["*.Tiny"]), ["tiny", "python"]);
  assertEquals(names("other"), ["tiny", "tiny"]);
});

Deno.test("the example of the docs reads what it says", () => {
  const profile = JSON.parse(blocks("docs/profiles.md", "json")[0]);
  assertEquals(tokensOf("say 'it''s' -- so\n;", profile), ["say", "'it''s'", ";"]);
});

Deno.test("a profile's marks need not be ASCII", () => {
  assertEquals(tokensOf("a ⍝ b c\nd", { statements: "lines", lineComments: "⍝" }).at(-1), "d");
  assertEquals(
    tokensOf("a «b c» d", { statements: "lines", quotes: [{ open: "«", close: "»" }] }).length,
    3,
  );
});

Deno.test("a regex that would backtrack for ever is stopped", () => {
  const literals = [{ starts: "a", pattern: "(a+)+b", kind: "word" }];
  const error = assertThrows(() => tokensOf("a".repeat(60), { extends: "c", literals }), Refusal);
  assertStringIncludes(error.details[0], "(a+)+b");
});

Deno.test("any mix of the built-in profiles' fields reduces", async () => {
  const all = PROFILES.flatMap((profile) => Object.entries(asJson(profile)));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...all), { minLength: 12 }), async (entries) => {
      const { result } = await reduce(
        "def f(a) { if a then 'x' end; }\n  g(1, bug) # c\n",
        (text) => text.includes("bug"),
        { language: { statements: "newline", ...Object.fromEntries(entries) } },
      );
      assert(result.includes("bug") && !result.includes("def"), result);
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("a profile that 0.2.0 printed loads under today's field names", () => {
  const { runtime } = asJson(ownProfile({ extends: "rust" }));
  const old = { ...runtime, spoilers: "drop", binders: "let for", arrows: "=>" };
  const profile = ownProfile({ extends: "rust", isSketch: true, runsCommands: true, runtime: old });
  assertEquals([profile.isApproximate, profile.runtime.invalidators], [true, "drop"]);
});
