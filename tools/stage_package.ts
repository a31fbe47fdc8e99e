// Copies what is published into a folder, where @std comes from JSR: deno task stage FOLDER
import { cpSync } from "node:fs";
import { join } from "@std/path";
import config from "../deno.json" with { type: "json" };
import jsr from "./jsr_imports.json" with { type: "json" };
import { ROOT } from "./run.ts";

export function stagePackage(folder: string): void {
  const { name, version, license, exports, publish, tasks: { compile } } = config;
  for (const path of publish.include) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  const staged = { name, version, license, exports, imports: jsr.imports, tasks: { compile } };
  Deno.writeTextFileSync(join(folder, "deno.json"), `${JSON.stringify(staged, null, 2)}\n`);
}

if (import.meta.main) {
  if (Deno.args.length === 1) stagePackage(Deno.args[0]);
  else {
    console.error("usage: deno task stage FOLDER");
    Deno.exit(2);
  }
}
