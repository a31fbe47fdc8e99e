import type { Change, Pass } from "./pass.ts";

/**
 * The pass, less the changes that would cut a name short or run two names together. A word in a
 * string or a comment counts too, since keys, templates and interpolations hold names.
 */
export function keepingNames(pass: Pass): Pass {
  return {
    ...pass,
    *propose(document) {
      for (const proposal of pass.propose(document)) {
        yield {
          ...proposal,
          change(from, to) {
            const changes = proposal.change(from, to);
            return changes.some(altersName) ? [] : changes;
          },
        };
      }
    },
  };
}

function altersName({ file, start, end, text, exact }: Change): boolean {
  if (file.isBinary) return false;
  const isWord = (at: number): boolean => file.language.isWordByte(file.text.charCodeAt(at));
  const isInName = (at: number): boolean => {
    while (isWord(at - 1)) at--;
    return !/\d/.test(file.text.charAt(at));
  };
  const joins = (left: number, right: number): boolean =>
    isWord(left) && isWord(right) && (isInName(left) || isInName(right));
  return joins(start - 1, start) || joins(end - 1, end) ||
    (!!exact && !text && joins(start - 1, end));
}
