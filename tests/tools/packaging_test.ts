import { assert, assertEquals, assertFalse } from "@std/assert";
import { dirname, join, toFileUrl } from "@std/path";
import { readFiles } from "../../bench/files.ts";
import { withScratch } from "../../bench/supervise.ts";
import config from "../../deno.json" with { type: "json" };
import { ROOT, run } from "../../tools/run.ts";
import { stagePackage } from "../../tools/stage_package.ts";
import { tryExecutable } from "../../tools/try_executable.ts";
import { isInstalled } from "../e2e/harness.ts";

const IMPORT = /^(?:import|export) [^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm;
const hasGcc = isInstalled("gcc");
const readConfig = (folder) => JSON.parse(Deno.readTextFileSync(join(folder, "deno.json")));

async function installAndReduce(folder, root) {
  const install = ["install", "-g", "-A", "-c", "deno.json", "-n", "mbr", "--root", root, "mod.ts"];
  await run([Deno.execPath(), ...install], { cwd: folder });
  const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
  const result = await tryExecutable(join(root, "bin/mbr"), { PATH });
  assertFalse(result.includes("area"), result);
}

Deno.test("the published import map names only jsr:@std packages, and covers every import", () =>
  withScratch((folder) => {
    stagePackage(folder);
    const { imports } = readConfig(folder);
    for (const [name, target] of Object.entries(imports)) {
      assertEquals(target.replace(/@\^[\d.]+/, ""), `jsr:${name}`);
      assert(name.startsWith("@std/"), name);
    }

    const published = readFiles(folder, ".").map(({ path }) => join(folder, path));
    for (const path of published.filter((path) => path.endsWith(".ts"))) {
      for (const [, fixed, lazy] of Deno.readTextFileSync(path).matchAll(IMPORT)) {
        const specifier = fixed ?? lazy;
        const isThere = specifier.startsWith(".")
          ? published.includes(join(dirname(path), specifier))
          : specifier.startsWith("node:") || specifier in imports;
        assert(isThere, `${path}: ${specifier}`);
      }
    }
  }));

Deno.test(
  "installed from the published files alone, mbr reduces",
  { ignore: !hasGcc },
  () =>
    withScratch(async (scratch) => {
      const folder = join(scratch, "package");
      stagePackage(folder);
      // The tests must pass where JSR cannot be reached, so @std still comes from npm.
      const staged = readConfig(folder);
      for (const name in staged.imports) staged.imports[name] = config.imports[name];
      Deno.writeTextFileSync(join(folder, "deno.json"), JSON.stringify(staged));
      await installAndReduce(folder, join(scratch, "home"));
    }),
);

Deno.test({
  name: "installed from a clone, mbr reduces",
  ignore: !hasGcc || !await run(["git", "rev-parse", "HEAD"]).catch(() => false),
  fn: () =>
    withScratch(async (scratch) => {
      await run(["git", "clone", "--depth=1", toFileUrl(ROOT).href, join(scratch, "mbr")]);
      await installAndReduce(join(scratch, "mbr"), join(scratch, "home"));
    }),
});
