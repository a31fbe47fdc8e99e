// Passes work on trees of any shape, so the code that edits may assume nothing: no `!`, and no
// index that is taken to be in range. Deno applies a compiler option to every file that a check
// reaches, so this checks with the option on and reports only what lies in those folders.

import { fromFileUrl, join, toFileUrl } from "@std/path";

const ROOT = fromFileUrl(new URL("..", import.meta.url));
const STRICT = ["src/edit/", "src/passes/"];

async function deno(...args: string[]): Promise<{ success: boolean; printed: string }> {
  const command = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, env: { NO_COLOR: "1" } });
  const { success, stderr } = await command.output();
  return { success, printed: new TextDecoder().decode(stderr) };
}

async function uncheckedIndexes(): Promise<string[]> {
  const config = await Deno.makeTempFile({ suffix: ".json" });
  const { imports } = JSON.parse(await Deno.readTextFile(join(ROOT, "deno.json")));
  const types = [toFileUrl(join(ROOT, "tools/std.d.ts")).href];
  const compilerOptions = { noUncheckedIndexedAccess: true, types };
  await Deno.writeTextFile(config, JSON.stringify({ imports, compilerOptions, lock: false }));
  const { success, printed } = await deno("check", "--quiet", "--config", config, ...STRICT);
  await Deno.remove(config);
  const errors = printed.split(/^(?=TS\d+ \[ERROR\])/m).filter((error) => /^TS\d/.test(error));
  if (!success && !errors.length) return [printed];
  const folders = STRICT.map((folder) => toFileUrl(join(ROOT, folder)).href);
  return errors.filter((error) => {
    const place = /^ +at (file:\S+)/m.exec(error)?.[1] ?? "";
    return folders.some((folder) => place.startsWith(folder));
  });
}

const lint = await deno("lint", "--quiet", "--rules-include=no-non-null-assertion", ...STRICT);
const faults = [...lint.success ? [] : [lint.printed], ...await uncheckedIndexes()];
for (const fault of faults) console.error(fault);
Deno.exit(faults.length ? 1 : 0);
