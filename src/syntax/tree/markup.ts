import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";

/** How many unclosed elements, such as HTML's `<br>`, an end tag may skip to find its start. */
const RECOVERY_DEPTH = 64;

/** The first token of each end tag, by the first token of its start tag. */
export function pairTags(tokens: Tokens): Map<number, number> {
  const { texts } = tokens;
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (let at = 0; at < tokens.count; at = tokens.skip(at)) {
    if (!tokens.opens(at)) continue;
    if (texts[at] === "<" && texts[tokens.partners[at]] === ">") open.push(at);
    if (texts[at] !== "</") continue;
    const floor = Math.max(0, open.length - RECOVERY_DEPTH);
    for (let depth = open.length - 1; depth >= floor; depth--) {
      if (texts[open[depth] + 1] !== texts[at + 1]) continue;
      pairs.set(open[depth], at);
      open.length = depth;
      break;
    }
  }
  return pairs;
}

/** Where the element, tag, attribute or run of text that starts at `first` ends. */
export function markupEnd(
  tokens: Tokens,
  endTags: ReadonlyMap<number, number>,
  first: number,
  limit: number,
  inTag: boolean,
): number {
  const isTag = (token: number): boolean => tokens.opens(token) && tokens.texts[token][0] === "<";
  if (isTag(first)) return tokens.skip(endTags.get(first) ?? first);
  const opening = inTag ? tokens.partner(limit) : -1;
  if (tokens.text(opening) === "<!" && first > opening + 2) return entryEnd(tokens, first, limit);
  let end = tokens.skip(first);
  if (inTag) return tokens.texts[end] === "=" && end + 1 < limit ? tokens.skip(end + 1) : end;
  while (end < limit && !isTag(end) && !tokens.startsLine[end]) end = tokens.skip(end);
  return end;
}

/**
 * Where an entry of a declaration ends. After the keyword and the name of `<!ATTLIST a b ID
 * #IMPLIED c CDATA "">`, each entry runs up to its default: a `#` word, a string, or both.
 */
function entryEnd(tokens: Tokens, first: number, limit: number): number {
  for (let at = first; at < limit; at = tokens.skip(at)) {
    const end = tokens.text(at) === "#" ? Math.min(at + 2, limit) : at;
    if (end < limit && tokens.kinds[end] === Kind.string) return end + 1;
    if (end > at) return end;
  }
  return limit;
}
