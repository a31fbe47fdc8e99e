import { dropFile } from "../../edit/changes.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/** Even an empty file costs its reader something. */
const BYTES_PER_FILE = 16;

/** Removes whole folders and files. */
export const dropFiles: Edit = {
  discards: true,
  stage: "coarse",
  *propose({ files }) {
    if (files.length < 2) return;
    const folders = [...Map.groupBy(files, folderOf).values()];
    if (folders.length > 1 && folders.length <= files.length / 2) {
      yield dropping("folders", folders);
    }
    yield dropping("files", files.map((file) => [file]));
  },
};

function dropping(kind: string, groups: readonly ParsedFile[][]): Proposal {
  const units = groups.flatMap((own) => {
    const gain = own.reduce((sum, file) => sum + file.size + BYTES_PER_FILE, 0);
    return own.slice(0, 1).map((first) => unit(dropFile(first), gain));
  });
  const change = (from: number, to: number) => groups.slice(from, to).flat().map(dropFile);
  return { kind, key: [], units, keepsOne: true, change };
}
