import { createHash } from "node:crypto";
import { dirname, join } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { Refusal } from "../../model/refusal.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { renameOver } from "../../workspace/rename_over.ts";
import { Scratch } from "../../workspace/scratch.ts";
import { isStillAt, lockInTime } from "./lock.ts";

// The locks are on the user's files and folders themselves, so they need no permission to write
// and leave nothing behind.

const held = new Map<string, Deno.FsFile>();

/** Does work that changes these files or folders, and refuses it while another run does. */
export async function changingAlone<T>(
  roots: readonly string[] = [],
  work: () => Promise<T>,
): Promise<T> {
  if (Deno.build.os === "windows") return changingByProxy(roots, work);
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

/** A lock on Windows would keep us from reading the file itself, so a temporary one stands for it. */
async function changingByProxy<T>(
  [root, ...others]: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  if (root === undefined) return work();
  const scratch = new Scratch();
  scratch.close();
  const name = createHash("sha256").update(root.toLowerCase()).digest("hex").slice(0, 32);
  const proxy = join(dirname(scratch.path), `mbr-${name}.lock`);
  const file = Deno.openSync(proxy, { create: true, write: true });
  if (!await lockInTime(file, true)) {
    file.close();
    throw busy(root);
  }
  try {
    return await changingByProxy(others, work);
  } finally {
    file.close();
    removeTree(proxy);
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
  throw busy(path);
}

function busy(path: string): Refusal {
  return new Refusal(`another mbr is changing ${path} in place`, {
    hint: "wait for it to end, or stop it first",
  });
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
