import { assertEquals } from "@std/assert";
import { TokenRuns } from "../../src/search/model/token_runs.ts";
import { Revision } from "../../src/search/revision.ts";
import { fileSet } from "../reducing.ts";

const revisionOf = (text) => Revision.original(fileSet({ "a.js": text }));

Deno.test("a run of tokens is new only if both the input and the revision lack it", () => {
  const runs = new TokenRuns(revisionOf("for (a of b) f();\n").parsed);
  const now = revisionOf("{\nwhile (0) f();\n}\n");
  const [file] = now.parsed;
  const without = (...words) =>
    runs.newIn(now.draft(words.map((word) => {
      const start = file.text.indexOf(word);
      return { file, start, end: start + word.length, text: "" };
    })));
  assertEquals(without("{", "}"), { pairs: [], triples: [] });
  assertEquals(without("(0)").pairs, ["while a"]);
});
