import { isGranted } from "../../evaluator/host.ts";
import { looksBinary } from "../../report/safe_text.ts";
import { toByteString } from "../../source/byte_string.ts";
import { treeOf } from "../../source/change_list.ts";
import { isInInstalled } from "../../workspace/listing/folder_kinds.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import { bytesIfReadable } from "../../workspace/looking.ts";
import type { Snapshot, SupportFile } from "../../workspace/snapshot.ts";

/** How much of each kind is read. A project may have gigabytes of data and build products. */
const MOST = { files: 2000, bytes: 8 * 2 ** 20, fileBytes: 2 ** 20 };

export interface PrivateFile {
  readonly text: string;
  /** It is of a kind that holds keys or passwords, and not merely ignored. */
  readonly isSecret: boolean;
}

/** Where the text that a command sees comes from. */
export interface Sources {
  /** The text of the files that a result or its diff shows anyway. */
  readonly exported: string;
  readonly privateFiles: readonly PrivateFile[];
  /** mbr's own variables, as far as it may read them, and those of `--env`. */
  readonly variables: Readonly<Record<string, string>>;
}

const known = new WeakMap<Snapshot, Sources>();

export function sourcesOf(snapshot: Snapshot): Sources {
  if (!known.has(snapshot)) known.set(snapshot, readSources(snapshot));
  return known.get(snapshot)!;
}

function readSources(snapshot: Snapshot): Sources {
  const { support, files, env } = snapshot;
  const decoder = new TextDecoder();
  // A probe of C spells a text byte by byte, and a file may be in Latin-1.
  const spellings = (
    bytes: Uint8Array,
  ) => [...new Set([decoder.decode(bytes), toByteString(bytes)])];
  const read = (some: readonly SupportFile[]) =>
    // The outermost first, since that is where settings are kept.
    within(some.toSorted((a, b) => depthOf(a) - depthOf(b)).filter(isSmall), ({ size }) => size)
      .flatMap(({ path, source }) => {
        const bytes = bytesIfReadable(source);
        return bytes && !looksBinary(bytes) ? [{ path, bytes }] : [];
      });
  const exported = [
    ...within(treeOf(snapshot, files), ({ bytes }) => bytes.length),
    ...read(support.filter(({ isPrivate }) => !isPrivate)),
  ];
  const hidden = read(support.filter(({ isPrivate, path }) => isPrivate && !isDependency(path)));
  return {
    exported: exported
      .flatMap(({ path, bytes }) => [path, ...spellings(bytes.subarray(0, MOST.bytes))])
      .join("\n"),
    privateFiles: hidden.map(({ path, bytes }) => (
      { text: decoder.decode(bytes), isSecret: isSecretFile(path, () => bytes) }
    )),
    variables: { ...isGranted({ name: "env" }) ? Deno.env.toObject() : {}, ...env },
  };
}

/** Whether `--env` sets a variable or an exported file names it. */
export function isUsedVariable(name: string, snapshot: Snapshot): boolean {
  return name in snapshot.env || sourcesOf(snapshot).exported.includes(name);
}

/** Whether a path is in a package that anyone can install. */
export function isDependency(path: string): boolean {
  return isInInstalled(path) || path.includes("/site-packages/");
}

function isSmall({ size }: SupportFile): boolean {
  return size <= MOST.fileBytes;
}

function depthOf({ path }: SupportFile): number {
  return path.split("/").length;
}

function within<T>(files: readonly T[], sizeOf: (file: T) => number): T[] {
  let room = MOST.bytes;
  return files.slice(0, MOST.files).filter((file) => (room -= sizeOf(file)) + sizeOf(file) > 0);
}
