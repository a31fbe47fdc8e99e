const STYLES = { bold: 1, dim: 2, green: 32, cyan: 36 };

/** Runs of text that is already safe to print, each with its style. */
export type StyledLine = readonly (readonly [text: string, style?: keyof typeof STYLES])[];

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

function columnsOf(character: string): number {
  if (character < "\u0300") return 1;
  return /\p{Mn}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
}

/** Cuts text into rows of at most `width` columns. Empty text is one row. */
export function wrap(text: string, width: number): string[] {
  const rows = [""];
  let used = 0;
  for (const character of text) {
    const columns = columnsOf(character);
    if (used + columns > width) {
      rows.push("");
      used = 0;
    }
    rows[rows.length - 1] += character;
    used += columns;
  }
  return rows;
}

/** As much of a line as fits in `width` columns. */
export function paint(line: StyledLine, width: number, colour: boolean): string {
  let painted = "";
  for (const [text, style] of line) {
    const [fitting, ...rest] = wrap(text, width);
    painted += colour && style && fitting ? `\x1b[${STYLES[style]}m${fitting}\x1b[0m` : fitting;
    if (rest.length) break;
    for (const character of fitting) width -= columnsOf(character);
  }
  return painted;
}
