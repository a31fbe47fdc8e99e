import { assertEquals, assertLessOrEqual } from "@std/assert";
import { passCatalog, selectPasses } from "../../src/search/catalog.ts";

const read = (path) => Deno.readTextFileSync(new URL(path, import.meta.url));

Deno.test("there are at most twenty passes beside the classic ones", () => {
  assertLessOrEqual(passCatalog().filter(({ strategy }) => strategy === "adaptive").length, 20);
});

Deno.test("every edit has a test of its own", () => {
  const tests = Array.from(
    Deno.readDirSync(new URL(".", import.meta.url)),
    ({ name }) => read(name),
  );
  const imports = read("../../src/passes/adaptive_passes.ts").matchAll(/import \{([^}]*)\}/g);
  const edits = [...imports].flatMap(([, names]) => names.match(/\w+/g));
  const isTested = (edit) =>
    tests.some((text) =>
      text.includes(edit) || text.includes(`"${edit.replace(/[A-Z]/g, "-$&").toLowerCase()}"`)
    );
  assertEquals(edits.filter((edit) => !isTested(edit)), []);
});

const DOCUMENTED = `probe prune-manifests rename layout line-block line blank-line line-comment
  block-comment doc-comment trim-edge balanced token-range token string number`.split(/\s+/);

Deno.test("the names of passes that the docs tell users to type can be chosen and skipped", () => {
  for (const name of DOCUMENTED) {
    assertEquals(selectPasses({ onlyPasses: [name] }).has(name), true, name);
    assertEquals(selectPasses({ skipPasses: [name] }).has(name), false, name);
  }
});
