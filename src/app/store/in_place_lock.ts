import { dirname } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { Refusal } from "../../model/refusal.ts";
import { renameOver } from "../../workspace/rename_over.ts";
import { isStillAt, lockInTime } from "./lock.ts";

// The locks are on the user's files and folders themselves, so they need no permission to write
// and leave nothing behind. Windows would then keep us from reading our own files.

const held = new Map<string, Deno.FsFile>();

/** Does work that changes these files or folders, and refuses it while another run does. */
export async function changingAlone<T>(
  roots: readonly string[] = [],
  work: () => Promise<T>,
): Promise<T> {
  if (Deno.build.os === "windows") return work();
  const locked: string[] = [];
  const shared: Deno.FsFile[] = [];
  try {
    for (const root of roots) {
      const file = await take(root, true);
      if (!file) continue;
      held.set(root, file);
      locked.push(root);
    }
    // A run on a whole folder thereby meets one on a file inside it.
    for (const folder of new Set(roots.flatMap(foldersAbove))) {
      const file = await take(folder, false);
      if (file) shared.push(file);
    }
    return await work();
  } finally {
    for (const file of shared) file.close();
    for (const root of locked) {
      held.get(root)?.close();
      held.delete(root);
    }
  }
}

/** Renames a new file over `target`, which stays locked if it was. */
export function renameKeepingLock(staging: string, target: string): void {
  const before = held.get(target);
  if (before) {
    const after = Deno.openSync(staging);
    held.set(target, after);
    try {
      after.lockSync(true);
    } catch {
      // This file system has no locks.
    }
  }
  try {
    renameOver(staging, target);
  } finally {
    before?.close();
  }
}

async function take(path: string, exclusive: boolean): Promise<Deno.FsFile | undefined> {
  let file: Deno.FsFile;
  try {
    if (!isGranted({ name: "read", path })) return undefined;
    file = Deno.openSync(path);
  } catch {
    return undefined; // What is gone or hidden needs no lock.
  }
  // A holder lets go of a file when it has put the next one in its place.
  if (await lockInTime(file, exclusive) && isStillAt(file, path)) return file;
  file.close();
  throw new Refusal(`another mbr is changing ${path} in place`, {
    hint: "wait for it to end, or stop it first",
  });
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
