import { Refusal } from "../../model/refusal.ts";
import { after } from "../run/waiting.ts";

/** A holder that has just been killed may take a moment to die. */
const PATIENCE_MILLISECONDS = 1500;

/** Locks a file until the result is closed. The system frees it when the process dies. */
export async function lock(path: string, folder: string): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { write: true, create: true });
  if (await lockInTime(file, true)) return file;
  file.close();
  throw new Refusal(`another mbr is running in ${folder}`, {
    hint: "wait for it to end, or stop it first",
  });
}

/** False if another process keeps the lock. */
export async function lockInTime(file: Deno.FsFile, exclusive: boolean): Promise<boolean> {
  let clear = () => {};
  try {
    return await Promise.race([
      file.lock(exclusive).then(() => true),
      new Promise<boolean>((resolve) => clear = after(PATIENCE_MILLISECONDS, () => resolve(false))),
    ]);
  } catch {
    return true; // A file system without locks is no reason to refuse the run.
  } finally {
    clear();
  }
}

/** Whether a path still leads to this open file. */
export function isStillAt(file: Deno.FsFile, path: string): boolean {
  try {
    return file.statSync().ino === Deno.statSync(path).ino;
  } catch {
    return false;
  }
}
