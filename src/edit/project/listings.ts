import { folderOf, isAkin, lastPart, stemOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { dropFile } from "../changes.ts";
import type { Change } from "../pass.ts";
import type { Place } from "../places.ts";

const PATH = /[ \t]*[\w./${}@+-]+/g;

/** Where files of other languages, such as build scripts, name this file or its object file. */
export function listings(files: readonly ParsedFile[], listed: ParsedFile): Place[] {
  const isHeader = /\.h\w*$/i.test(listed.path);
  const names = [lastPart(listed.path), ...isHeader ? [] : [`${stemOf(listed)}.o`]];
  return files.filter((file) => !file.isBinary && !isAkin(file, listed))
    .filter(({ text }) => names.some((name) => text.includes(name)))
    .flatMap((file) =>
      [...file.text.matchAll(PATH)].filter(([path]) => names.includes(lastPart(path.trim())))
        .map(({ index, 0: path }) => ({ file, start: index, end: index + path.length }))
    );
}

/** Removes a file, or empties it if a build script lists it or it marks a package around `host`. */
export function leave(files: readonly ParsedFile[], file: ParsedFile, host: ParsedFile): Change {
  const marksPackage = file.language.words.packageFiles.has(stemOf(file)) &&
    host.path.startsWith(`${folderOf(file)}/`);
  return { ...dropFile(file), text: marksPackage || listings(files, file).length ? "" : null };
}
