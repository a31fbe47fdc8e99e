import type { Edit } from "../../edit/pass.ts";
import { characterCuts } from "../../edit/pieces.ts";
import { textOf } from "../../edit/places.ts";
import { erasure } from "../../edit/proposals.ts";

const LONGEST_SPAN = 4;
/** In a file of more bytes than this, a piece is several characters. */
const MOST_PIECES = 16 * 1024;

/** Deletes any few characters, with no regard for tokens: `abcdef` → `abf`. */
export const byteSpans: Edit = {
  stage: "max",
  invents: true,
  *propose({ files }) {
    for (const file of files.filter(({ size }) => size)) {
      const cuts = characterCuts({ file, start: 0, end: file.size }, MOST_PIECES);
      for (const [index, start] of cuts.entries()) {
        for (const [length, end] of cuts.slice(index + 1, index + 1 + LONGEST_SPAN).entries()) {
          const place = { file, start, end };
          const isBlank = !file.isBinary && !/[^ \t\r\n]/.test(textOf(place));
          if (!isBlank) yield erasure({ kind: "characters", variant: `${length + 1}` }, place);
        }
      }
    }
  },
};
