import type { Revision } from "../revision.ts";

// What one plan may take in, so that it is made in under a second and fits in little memory. What
// is beyond a limit is searched one window at a time.

/** Above this size, cheap coarse cuts come before the tree is built. */
export const LARGE_BYTES = 256 * 1024;
export const LARGEST_PARSED_BYTES = 512 * 1024;
/** Up to this size it is still built for the few edits that can take most of the input at once. */
export const LARGEST_WHOLE_BYTES = 1024 * 1024;
export const LONGEST_ROUND = 256;
const MOST_TOKENS = 150_000;
/** Of more nodes than `MOST_NODES`, passes see at most this many. */
export const WIDEST_BREADTH = 6400;
const MOST_NODES = 2 * WIDEST_BREADTH;
/** All nodes of this much text are seen, however dense it is. */
export const FULLY_SEEN_BYTES = 16 * 1024;
/** The passes of `--effort max` make several proposals for each byte. */
export const MOST_SPANNED_BYTES = 4 * 1024;

export function isTooLargeToParse({ document: { size, files } }: Revision): boolean {
  if (size <= MOST_TOKENS) return false;
  return size > LARGEST_PARSED_BYTES ||
    files.reduce((sum, file) => sum + file.tokens.count, 0) > MOST_TOKENS;
}

export function hasTooManyNodes(proposals: { revision: Revision; nodeCount: number }): boolean {
  const { revision } = proposals;
  if (revision.size.bytes <= FULLY_SEEN_BYTES) return false;
  return isTooLargeToParse(revision) || proposals.nodeCount > MOST_NODES;
}

export function hasTooManySpans({ size }: Revision): boolean {
  return size.bytes > MOST_SPANNED_BYTES;
}
