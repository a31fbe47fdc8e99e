import { cutItems, dropFile } from "../../edit/changes.ts";
import { Mentions } from "../../edit/mentions.ts";
import { type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

const BYTES_PER_IMPORT = 10;

/** Removes a file or a package together with the includes and imports that name it. */
export const dropImported: Edit = {
  discards: true,
  *propose({ files }) {
    if (files.length < 2) return;
    const mentions = new Mentions(files);
    for (const file of files) yield* dropping("file", [file], mentions.ofFile(file));
    for (const [folder, own] of Map.groupBy(files, folderOf)) {
      yield* dropping("folder", own, mentions.ofFolder(folder));
    }
  },
};

function* dropping(variant: string, files: ParsedFile[], imports: Node[]): Generator<Proposal> {
  const [first] = files;
  if (!first || !imports.length) return;
  const gain = files.reduce((sum, file) => sum + file.size, imports.length * BYTES_PER_IMPORT);
  const change = () => [...files.map(dropFile), ...cutItems(imports)];
  yield single({ kind: "imported", variant }, [point(first, 0)], gain, change);
}
