import { isAbsolute } from "@std/path";
import { isLockFile } from "../../report/markdown/install_steps.ts";
import { CODE_ROOM, FILE_LIMIT } from "../../report/markdown/test_case.ts";
import type { Companion, Reproduction } from "../../report/run_summary.ts";
import { looksBinary } from "../../report/safe_text.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import { bytesIfReadable } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";

/** A report is for other people, so it does not even quote source files with such a name. */
const HOLDS_SECRETS = /(?:secrets?|credentials?)\.\w+$/i;

/** The files that a result needs beside it, with the bytes of those that a report may show. */
export function companionsOf({ support }: Snapshot, { scripts = {} }: Reproduction): Companion[] {
  const exported = support.filter(({ isPrivate }) => !isPrivate);
  const isFew = exported.filter(({ path }) => !isLockFile(path)).length <= FILE_LIMIT;
  return [
    ...exported.map(({ path, size, source }) => {
      // In a large project, only the manifests at its top are of any use.
      const isWanted = size <= CODE_ROOM && (isFew || !path.includes("/"));
      const bytes = isWanted ? bytesIfReadable(source) : undefined;
      const isSecret = HOLDS_SECRETS.test(path) || isSecretFile(path, () => bytes);
      return { path, bytes: isSecret ? undefined : bytes };
    }),
    ...Object.entries(scripts).flatMap(([source, path]) => {
      const bytes = bytesIfReadable(source, CODE_ROOM);
      return [{ path, isOutside: true, bytes: bytes && !looksBinary(bytes) ? bytes : undefined }];
    }),
  ];
}

/** A short script in the copy or at an absolute path. It is empty if there is none. */
export function scriptText(path: string, { files, support }: Snapshot): string {
  const named = (file: { path: string }) => file.path === path.replace(/^\.\//, "");
  const source = isAbsolute(path) ? path : support.find(named)?.source;
  const bytes = source === undefined
    ? files.find(named)?.bytes
    : bytesIfReadable(source, CODE_ROOM);
  return bytes && bytes.length <= CODE_ROOM && !looksBinary(bytes)
    ? new TextDecoder().decode(bytes)
    : "";
}
