import { assertEquals } from "@std/assert";
import { reduceText, solid } from "../reducing.ts";

/** File, before, after: the deletion alone would be an error in that language. */
const REPAIRS = [
  ["a.mbt", "fn f() {\n  let mut a = 1\n  a = 2\n  bug(a)\n}", "fn f() { let a = 1 bug(a) }"],
  ["a.go", "func f() {\n\ta := 1\n\tg(a)\n\tbug()\n}", "func f() { bug() }"],
];

for (const [path, before, after] of REPAIRS) {
  Deno.test(`a deletion in ${path} brings the second edit that it needs`, () => {
    const isWanted = (text) => solid(text) === solid(after);
    assertEquals(
      solid(reduceText(path, before, isWanted, { onlyPasses: ["delete"] }).text),
      solid(after),
    );
  });
}
