import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";

/** How many unclosed elements, such as HTML's `<br>`, an end tag may skip to find its start. */
const RECOVERY_DEPTH = 64;

/** The first token of each end tag, by the first token of its start tag. */
export function pairTags(tokens: Tokens): Map<number, number> {
  const { texts } = tokens;
  const pairs = new Map<number, number>();
  const open: number[] = [];
  // In code, elements also lie in brackets, but none reaches out of them.
  const inCode = tokens.language.profile.elements;
  const floors = [0];
  for (let at = 0; at < tokens.count; at = inCode ? at + 1 : tokens.skip(at)) {
    if (inCode && tokens.kinds[at] === Kind.close) open.length = floors.pop() ?? 0;
    if (tokens.kinds[at] !== Kind.open) continue;
    if (texts[at] === "<" && texts[tokens.partners[at]] === ">") open.push(at);
    const floor = Math.max(floors[floors.length - 1], open.length - RECOVERY_DEPTH);
    for (let depth = open.length - 1; texts[at] === "</" && depth >= floor; depth--) {
      if (texts[open[depth] + 1] !== texts[at + 1]) continue;
      pairs.set(open[depth], at);
      open.length = depth;
      break;
    }
    if (inCode) floors.push(open.length);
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
  // In JSX, code in braces stands apart from text as an element does.
  const isTag = (token: number): boolean =>
    tokens.opens(token) && (tokens.texts[token][0] === "<" || !!tokens.language.profile.elements);
  if (isTag(first)) return tokens.skip(endTags.get(first) ?? first);
  if (tokens.kinds[first] === Kind.string && !inTag) return first + 1;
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
