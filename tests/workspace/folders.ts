import { dirname, join } from "@std/path";
import { assert, assertMatch, assertThrows } from "@std/assert";
import { Refusal } from "../../src/model/refusal.ts";
import { removeTree } from "../../src/workspace/remove_tree.ts";

export const windows = Deno.build.os === "windows";
export const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** Text that starts with `#!` is made executable; a path that ends in `/` is a folder. */
export function writeTree(top: string, files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    const full = join(top, path);
    Deno.mkdirSync(path.endsWith("/") ? full : dirname(full), { recursive: true });
    if (path.endsWith("/")) continue;
    Deno.writeTextFileSync(full, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** The inverse of `writeTree`. */
export function readTree(top: string, prefix = ""): Record<string, string> {
  const entries = [...Deno.readDirSync(join(top, prefix))];
  if (prefix && entries.length === 0) return { [prefix]: "" };
  return Object.assign(
    {},
    ...entries.map(({ name, isDirectory }) =>
      isDirectory
        ? readTree(top, `${prefix}${name}/`)
        : { [prefix + name]: Deno.readTextFileSync(join(top, prefix, name)) }
    ),
  );
}

export function exists(path: string) {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}

/** A test that gets a temporary folder, with a space and an accent in its name. */
export function testInFolder(
  name: string,
  body: (folder: string) => void | Promise<void>,
  ignore = false,
) {
  // Older versions of Deno look for leaks by default, and newer ones do not.
  Deno.test({ name, ignore, sanitizeOps: false, sanitizeResources: false }, async () => {
    const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "mbr tést " }));
    try {
      await body(folder);
    } finally {
      removeTree(folder);
    }
  });
}

export function assertRefused(action: () => unknown, cause: RegExp) {
  const refusal = assertThrows(action, Refusal) as Refusal;
  assertMatch(refusal.message, cause);
  assert(refusal.hint, "a refusal shows the way out");
}

/** Runs git with none of this machine's settings, and gives what it prints. */
export function git(cwd: string, ...args: string[]): string {
  const env = { GIT_CONFIG_NOSYSTEM: "1", HOME: cwd, XDG_CONFIG_HOME: cwd };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  const run = new Deno.Command("git", { cwd, env, args: [...identity, ...args] }).outputSync();
  assert(run.code < 2, text(run.stderr));
  return text(run.stdout);
}
