import { existsSync } from "node:fs";
import { join } from "@std/path";
import type { FileSet } from "../../src/source/file_set.ts";
import { embeddedFiles } from "../../tools/moonc/embedded_files.mjs";
import { run } from "../../tools/run.ts";
import { CACHE } from "../cases.ts";
import { writeFiles } from "../files.ts";

const PACKAGES = join(CACHE, "packages");

/** Builds a folder of the cache once. It appears whole or not at all, so runs may race. */
export async function cachedFolder(
  name: string,
  fill: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(PACKAGES, name.replace(/[^\w.-]/g, "_"));
  if (existsSync(folder)) return folder;
  await Deno.mkdir(PACKAGES, { recursive: true });
  const partial = await Deno.makeTempDir({ dir: PACKAGES, prefix: "partial-" });
  try {
    await fill(partial);
    if (!existsSync(folder)) await Deno.rename(partial, folder);
  } finally {
    if (existsSync(partial)) await Deno.remove(partial, { recursive: true });
  }
  return folder;
}

/** The files of a package, unpacked and not installed: `npm:NAME@VERSION` or `apt:NAME=VERSION`. */
export function unpacked(pinned: string): Promise<string> {
  if (pinned.startsWith("core:")) return moonbitCore(pinned);
  const name = pinned.slice("npm:".length);
  const [download, extract] = pinned.startsWith("npm:")
    ? [["npm", "pack", name], (archive: string) => ["tar", "-xzf", archive]]
    : [["apt-get", "download", name], (archive: string) => ["dpkg-deb", "-x", archive, "."]];
  return cachedFolder(pinned, async (cwd) => {
    await run(download, { cwd });
    const [archive] = Array.from(Deno.readDirSync(cwd), ({ name }) => join(cwd, name));
    await run(extract(archive), { cwd });
    await Deno.remove(archive);
  });
}

/** MoonBit's makers publish its core library only inside the bundle of their editor. */
export const MOONBIT_CORE = "core:@moonbit/moonpad-monaco@0.1.202602255";

function moonbitCore(pinned: string): Promise<string> {
  return cachedFolder(pinned, async (folder) => {
    const editor = await unpacked(pinned.replace("core:", "npm:"));
    const bundle = await Deno.readTextFile(join(editor, "package/dist/moonpad-monaco.js"));
    const files = Array.from(embeddedFiles(bundle), ([path, bytes]) => ({ path, bytes }));
    writeFiles(folder, files.filter(({ path }) => path.endsWith(".mbt")) as FileSet);
  });
}
