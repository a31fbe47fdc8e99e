import { bytesSaved } from "../../edit/changes.ts";
import { gapChanges, keepsLineBreak } from "../../edit/gaps.ts";
import { batch, type Change, type Edit, unit } from "../../edit/pass.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";

/** Removes the whitespace that a language does not need: `f( a , b )` → `f(a,b)`. */
export const squeeze: Edit = {
  stage: "finish",
  *propose({ files }) {
    const changes = files.filter((file) => !file.isBinary).flatMap(tightGaps)
      .filter((change) => bytesSaved([change]) > 0)
      .sort((a, b) => a.file === b.file ? a.start - b.start : 0);
    yield batch("blanks", [], changes, (change) => unit(change), (change) => change);
  },
};

function tightGaps(file: ParsedFile): Change[] {
  const { tokens, language: { style } } = file;
  const indents = [0];
  return gapChanges(file, (token, gap) => {
    if (token === tokens.count) return style.keepsLines && tokens.count ? file.newline : "";
    if (token === 0 && !gap.hasComment) return "";
    if (!keepsLineBreak(file, token, gap)) return gap.text && needsSpace(file, token) ? " " : "";
    if (!style.hasIndentedBlocks) return file.newline;
    const width = file.indentAt(tokens.start(token)).length;
    while ((indents.at(-1) ?? 0) > width) indents.pop();
    if (indents.at(-1) !== width) indents.push(width);
    return file.newline + " ".repeat(indents.length - 1);
  });
}

function needsSpace({ tokens, language, text }: ParsedFile, token: number): boolean {
  const [left, right] = [tokens.end(token - 1) - 1, tokens.start(token)];
  if (language.wouldGlue(text.charCodeAt(left), text.charCodeAt(right))) return true;
  // In `#define A (1)` the space makes the difference from a macro with a parameter.
  if (language.definers.get(tokens.text(token - 2)) === "macro") return true;
  const isBracket = (at: number): boolean =>
    tokens.kinds[at] === Kind.open || tokens.kinds[at] === Kind.close;
  const isTrimmed = language.style.trimsAtBrackets && (isBracket(token) || isBracket(token - 1));
  return !!language.profile.keepsSpaces && !isTrimmed;
}
