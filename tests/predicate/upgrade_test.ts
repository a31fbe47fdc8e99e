import { assertEquals } from "@std/assert";
import { accepts } from "./observations.ts";

/** Failures as mbr 0.2.0 stored them, each with outputs that it judged. Never make it anew. */
const STORED = new URL("../../testdata/failures-version-1.json", import.meta.url);

for (const { name, failure, original, same, other } of JSON.parse(Deno.readTextFileSync(STORED))) {
  Deno.test(`a stored failure is matched as it was: ${name}`, () => {
    const verdicts = [original, same, other].map((stderr) => accepts(failure, { stderr }));
    assertEquals(verdicts, [true, true, false]);
  });
}
