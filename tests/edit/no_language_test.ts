import { assertEquals } from "@std/assert";
import { languageNamed, PROFILES } from "../../src/syntax/languages.ts";
import { layerOf, modules } from "../modules.ts";

const editing = [...modules].filter(([name]) => ["edit", "passes"].includes(layerOf(name)));
const found = (pattern, isFault = () => true) =>
  editing.flatMap(([name, { code }]) =>
    [...code.matchAll(pattern)].filter(isFault).map(([text]) => `${name}: ${text}`)
  );

Deno.test("no pass asks which language it is in, or how its statements end", () => {
  const asks = /profile\.statements|\bstatements\b[^;()]*\} = [\w.]*profile|profile\.name [!=]==/g;
  assertEquals(found(asks), []);
});

Deno.test("no pass compares a token with a language's own word", () => {
  const words = new Set(PROFILES.flatMap(({ name }) => {
    const { keywords, words } = languageNamed(name);
    return [...keywords, ...Object.values(words).flatMap((list) => [...list])];
  }));
  const token = /(?:\.text\([^()]*\)|\.texts\[[^\]]*\]|\b(?:head|before|after|text|word|name))/;
  const compares = new RegExp(`${token.source} [!=]== "([\\w$@%]+)"`, "g");
  assertEquals(found(compares, ([, word]) => words.has(word)), []);
});
