import { dirname } from "@std/path";
import type { Label, Script, Variable } from "./script.ts";
import { AT_FDCWD, OPEN } from "./system_calls.ts";

export const BIND = 0x1000;
const CLONE_TREE = 1;
const RECURSIVE = 0x8000;
const FROM_DESCRIPTOR = 4;
const READ_ONLY = 1;
const PRIVATE = 1 << 18;

type Skip = { readonly onError?: Label | "next" };

/** A mount that is not yet attached. It keeps what `path` showed, and whether it was writable. */
export function cloneMount(script: Script, path: string, skip?: Skip): Variable {
  return script.call(
    "open_tree",
    [AT_FDCWD, path, CLONE_TREE | RECURSIVE | OPEN.closeOnExec],
    skip,
  );
}

export function attachMount(script: Script, mount: Variable, path: string, skip?: Skip): void {
  script.call("move_mount", [mount, "", AT_FDCWD, path, FROM_DESCRIPTOR], skip);
}

/** Without this, a mount made for a test would also appear outside. */
export function isolateMounts(script: Script): void {
  script.call("mount_setattr", [AT_FDCWD, "/", RECURSIVE, script.words([0, 0, PRIVATE, 0]), 32]);
}

export function makeReadOnly(script: Script, path: string, skip?: Skip): void {
  const change = script.words([READ_ONLY, 0, 0, 0]);
  script.call("mount_setattr", [AT_FDCWD, path, RECURSIVE, change, 32], skip);
}

/** Makes what is missing of a path below `top`, so that something can be mounted there. */
export function makeMountPoint(script: Script, top: string, path: string, isFile: boolean): void {
  if (path === top) return;
  makeMountPoint(script, top, dirname(path), false);
  if (isFile) script.attempt("mknodat", [AT_FDCWD, path, 0o100600]);
  else script.attempt("mkdirat", [AT_FDCWD, path, 0o755]);
}

export interface Overlay {
  readonly at: string;
  /** What shows through, uppermost first. */
  readonly lower: readonly string[];
  /** It holds `upper`, which takes the writes, and `work`, which the kernel needs. */
  readonly folder: string;
}

/**
 * The current folder must be writable: the options name links that are made there, since a path may
 * hold a comma or a colon.
 */
export function mountOverlay(script: Script, { at, lower, folder }: Overlay, skip?: Skip): void {
  const linkTo = (path: string) => {
    const name = script.bytes.length.toString(36);
    script.call("symlinkat", [path, AT_FDCWD, name], skip);
    return name;
  };
  const [lowers, own] = [lower.map(linkTo).join(":"), linkTo(folder)];
  // Without `volatile`, the end of each test would wait for the disk.
  const options = `lowerdir=${lowers},upperdir=${own}/upper,workdir=${own}/work,userxattr,volatile`;
  script.call("mount", ["overlay", at, "overlay", 0, options], skip);
}
