import { fromFileUrl, join } from "@std/path";

const LAUNCHER = fromFileUrl(new URL("moonc", import.meta.url));

/**
 * Calls `work` with the path of a `moonc` command whose server is already up: one that a test
 * started would end with that test's process tree. The server is private, and stops afterwards.
 */
export async function withMoonc<T>(work: (moonc: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "moonc-" });
  const moonc = join(folder, "moonc");
  await Deno.symlink(LAUNCHER, join(folder, "launcher"));
  const script = '#!/bin/sh\nMOONC_SOCKET="${0%/*}/socket" exec "${0%/*}/launcher" "$@"\n';
  await Deno.writeTextFile(moonc, script, { mode: 0o755 });
  const control = (action: string) =>
    new Deno.Command(moonc, { args: [action], stderr: "inherit" }).output();
  try {
    if (!(await control("start")).success) throw new Error("the MoonBit compiler did not start");
    return await work(moonc);
  } finally {
    await control("stop");
    await Deno.remove(folder, { recursive: true });
  }
}
