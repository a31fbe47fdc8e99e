import { assert, assertEquals } from "@std/assert";
import { hasAll, reduceText } from "../reducing.ts";

const LONG = "a_name_that_is_longer_than_most_names_are";
const wordsOf = (text) => text.match(/[A-Za-z_]\w*/g) ?? [];

/** Path and text. The test needs only a part of the long name. */
const SAMPLES = [
  ["a.c", `int ${LONG} = other+more;`],
  ["a.py", `print(f"{${LONG}}"+other)\n`],
  ["a.mbt", `let other = "\\{${LONG}}"`],
  ["a.json", `{"${LONG}": 1}`],
  ["a.txt", `${LONG},other\n`],
];

for (const [path, text] of SAMPLES) {
  for (const options of [{ effort: "max" }, { strategy: "classic" }]) {
    Deno.test(`keepNames leaves the names of ${path} whole with ${JSON.stringify(options)}`, () => {
      const run = reduceText(path, text, hasAll("longer", "the"), { ...options, keepNames: true });
      const words = wordsOf(run.text);
      assert(words.includes(LONG), run.text);
      assertEquals(words.filter((word) => !wordsOf(text).includes(word)), []);
    });
  }
}

Deno.test("keepNames cuts no name in a file that is cut in chunks", () => {
  const text = `${LONG} `.repeat(8000);
  const options = { keepNames: true, onlyPasses: ["chunks"] };
  const run = reduceText("a.txt", text, hasAll("longer"), options);
  assertEquals([...new Set(wordsOf(run.text))], [LONG]);
});

Deno.test("keepNames still shortens strings and numbers", () => {
  const test = (text) => /^f\(".*bug.*", \d+\)/.test(text);
  const run = reduceText("a.py", 'f("a debugger here", 123456)\n', test, { keepNames: true });
  assertEquals(run.text.replace(/\d/, "0"), 'f("debugger", 0)\n');
});
