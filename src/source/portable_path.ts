import { Refusal } from "../model/refusal.ts";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)/i;
// deno-lint-ignore no-control-regex
const WINDOWS_FORBIDDEN = /[<>:"\\|?*\x00-\x1f]|[. ]$/;

/** Refuses a path that would not stay inside the folder that it is joined to. */
export function assertSafePath(path: string): void {
  const parts = path.split("/");
  // A backslash is an ordinary character here, but the copy may be made on Windows.
  const escapes = /^([a-z]:[\\/]|\\)/i.test(path) || path.split(/[\\/]/).includes("..");
  if (escapes || path.includes("\0") || parts.some((part) => part === "" || part === ".")) {
    throw new Refusal(`the path ${JSON.stringify(path)} would not stay inside the copy`, {
      hint: "paths in the copy are relative, and have no empty, . or .. part",
    });
  }
}

/** Says which of these paths work here but would be refused or confused on another system. */
export function portabilityNotices(paths: Iterable<string>): string[] {
  const notices = new Set<string>();
  const spellings = new Map<string, string>();
  for (const path of paths) {
    let prefix = "";
    for (const part of path.split("/")) {
      prefix += prefix ? `/${part}` : part;
      const folded = prefix.normalize().toLowerCase();
      const earlier = spellings.get(folded);
      if (earlier === prefix) continue;
      if (earlier === undefined) spellings.set(folded, prefix);
      else notices.add(`${earlier} and ${prefix} would be one name on macOS and Windows`);
      if (WINDOWS_DEVICE.test(part) || WINDOWS_FORBIDDEN.test(part)) {
        notices.add(`${prefix} is not a valid name on Windows`);
      }
    }
  }
  return [...notices];
}
