// Looks at the user's files that mbr can do without: they never fail, and never ask for a permission.
import { basename, dirname, join } from "@std/path";

function look<T>(path: string, read: () => T): T | undefined {
  try {
    const mayRead = Deno.permissions.querySync({ name: "read", path }).state === "granted";
    return mayRead ? read() : undefined;
  } catch {
    return undefined;
  }
}

export function mayBeSeen(path: string): boolean {
  return Boolean(look(path, () => Deno.lstatSync(path)));
}

export function modeOf(path: string): number | null {
  return infoOf(path)?.mode ?? null;
}

/** Of what a link leads to. */
export function infoOf(path: string): Deno.FileInfo | undefined {
  return look(path, () => Deno.statSync(path));
}

export function namesIn(folder: string): Deno.DirEntry[] {
  return look(folder, () => [...Deno.readDirSync(folder)]) ?? [];
}

/** An absolute path with its links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  const parent = dirname(path);
  return look(path, () => Deno.realPathSync(path)) ??
    (parent === path ? path : join(realPathOf(parent), basename(path)));
}

export function bytesIfReadable(path: string, mostBytes = Infinity): Uint8Array | undefined {
  return look(path, () => {
    const { isFile, size } = Deno.statSync(path);
    // A pipe would never end.
    return isFile && size <= mostBytes ? Deno.readFileSync(path) : undefined;
  });
}

/** Empty if it is not readable. */
export function textOf(path: string): string {
  return new TextDecoder().decode(bytesIfReadable(path));
}

/** The first bytes of a file, as many as it has of `count`. */
export function headOf(path: string, count: number): Uint8Array | undefined {
  return look(path, () => {
    const [file, head] = [Deno.openSync(path), new Uint8Array(count)];
    try {
      return head.subarray(0, file.readSync(head) ?? 0);
    } finally {
      file.close();
    }
  });
}

/** A variable of mbr's own environment. */
export function variable(name: string): string | undefined {
  const { state } = Deno.permissions.querySync({ name: "env", variable: name });
  return state === "granted" ? Deno.env.get(name) : undefined;
}
