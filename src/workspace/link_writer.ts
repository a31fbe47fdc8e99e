import { shellQuote } from "../model/shell.ts";
import { dirname, isAbsolute, join } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import { systemReason } from "./file_errors.ts";
import { setTime } from "./file_times.ts";
import { isInInstalled } from "./listing/folder_kinds.ts";
import { infoOf } from "./looking.ts";
import { parentPlace, placeAndParents } from "./places.ts";
import type { Link, Snapshot } from "./snapshot.ts";
import type { TreeWriter } from "./tree_writer.ts";

const filePaths = new WeakMap<Snapshot["support"], ReadonlySet<string>>();

/** Deno makes links only with unscoped permissions. */
export function mayMakeLinks(): boolean {
  return (["read", "write"] as const).every((name) =>
    Deno.permissions.querySync({ name }).state === "granted"
  );
}

/** The first link for which a copy of its target would not do. */
export function irreplaceableLink({ links, files, support }: Snapshot): Link | undefined {
  if (links.length === 0) return undefined;
  const plain = filePaths.get(support) ?? new Set([...files, ...support].map(({ path }) => path));
  filePaths.set(support, plain);
  return links.find((link) => {
    const target = placeLinkedBy(link);
    return isAbsolute(link.target) || [...placeAndParents(link.path), "."].includes(target) ||
      isInInstalled(link.path) && !plain.has(target);
  });
}

function placeLinkedBy({ path, target }: Link): string {
  return join(parentPlace(path) || ".", target).replaceAll("\\", "/");
}

/** Call it when the files are there: where links are forbidden, their targets are copied. */
export function writeLinks(writer: TreeWriter, links: readonly Link[], snapshot: Snapshot): void {
  const forbidden = links.filter((link) => {
    const to = writer.reach(link.path);
    if (!mayMakeLinks()) return true;
    try {
      const type = infoOf(join(dirname(to), link.target))?.isDirectory ? "dir" : "file";
      Deno.symlinkSync(link.target, to, { type });
    } catch (error) {
      if (/space|quota/i.test(systemReason(error))) throw error;
      return true;
    }
  });
  const needed = irreplaceableLink({ ...snapshot, links: forbidden });
  if (needed) {
    throw new Refusal(`${needed.path} must be a symbolic link, and none can be made here`, {
      hint: "allow links, as by Developer Mode on Windows or by --allow-read --allow-write " +
        "without paths, or leave it out with --exclude",
    });
  }
  // A link may lead to another, or to a folder that holds one, so a second round finds more.
  for (const link of [...forbidden, ...forbidden]) standIn(writer, link);
}

function standIn(writer: TreeWriter, link: Link): void {
  const from = join(writer.top, placeLinkedBy(link));
  const to = writer.reach(link.path);
  if (!isInInstalled(link.path) || !((infoOf(from)?.mode ?? 0) & 0o111)) return copyAll(from, to);
  // A package's program finds the rest of the package by its own path.
  const quoted = shellQuote(link.target);
  Deno.writeTextFileSync(to, `#!/bin/sh\nexec "\${0%/*}"/${quoted} "$@"\n`, { mode: 0o755 });
}

function copyAll(from: string, to: string): void {
  const info = infoOf(from);
  if (info?.isFile) {
    Deno.copyFileSync(from, to);
    setTime(to, Number(info.mtime));
  }
  if (!info?.isDirectory) return;
  const names = Array.from(Deno.readDirSync(from), ({ name }) => name);
  Deno.mkdirSync(to, { recursive: true });
  for (const name of names) copyAll(join(from, name), join(to, name));
}
