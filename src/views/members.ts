import { fromByteString } from "../source/byte_string.ts";
import type { FileSet } from "../source/file_set.ts";
import { assertSafePath } from "../source/portable_path.ts";
import { named } from "./names.ts";
import { type Decoding, type Encoded, type Relabel, withLabels } from "./view.ts";

export const MOST_MEMBERS = 100_000;
const LONGEST_NAME = 4096;

/**
 * How much of an archive is written again. The `least` is names and contents. Its `structure` adds
 * folders and what else a strict reader wants, and `all` adds dates, owners and comments.
 */
const DETAILS = ["least", "structure", "all"] as const;

/** An entry of an archive. Its name is a byte string, which for a folder ends in a slash. */
export interface Member {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Packing {
  readonly detail: typeof DETAILS[number];
  readonly relabel: Relabel;
}

/**
 * The members of an archive as a project's files. `pack` makes an archive of those that are left,
 * each with its new bytes.
 */
export function memberDecodings<M extends Member>(
  kind: string,
  members: readonly M[],
  pack: (members: readonly M[], packing: Packing) => Encoded,
): Decoding[] {
  if (members.length > MOST_MEMBERS) throw new Error("it passes the limit of 100,000 files");
  const files = asFiles(members);
  const byPath = new Map(files.map(({ path }, at) => [path, members[at]]));
  return DETAILS.map((detail): Decoding => ({
    description: `the members of ${kind}`,
    files: files.filter((_, at) => detail !== "least" || !members[at].name.endsWith("/")),
    ...withLabels((relabel) => (left) =>
      pack(left.map(({ path, bytes }) => ({ ...byPath.get(path)!, bytes })), { detail, relabel })
    ),
  })).filter(({ files }) => files.length > 0);
}

function asFiles(members: readonly Member[]): FileSet {
  const names = members.map(({ name }) => safePath(new TextDecoder().decode(fromByteString(name))));
  const taken = new Set(names.flatMap(foldersOf));
  return members.map(({ bytes }, at) => {
    let { path } = named(names[at], bytes);
    // An archive may hold a name twice, or as both a file and a folder.
    while (taken.has(path)) path = path.replace(/[^/]*$/, `${at}-$&`);
    taken.add(path);
    return { path, bytes };
  });
}

function safePath(name: string): string {
  if (name.length > LONGEST_NAME) throw new Error("it has a name of over 4,096 characters");
  const path = name.replace(/\/$/, "/(folder)").replace(/(?<=^|\/)\.\/|(?<=.\/)\//g, "");
  try {
    assertSafePath(path);
    return path;
  } catch {
    throw new Error(`it names a path outside itself, ${JSON.stringify(name.slice(0, 100))}`);
  }
}

/** `a/b/c` → `a`, `a/b`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}
