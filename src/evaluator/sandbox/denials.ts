import { accessSync, constants } from "node:fs";
import { dirname } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import { mayBeSeen } from "../../workspace/looking.ts";

export const READ_ONLY = /read-only file ?system|\bEROFS\b|ReadOnlyFilesystem/i;
export const FORBIDDEN = /permission ?denied|not permitted|AccessDenied|\bE(?:ACCES|PERM)\b/i;

/** A quoted path may hold blanks. */
const ABSOLUTE_PATH = /['"‘`](\/[^'"’`\n]+)['"’`]|(?<![\w.~/-])(\/[^\s'"’`:,;()]+)/g;

/** The lines of a run's output that hold this complaint. */
export function complaints(
  { stdout, stderr }: Pick<Observation, "stdout" | "stderr">,
  complaint: RegExp,
): string[] {
  return [stderr, stdout].flatMap(({ bytes }) => {
    const text = new TextDecoder().decode(bytes);
    return complaint.test(text) ? text.split("\n").filter((line) => complaint.test(line)) : [];
  });
}

/** The paths in a complaint. One that leads the line, before others, names the complainer. */
export function pathsIn(line: string): string[] {
  const matches = [...line.matchAll(ABSOLUTE_PATH)];
  return matches.filter(({ index }) => index > 0 || matches.length === 1)
    .map(([, quoted, bare]) => quoted ?? bare);
}

/** Whether the user could write or make a path, were there no sandbox. */
export function userMayWrite(path: string): boolean {
  if (Deno.permissions.querySync({ name: "read", path }).state !== "granted") return true;
  try {
    accessSync(nearestExisting(path), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function nearestExisting(path: string): string {
  return mayBeSeen(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}
