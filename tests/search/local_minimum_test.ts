import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { cutTokens } from "../../src/edit/changes.ts";
import { selectLanguage } from "../../src/search/catalog.ts";
import { Revision } from "../../src/search/revision.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { check, languageName, sourceText } from "../arbitraries.ts";
import { fileSet, hasAll, reduceText, solid, textsOf } from "../reducing.ts";
import { linesOf } from "./toy_passes.ts";

Deno.test("a line is still reduced after sixty that cannot be", () => {
  const needed = linesOf(60, (at) => `one${at} two${at} three${at}`);
  const test = hasAll(...needed.trim().split("\n"), "bug");
  assertEquals(reduceText("a.txt", `${needed}x y bug z\n`, test).text, `${needed}bug\n`);
});

function* withOneLess(text, language) {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  for (const at of lines.keys()) yield lines.toSpliced(at, 1).join("");
  const revision = Revision.original(fileSet({ a: text }), selectLanguage({ language }));
  const [file] = revision.parsed;
  for (let token = 0; token < file.tokens.count; token++) {
    const draft = revision.draft([cutTokens(file, token, token + 1)]);
    if (draft) yield textsOf(candidateFiles(draft)).a;
  }
}

Deno.test("deleting any one token or line of a result loses the failure", () => {
  const language = languageName.filter((name) => name !== "binary");
  const options = fc.record({ language, minify: fc.boolean() });
  const stretches = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 9 })), { maxLength: 8 });
  check(120, sourceText(60), options, stretches, (text, options, picks) => {
    const all = solid(text);
    const parts = picks.map(([at, length]) => all.substr(at % all.length, length));
    // The length makes the test fickle, so that a cut may work on one text and not on the next.
    const test = (candidate) =>
      hasAll(...parts)(solid(candidate)) && (candidate === text || candidate.length % 5 > 0);
    const result = reduceText("a", text, test, options).text;
    for (const smaller of withOneLess(result, options.language)) {
      const isSmaller = solid(smaller).length < solid(result).length;
      assert(!isSmaller || !test(smaller), JSON.stringify([result, smaller]));
    }
  });
});
