import { assertEquals } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { selectPasses } from "../../src/search/catalog.ts";

function textsBelow(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory
      ? textsBelow(new URL(`${name}/`, folder))
      : Deno.readTextFileSync(new URL(name, folder))
  );
}

Deno.test("every pass has a test of its own", () => {
  const tests = textsBelow(new URL(".", import.meta.url)).join("");
  const untested = ADAPTIVE_PASSES.filter(({ name }) => !tests.includes(`"${name}"`));
  assertEquals(untested.map(({ name }) => name), []);
});

const RELEASED = `drop-files chunks byte-runs drop-comments drop-unused hollow delete stub
  drop-imported drop-everywhere drop-with-uses conditionals peel hoist minimal-value minimal-type
  trim replace-uses strip-uses unwrap-type inline inline-call inline-form inline-member shortcut
  unwrap-namespace drop-parameter drop-column merge-names join merge-files rewrite shrink-strings
  shrink-numbers shrink-words rename reuse-name token-windows wide-windows byte-spans squeeze
  layout line-block line blank-line line-comment block-comment doc-comment trim-edge balanced
  token-range token string number`.split(/\s+/);

Deno.test("every released name of a pass can be chosen and skipped", () => {
  for (const name of RELEASED) {
    assertEquals(selectPasses({ onlyPasses: [name] }).has(name), true, name);
    assertEquals(selectPasses({ skipPasses: [name] }).has(name), false, name);
  }
});
