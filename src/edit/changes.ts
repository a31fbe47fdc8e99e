import { isSpace } from "../source/byte_string.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Change, Place } from "./pass.ts";

export function replace({ file, start, end }: Place, text: string): Change {
  return { file, start, end, text };
}

/** Removes bytes just as they are, with no care for the tokens beside them. */
export function erase({ file, start, end }: Place): Change {
  return { file, start, end, text: "", exact: true };
}

export function dropFile(file: ParsedFile): Change {
  return { file, start: 0, end: file.size, text: null };
}

export function tokenSpan(file: ParsedFile, first: number, last: number): Place {
  return { file, start: file.tokens.starts[first], end: file.tokens.ends[last - 1] };
}

/** Removes tokens with the blanks on one side, so that what remains keeps its lines and indents. */
export function cutTokens(file: ParsedFile, first: number, last: number): Change {
  const { starts, ends, startsLine, count, texts } = file.tokens;
  let start = starts[first];
  let end = ends[last - 1];
  const endsLine = last === count || startsLine[last];
  const leads = startsLine[first] || (!file.tokens.isSpaced(first) && texts[first] !== ",");
  if (leads && !endsLine) {
    while (isSpace(file.text.charCodeAt(end))) end++;
  } else {
    while (isSpace(file.text.charCodeAt(start - 1))) start--;
    if (start === 0) end += /^[ \t]*\r?\n/.exec(file.text.slice(end, end + 80))?.[0].length ?? 0;
  }
  return { file, start, end, text: "" };
}

/** Removes children `from` up to `to` of a node, with the separators that they leave over. */
export function cutChildren(list: Node, from: number, to: number): Change {
  const { file, children } = list;
  const isWhole = from === 0 && to === children.length;
  const { emptyBlock } = file.language.profile;
  if (isWhole && emptyBlock && list.shape === "statements" && list.parent?.shape === "clauses") {
    return replace(list, emptyBlock);
  }
  const isLed = list.shape === "commas" && list.parent?.shape === "phrase";
  if (isWhole) return cutTokens(file, list.first - (isLed ? 1 : 0), list.last);
  return to < children.length
    ? cutTokens(file, children[from].first, children[to].first)
    : cutTokens(file, children[from - 1].last, children[to - 1].last);
}

/** Removes items of any lists. */
export function cutItems(items: Iterable<Node>): Change[] {
  const changes: Change[] = [];
  for (const [list, own] of Map.groupBy(new Set(items), (item) => item.parent!)) {
    if (list.shape === "group") {
      changes.push(cutTokens(list.file, own[0].first, own[0].last));
      continue;
    }
    own.sort((a, b) => a.index - b.index);
    for (let from = 0, to = 1; from < own.length; from = to++) {
      while (to < own.length && own[to].index === own[to - 1].index + 1) to++;
      changes.push(cutChildren(list, own[from].index, own[to - 1].index + 1));
    }
  }
  return changes;
}

/** Replaces a place by one inside it. */
export function keepOnly(outer: Place, inner: Place): Change[] {
  const { file, start, end } = outer;
  const changes = [
    { file, start, end: inner.start, text: "" },
    { file, start: inner.end, end, text: "" },
  ];
  if (file.language.profile.statements !== "indentation") return changes;
  const surplus = file.indentAt(inner.start).length - file.indentAt(start).length;
  const indents = new RegExp(`\\n[ \\t]{${Math.max(0, surplus)}}`, "g");
  for (const { index } of file.text.slice(inner.start, inner.end).matchAll(indents)) {
    const lineStart = inner.start + index + 1;
    changes.push({ file, start: lineStart, end: lineStart + surplus, text: "" });
  }
  return changes;
}
