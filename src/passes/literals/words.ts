import { tokenSpan } from "../../edit/changes.ts";
import type { Edit } from "../../edit/pass.ts";
import { characterCuts, pieces } from "../../edit/pieces.ts";

const MOST_PIECES = 256;
/** A shorter word is left to `rename`, and to `--effort max`. */
const LONG_WORD = 24;

/** Shortens words that are too long to be names that somebody typed: `xx…xbugy…yy` → `bug`. */
export const shrinkWords: Edit = {
  invents: true,
  *propose({ files, names }) {
    // One copy of a name cannot change alone.
    const used = new Set(names.defined.filter(({ uses }) => uses.length).map(({ text }) => text));
    for (const file of files) {
      const { tokens, language } = file;
      for (let token = 0; token < tokens.count; token++) {
        const start = tokens.start(token);
        if (tokens.end(token) - start < LONG_WORD) continue;
        if (!language.isWordByte(file.text.charCodeAt(start)) || used.has(tokens.text(token))) {
          continue;
        }
        const cuts = characterCuts(tokenSpan(file, token, token + 1), MOST_PIECES);
        yield { ...pieces("long word", file, start, cuts), keepsOne: true };
      }
    }
  },
};
