import { cutItems, dropFile, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { Mentions } from "../../edit/mentions.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { sizeOf, textOf } from "../../edit/places.ts";
import { textAfter } from "../../edit/substitution.ts";
import { cutQualifier } from "../../edit/uses.ts";
import { folderOf, isSource, lastPart, stemOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";

const FEW_FILES = 40;
/** Merging saves a file, though hardly any text. */
const MERGE_GAIN = 8;

/** Writes a header into the files that include it, or one file into another of its language. */
export const mergeFiles: Edit = {
  *propose(document) {
    const { files } = document;
    const share = files.length > 1 && priority(document, files.length, FEW_FILES);
    if (!share) return;
    const mentions = new Mentions(files);
    const hosts = hostsOf(files);
    for (const file of files.filter((file) => file.tokens.count)) {
      const imports = mentions.ofFile(file).filter((item) => item.shape === "statement");
      if (imports.length) {
        // An opening tag, such as `<?php`, stands once in a file.
        const isTag = file.tokens.kinds[0] === Kind.word &&
          file.tokens.text(0) === file.language.profile.directive;
        const text = textOf(tokenSpan(file, Number(isTag), file.tokens.count));
        const gain = imports.reduce((sum, item) => sum + sizeOf(item) - text.length, text.length);
        yield single("inline", [point(file, 0)], gain * share, () => [
          dropFile(file),
          ...imports.map((item) => replace(item, text)),
          ...withoutQualifiers(document, file),
        ]);
      }
      const host = hosts.get(file);
      if (!host || imports.length === 1) continue;
      yield single("merge", [point(file, 0), point(host, 0)], MERGE_GAIN * share, () => {
        // The last source file of a package takes the package along.
        const folder = folderOf(file);
        const isLast = folder !== folderOf(host);
        const dropped = isLast ? files.filter((other) => folderOf(other) === folder) : [file];
        const cuts = withoutQualifiers(document, host).filter((cut) => cut.file === file);
        const moved = textAfter({ file, start: 0, end: file.size }, cuts);
        return [
          replace(point(host, 0), moved + file.newline),
          ...dropped.map(dropFile),
          ...cutItems(isLast ? mentions.ofFolder(folder) : imports),
          ...withoutQualifiers(document, file),
        ];
      });
    }
  },
};

/** For each source file, the next with its extension, in the same folder if there is one. */
function hostsOf(files: readonly ParsedFile[]): Map<ParsedFile, ParsedFile> {
  const hosts = new Map<ParsedFile, ParsedFile>();
  const extension = ({ path }: ParsedFile): string => path.slice(path.lastIndexOf("."));
  for (const sortOf of [extension, (file: ParsedFile) => `${folderOf(file)}/${extension(file)}`]) {
    for (const alike of Map.groupBy(files.filter(isSource), sortOf).values()) {
      for (const [index, file] of alike.entries()) {
        const next = alike[(index + 1) % alike.length];
        if (next && next !== file) hosts.set(file, next);
      }
    }
  }
  return hosts;
}

/** Turns `util.f` and `@util.f` into `f`. */
function withoutQualifiers({ names }: Document, file: ParsedFile): Change[] {
  const folder = lastPart(folderOf(file));
  const qualifiers = [stemOf(file), folder, (file.language.profile.packageSigil ?? "") + folder];
  return names.occurrences.filter(({ name }) =>
    qualifiers.includes(name.text) && !name.definitions.some(({ role }) => role === "variable")
  ).flatMap(cutQualifier);
}
