import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { dropFile } from "../../edit/changes.ts";
import { type Pass, type Proposal, unit } from "../../edit/pass.ts";

/** Even an empty file costs its reader something. */
const BYTES_PER_FILE = 16;

/** Removes whole folders and files. */
export const dropFiles: Pass = {
  name: "drop-files",
  description: "remove folders and files",
  discards: true,
  stage: "coarse",
  *propose({ files }) {
    if (files.length < 2) return;
    const folders = [...Map.groupBy(files, folderOf).values()];
    if (folders.length > 1 && folders.length <= files.length / 2) {
      yield dropping("folders", 0.6, folders);
    }
    yield dropping("files", 0.5, files.map((file) => [file]));
  },
};

function dropping(kind: string, chance: number, groups: readonly ParsedFile[][]): Proposal {
  const units = groups.flatMap((own) => {
    const gain = own.reduce((sum, file) => sum + file.size + BYTES_PER_FILE, 0);
    return own.slice(0, 1).map((first) => unit(dropFile(first), gain));
  });
  const change = (from: number, to: number) => groups.slice(from, to).flat().map(dropFile);
  return { kind, chance, key: [], units, keepsOne: true, change };
}
