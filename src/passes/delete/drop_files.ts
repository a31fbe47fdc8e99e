import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { dropFile } from "../../edit/changes.ts";
import { folderOf } from "../../edit/mentions.ts";
import { batch, type Pass, type Unit, unit } from "../../edit/pass.ts";

/** Even an empty file costs its reader something. */
const BYTES_PER_FILE = 16;

/** Removes whole folders and files. */
export const dropFiles: Pass = {
  name: "drop-files",
  description: "remove folders and files",
  stage: "coarse",
  *propose({ files }) {
    if (files.length < 2) return;
    const folders = [...Map.groupBy(files, folderOf).values()];
    if (folders.length > 1 && folders.length <= files.length / 2) {
      const dropAll = (own: ParsedFile[]) => own.map(dropFile);
      yield { ...batch("folders", 0.6, [], folders, unitOf, dropAll), keepsOne: true };
    }
    yield { ...batch("files", 0.5, [], files, (file) => unitOf([file]), dropFile), keepsOne: true };
  },
};

function unitOf(files: readonly ParsedFile[]): Unit {
  return unit(dropFile(files[0]), files.reduce((sum, file) => sum + file.size + BYTES_PER_FILE, 0));
}
