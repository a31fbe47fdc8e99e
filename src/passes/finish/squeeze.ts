import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { gapChanges, needsLineBreak } from "../../edit/gaps.ts";
import { batch, type Change, type Pass, unit } from "../../edit/pass.ts";

/** Removes the whitespace that a language does not need: `f( a , b )` → `f(a,b)`. */
export const squeeze: Pass = {
  name: "squeeze",
  description: "remove needless whitespace",
  stage: "finish",
  *propose({ files }) {
    const changes = files.filter((file) => !file.isBinary).flatMap(tightGaps)
      .filter(({ start, end, text }) => text!.length < end - start)
      .sort((a, b) => a.file === b.file ? a.start - b.start : 0);
    yield batch("", 0.8, [], changes, (change) => unit(change), (change) => change);
  },
};

function tightGaps(file: ParsedFile): Change[] {
  const { count, startsLine, starts, ends, kinds } = file.tokens;
  const { statements, keepsSpaces } = file.language.profile;
  const indents = [0];
  return gapChanges(file, (token, gap) => {
    if (token === count) return statements === "lines" && count ? file.newline : "";
    if (token === 0 && !gap.hasComment) return "";
    if (startsLine[token] && (gap.hasComment || needsLineBreak(file, token))) {
      if (statements !== "indentation") return file.newline;
      const width = file.indentAt(starts[token]).length;
      while (indents[indents.length - 1] > width) indents.pop();
      if (indents[indents.length - 1] < width) indents.push(width);
      return file.newline + " ".repeat(indents.length - 1);
    }
    const touchesBracket = kinds[token] >= Kind.open || kinds[token - 1] >= Kind.open;
    const glues = file.language.wouldGlue(
      file.source.bytes[ends[token - 1] - 1],
      file.source.bytes[starts[token]],
    );
    // In `#define A (1)` the space makes the difference from a macro with a parameter.
    const partsMacro = file.language.definers.get(file.tokens.texts[token - 2]) === "macro";
    const isKept = keepsSpaces && !(statements === "markup" && touchesBracket);
    return gap.text && (glues || isKept || partsMacro) ? " " : "";
  });
}
