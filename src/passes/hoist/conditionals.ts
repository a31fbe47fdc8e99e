import { cutTokens } from "../../edit/changes.ts";
import { type Edit, single } from "../../edit/pass.ts";
import { spanOf, type TokenRun } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/**
 * Keeps one branch of a preprocessor conditional, or none: `#if A⏎a⏎#else⏎b⏎#endif` → `b`. It
 * goes by lines, as the preprocessor does, so a branch may open or close any brackets.
 */
export const conditionals: Edit = {
  *propose(document) {
    for (const marks of document.files.flatMap(conditionalsIn)) {
      const [file, first, last] = [marks[0]?.file, marks[0]?.first ?? 0, marks.at(-1)?.last ?? 0];
      if (!file || document.weight({ file, first, last }) <= document.floor) continue;
      for (const [branch, mark] of marks.entries()) {
        const next = marks[branch + 1];
        const cuts = next
          ? [{ file, first, last: mark.last }, { file, first: next.first, last }]
          : [{ file, first, last }];
        const kind = next ? "directive branch" : "no branch";
        const change = () => cuts.map(({ first, last }) => cutTokens(file, first, last));
        yield single(kind, [spanOf(mark)], totalWeight(document, cuts), change);
      }
    }
  },
};

/** The directives of each conditional, from the one that opens it to the one that closes it. */
function conditionalsIn(file: ParsedFile): TokenRun[][] {
  const { words, profile: { directive } } = file.language;
  if (!directive) return [];
  const { tokens } = file;
  const [open, closed]: [TokenRun[][], TokenRun[][]] = [[], []];
  for (let first = 0; first < tokens.count; first++) {
    if (!tokens.startsLine[first] || !tokens.text(first).startsWith(directive)) continue;
    const end = tokens.startsLine.indexOf(true, first + 1);
    const line = { file, first, last: end < 0 ? tokens.count : end };
    // A learnt profile may read `#if` as one word.
    const word = tokens.text(first).slice(directive.length) || tokens.text(first + 1);
    if (words.conditionalStarts.has(word)) open.push([line]);
    if (words.conditionalBranches.has(word)) open.at(-1)?.push(line);
    const marks = words.conditionalEnds.has(word) && open.pop();
    if (marks) closed.push([...marks, line]);
  }
  return closed;
}
