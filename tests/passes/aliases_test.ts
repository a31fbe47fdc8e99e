import { assertEquals } from "@std/assert";
import { inlineAliases } from "../../src/passes/eliminate/inline_aliases.ts";
import { reduceText } from "../reducing.ts";
import { only } from "./examples.ts";

const STEPS = {
  "a scalar": ["a: &x 1\nb: *x\n", "b: 1\n"],
  "a block": [
    "base: &x\n    k: 1\n    l:\n      m: 2\nb:\n  c: *x\n",
    "b:\n  c: \n    k: 1\n    l:\n      m: 2\n",
  ],
  "a list at its key's indent": ["base: &x\n- 1\n- 2\nb: *x\n", "b: \n  - 1\n  - 2\n"],
  "a merge": [
    "base: &my-x\n  k: 1\n  l: 2\nb:\n  - <<: *my-x\n    m: 3\n",
    "b:\n  - k: 1\n    l: 2\n    m: 3\n",
  ],
  "an item": ["- &x\n  k: 1\n- <<: *x\n", "- k: 1\n"],
  "no use in a string": ["a: &x 1\nb: *x\nc: ' *x'\n", "b: 1\nc: ' *x'\n"],
};

for (const [title, texts] of Object.entries(STEPS)) {
  Deno.test(`inlineAliases writes out ${title}`, () => {
    for (const newline of ["\n", "\r\n"]) {
      const [before, after] = texts.map((text) => text.replaceAll("\n", newline));
      const run = reduceText("a.yaml", before, (text) => text === after, only([inlineAliases]));
      assertEquals(run.text, after);
    }
  });
}
