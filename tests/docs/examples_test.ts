import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { shellJoin } from "../../src/model/shell.ts";
import { e2e, MBR, ROOT } from "../e2e/harness.ts";
import { blocks, mbrLines, page } from "./pages.ts";

const deno = (subcommand: string) => ({
  program: [Deno.execPath(), subcommand, "--config", join(ROOT, "deno.json")],
});

e2e("the README's commands work as they are written", {}, async (box) => {
  await box.mbr(0, ["-R", join(ROOT, "testdata"), "."], { program: ["cp"] });
  const lines = mbrLines("README.md").filter((line) => line.includes("testdata/"));
  assert(lines.length > 0);
  for (const line of lines) {
    await box.mbr(0, [`mbr() { ${shellJoin(MBR)} "$@"; }\n${line}`], { program: ["sh", "-c"] });
  }
  const results = box.list().filter((name) => name.startsWith("mbr-out"));
  assertEquals(results.length, lines.filter((line) => !line.startsWith("mbr check")).length);
  for (const { original, final, bugs } of results.map((name) => box.report(name))) {
    assert(bugs ? bugs.length === 3 : final.bytes < original.bytes / 2);
  }
  assertMatch(box.read("mbr-out/reduced/testdata/demo/rent.py"), /"Flat 3"[^]*month \+ 1/);
}, { needs: ["gcc", "python3"] });

for (const path of ["README.md", "docs/library.md"]) {
  e2e(`the TypeScript of ${path} runs, and prints what its comments say`, {}, async (box) => {
    const examples = blocks(path, "ts");
    assert(examples.length > 0);
    for (const example of examples) {
      box.write("example.ts", example);
      const grant = example.includes("reduceCommand") ? ["-A"] : [];
      const { stdout } = await box.mbr(0, [...grant, "example.ts"], deno("run"));
      const promised = /^console\.log\(.*\); \/\/ (.*)$/m.exec(example)?.[1];
      if (promised) assertEquals(stdout.trim(), promised);
      else assert(stdout.trim());
    }
  }, { needs: ["gcc"] });
}

e2e("the examples in the library's JSDoc pass as tests", {}, async (box) => {
  const exported = Array.from(page("mod.ts").matchAll(/^export .* from "(.*)"/gm), (one) => one[1]);
  const modules = ["mod.ts", ...exported];
  const examples = modules.map(page).join("").match(/@example/g)!.length;
  const paths = modules.map((path) => join(ROOT, path));
  const { stdout } = await box.mbr(0, ["-A", "--doc", "--no-check", ...paths], deno("test"));
  assertMatch(stdout, new RegExp(`ok \\| ${examples} passed \\| 0 failed`));
});
