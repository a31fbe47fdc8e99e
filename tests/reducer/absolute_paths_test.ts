import { assertEquals } from "@std/assert";
import { reduceText } from "../reducing.ts";

for (const path of ["a.sh", "Makefile"]) {
  Deno.test(`no cut of ${path} turns a relative path into an absolute one`, () => {
    const absolute = [];
    reduceText(path, 'all:\n\tcc -o ./out/a "src/a.c"\n\trm -r build/* >log/a\n', (text) => {
      if (/(^|[\s">])\//.test(text)) absolute.push(text);
      return text.split("/").length > 4;
    }, { effort: "max" });
    assertEquals(absolute, []);
  });
}
