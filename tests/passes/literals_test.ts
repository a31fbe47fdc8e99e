import { assertEquals, assertLessOrEqual } from "@std/assert";
import { shrinkNumbers } from "../../src/passes/literals/numbers.ts";
import { shrinkStrings } from "../../src/passes/literals/strings.ts";
import { shrinkWords } from "../../src/passes/literals/words.ts";
import { reduceFiles } from "../reducing.ts";
import { searches, steps } from "./examples.ts";

const utf8 = (text) => Buffer.from(text).toString("latin1");

steps(shrinkStrings, [
  ["a.json", '["my/mod", "my/mod/x"]', '["a", "a/x"]'],
  ["a.rs", `f("one", 'x', "two");`, `f("", 'x', "");`],
  ["a.json", '[{"key": "a"}, {"key": 1}]', '[{"b": "a"}, {"b": 1}]'],
]);

searches(shrinkStrings, [
  ["a.js", '"there is a bug in here"', "bug", '"bug"', 30],
]);

steps(shrinkNumbers, [
  ["a.txt", utf8("2024年"), utf8("20年")],
  ["a.c", "int a = 0x2AUL;", "int a = 1;"],
  ["a.txt", utf8("25°C"), "25"],
]);

steps(shrinkWords, [
  ["a.txt", "x".repeat(16) + "y".repeat(16), "x".repeat(16)],
]);

searches(shrinkWords, [
  ["a.txt", `${"x".repeat(500)}bug${"y".repeat(500)}`, "bug", /^\w{3,40}$/, 40],
]);

Deno.test("a string that holds a template is cut by its tags and lines, also after a require", () => {
  const rows = Array.from({ length: 12 }, (_, at) => `{{#if a${at}}}<p>{{b}}, c</p>{{/if}}\\n`);
  const template = [...rows, "<ul>{{#each}}<li>{{d}}</li>{{/each}}</ul>\\n", ...rows].join("");
  const parses = (text) =>
    text.split("{{#").length === text.split("{{/").length &&
    !/[{}]/.test(text.replace(/\{\{[#/]?\w[\w ]*\}\}/g, ""));
  const run = reduceFiles(
    { "a.js": `require("t").compile("${template}");\n` },
    ({ "a.js": text }) =>
      /^require\("t"\)\.compile\(".*\{\{#each\}\}.*\{\{\/each\}\}.*"\)/.test(text) && parses(text),
  );
  assertEquals(run.texts["a.js"].trim(), 'require("t").compile("{{#each}}{{/each}}")');
  assertLessOrEqual(run.calls, 100);
});
