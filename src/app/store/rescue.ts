import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { mayBeSeen } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { isFree, namesUpToFree } from "./output_path.ts";
import { ResultFolder } from "./result_folder.ts";

/**
 * Makes a new result folder for a run that lost its own: under the old name if that is free, or
 * beside it, or in the temporary folder. `original` is the snapshot as it was read from the user's
 * files, if this part of the run read them.
 */
export async function rescue(
  lost: ResultFolder,
  best: FileSet,
  original: Snapshot | undefined,
): Promise<ResultFolder | undefined> {
  const { path, run, snapshot } = lost;
  // The stored support files went with the folder, so the user's own have to serve.
  const support = original?.support ??
    snapshot.support.map((file) => ({ ...file, source: join(run.surroundings.top, file.path) }));
  const remaining = { ...snapshot, support: support.filter(({ source }) => mayBeSeen(source)) };
  const places = [
    () => namesUpToFree((count) => count === 1 ? path : `${path}-${count}`, isFree).at(-1)!,
    () => Deno.makeTempDirSync({ prefix: "mbr-out-" }),
  ];
  for (const place of places) {
    let folder: ResultFolder | undefined;
    try {
      folder = await ResultFolder.create(place(), remaining, run);
      folder.saveBest(best);
      folder.restartJournal(best);
      return folder;
    } catch {
      folder?.close();
    }
  }
}

export function lossOf(lost: ResultFolder, rescued: ResultFolder | undefined): Refusal {
  return new Refusal(`the result folder ${lost.path} was deleted or moved during the run`, {
    details: [rescued ? `the best result is saved again, in ${rescued.path}` : "nothing is saved"],
    status: "execution-failed",
  });
}
