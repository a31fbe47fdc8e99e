import { Refusal } from "../../model/refusal.ts";
import { after } from "../run/waiting.ts";

/** A holder that has just been killed may take a moment to die. */
const PATIENCE_MILLISECONDS = 1500;

/** Locks a file until the result is closed. The system frees it when the process dies. */
export async function lock(path: string, folder: string): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { write: true, create: true });
  let clear = () => {};
  const held = await Promise.race([
    // A file system without locks is no reason to refuse the run.
    file.lock(true).then(() => true, () => true),
    new Promise((resolve) => clear = after(PATIENCE_MILLISECONDS, () => resolve(false))),
  ]);
  clear();
  if (held) return file;
  file.close();
  throw new Refusal(`another mbr is running in ${folder}`, {
    hint: "wait for it to end, or stop it first",
  });
}
