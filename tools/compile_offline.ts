// Builds dist/mbr-offline without the runtime that Deno 2's `deno compile` downloads: Deno 1.41 can
// serve as its own. That makes a smoke test of the single binary, not a release.
import { existsSync, rmSync } from "node:fs";
import { DELIMITER, join } from "@std/path";
import { bundle } from "./bundle.ts";
import { ROOT, run } from "./run.ts";
import { tryExecutable } from "./try_executable.ts";

const DIST = join(ROOT, "dist");
const [scripts, executable] = [join(DIST, "bundle"), join(DIST, "mbr-offline")];
const oldDeno = join(DIST, "deno-1.41/bin/deno");

if (!existsSync(oldDeno)) {
  const prefix = join(DIST, "deno-1.41");
  await run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "deno=1.41.0"]);
}
rmSync(scripts, { recursive: true, force: true });
// File locks were still unstable in that version.
const flags = ["-A", "--unstable-fs", "--no-config", "--no-check"];
await run([oldDeno, "compile", ...flags, "-o", executable, await bundle(scripts)], {
  env: { DENORT_BIN: oldDeno, DENO_DIR: join(DIST, "deno-1.41/cache"), DENO_NO_UPDATE_CHECK: "1" },
});

const PATH = Deno.env.get("PATH")!.split(DELIMITER)
  .filter((folder) => !existsSync(join(folder, "deno"))).join(DELIMITER);
const result = await tryExecutable(executable, { PATH });
console.log(`${executable} reduced a gcc error, with no Deno on PATH, to:\n${result}`);
