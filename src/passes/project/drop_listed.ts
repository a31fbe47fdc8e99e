import { dropFile, erase } from "../../edit/changes.ts";
import { batch, type Edit, unit } from "../../edit/pass.ts";
import { listings } from "../../edit/project/listings.ts";

/** An empty file has no bytes to save, but each of its mentions would cost tests. */
const GAIN = 64;

/** Removes empty files with the words of a build script that list them: `a.o b.o` → `a.o`. */
export const dropListed: Edit = {
  stage: "coarse",
  *propose({ files }) {
    const empty = files.filter((file) => file.size < GAIN && !file.text.trim());
    const listed = empty.filter((file) => listings(files, file).length);
    yield batch("listed", [], listed, (file) => unit(dropFile(file), GAIN), (file) => [
      dropFile(file),
      ...listings(files, file).map(erase),
    ]);
  },
};
