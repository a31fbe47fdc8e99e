import { isSpace } from "../source/byte_string.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Node } from "../syntax/tree/node.ts";
import { type Change, point } from "./pass.ts";
import { type Place, sizeOf, spanOf, textOf, type TokenRun } from "./places.ts";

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

export function bytesSaved(changes: readonly Change[]): number {
  return changes.reduce((sum, change) => sum + sizeOf(change) - (change.text?.length ?? 0), 0);
}

/** Nothing if only blanks would go, which would undo the layout and make every attempt due again. */
export function unlessOnlyBlanks(changes: Change[]): Change[] {
  const solid = (texts: readonly string[]): string => texts.join("").replace(/[ \t\r\n]/g, "");
  const isSame = solid(changes.map(textOf)) === solid(changes.map(({ text }) => text ?? ""));
  return isSame ? [] : changes;
}

export function tokenSpan(file: ParsedFile, first: number, last: number): Place {
  return spanOf({ file, first, last });
}

/** Removes tokens with the blanks on one side, so that what remains keeps its lines and indents. */
export function cutTokens(file: ParsedFile, first: number, last: number): Change {
  const { tokens } = file;
  let { start, end } = tokenSpan(file, first, last);
  const endsLine = last === tokens.count || tokens.startsLine[last];
  const leads = tokens.startsLine[first] || (!tokens.isSpaced(first) && tokens.text(first) !== ",");
  if (leads && !endsLine) {
    while (isSpace(file.text.charCodeAt(end))) end++;
  } else {
    while (isSpace(file.text.charCodeAt(start - 1))) start--;
    if (start === 0) end += /^[ \t]*\r?\n/.exec(file.text.slice(end, end + 80))?.[0].length ?? 0;
  }
  return { file, start, end, text: "" };
}

/** Removes all the items of a list, and leaves what the language needs in their place. */
export function emptyList(list: Node): Change {
  const { file, shape, parent } = list;
  const { emptyBlock } = file.language.profile;
  if (emptyBlock && shape === "statements" && parent?.shape === "clauses") {
    return replace(list, emptyBlock);
  }
  // Not every language lets empty brackets span lines.
  if (parent?.shape === "group" && /^.\s*$/.test(file.text.slice(parent.start, list.start))) {
    const end = /^\s*.$/.test(file.text.slice(list.end, parent.end)) ? parent.end - 1 : list.end;
    return { file, start: parent.start + 1, end, text: "" };
  }
  const label = optionalLabel(list);
  if (label !== undefined) return cutTokens(file, label, list.last);
  // A list of base classes goes with the `:` or keyword that leads it.
  const isLed = shape === "commas" && parent?.shape === "phrase";
  return cutTokens(file, list.first - (isLed ? 1 : 0), list.last);
}

/** The lone keyword before a body, if it has no use without one: `else`, `contains`, `var`. */
function optionalLabel({ file, parent, first, before = "" }: Node): number | undefined {
  const isMiddle = parent?.block?.branches.slice(1).some(({ keyword }) => keyword === first - 1);
  return isMiddle && file.language.words.optionalBranches.has(before.toLowerCase())
    ? first - 1
    : undefined;
}

/** Removes items of any lists, with the separators that they leave over. */
export function cutItems(items: Iterable<Node>): Change[] {
  const changes: Change[] = [];
  for (const own of Map.groupBy(new Set(items), (item) => item.parent).values()) {
    if (isLoopHeader(own[0]?.parent)) {
      changes.push(
        ...own.flatMap(({ children: [content] }) => content ? replace(content, "") : []),
      );
      continue;
    }
    let first: Node | undefined;
    for (const [at, item] of own.sort((a, b) => a.index - b.index).entries()) {
      first ??= item;
      if (own[at + 1]?.index === item.index + 1) continue;
      changes.push(cutNeighbours(first, item));
      first = undefined;
    }
  }
  return changes;
}

/** The parts of `for (a; b; c)` may be empty, but their semicolons must stay. */
function isLoopHeader(list: Node | undefined): boolean {
  if (list?.shape !== "statements" || list.parent?.head !== "(") return false;
  const { file: { tokens, language }, first, last, before } = list.parent;
  return language.words.loops.has(before ?? "") &&
    tokens.atoms(first + 1, last).some((at) => tokens.text(at) === ";");
}

/** Removes the items from one to another of the same list. */
function cutNeighbours(first: Node, last: Node): Change {
  const { file, parent: list } = first;
  if (!list || list.shape === "group") return cutTokens(file, first.first, last.last);
  // The one statement after `if (a)` cannot just go.
  const isBareBody = first === last && first.shape === "statement" && first.role === "body";
  if (isBareBody && file.language.conditions.size) return replace(first, "{}");
  const previous = list.children[first.index - 1];
  if (previous && passesItsEndOn(previous, last)) {
    return cutTokens(file, previous.last - 1, last.children[0]?.last ?? last.last);
  }
  if (last.next) {
    // An arm that becomes the first loses its mark, if the first had none: `A | B` → `B`.
    const { arms } = file.language;
    const losesMark = !previous && !arms.has(first.head) && arms.has(last.next.head);
    return cutTokens(file, first.first, last.next.first + Number(losesMark));
  }
  return withItsDoc(first, previous ? cutTokens(file, previous.last, last.last) : emptyList(list));
}

/** Widens a cut at the end of a list over the comment that would be left with nothing to describe. */
function withItsDoc({ file, first, start }: Node, cut: Change): Change {
  const { docComment } = file.language.profile;
  const gap = first ? file.tokens.end(first - 1) : start;
  const isLeft = docComment && cut.start > gap && file.text.slice(gap, start).includes(docComment);
  return isLeft ? { ...cut, start: gap } : cut;
}

/** What ends a statement, if that is a token. */
function endOf(statement: Node): string | undefined {
  return statement.shape === "statement" && statement.children[0]?.last !== statement.last
    ? statement.file.tokens.text(statement.last - 1)
    : undefined;
}

/** In `a, b.` and `a; b.` the statement that becomes the last must end as the last one did. */
function passesItsEndOn(previous: Node, last: Node): boolean {
  const { terminators, style } = last.file.language;
  const [before, own] = [endOf(previous), endOf(last)];
  if (!style.hasIndentedBlocks || !before) return false;
  if (own) return own === "." && before !== own;
  return !last.next && (last.parent?.next?.isCloser || last.after === ")" ||
    terminators.has(last.after ?? "") || terminators.has(","));
}

/** What a body replaces when it takes a statement's place. If it has no end, the statement's stays. */
export function placeFor(statement: Node, body: TokenRun): Node {
  const { tokens, language: { terminators, style } } = body.file;
  const mayLackEnd = style.hasIndentedBlocks || body.last === statement.children[0]?.last;
  const needsEnd = mayLackEnd && !terminators.has(tokens.text(body.last - 1));
  return needsEnd && statement.children[0] || statement;
}

/** The terminator that a body lacks where more statements follow: `if a { b } c` → `b; c`. */
export function missingEnd(statement: Node, body: TokenRun): string {
  const { tokens, language: { style } } = body.file;
  const isEnded = /^[;}]$/.test(tokens.text(body.last - 1)) ||
    placeFor(statement, body) !== statement;
  const isCut = statement.next || statement.file.tokens.text(statement.last - 1) === ";";
  return isEnded || !isCut ? "" : style.terminator;
}

/** What must go before and after an expression to make a statement of it. */
export function asStatement({ file, start, end }: Place): [lead: Change, end: Change] {
  const { profile: { discard = "" }, style: { terminator } } = file.language;
  return [replace(point(file, start), discard), replace(point(file, end), terminator)];
}

/** Replaces a place by one inside it. */
export function keepOnly(outer: Place, inner: Place): Change[] {
  const { file, start, end } = outer;
  const changes = [
    { file, start, end: inner.start, text: "" },
    { file, start: inner.end, end, text: "" },
  ];
  if (!file.language.style.hasIndentedBlocks) return changes;
  const surplus = file.indentAt(inner.start).length - file.indentAt(start).length;
  if (surplus <= 0) return changes;
  for (const { index } of textOf(inner).matchAll(new RegExp(`\\n[ \\t]{${surplus}}`, "g"))) {
    const lineStart = inner.start + index + 1;
    changes.push({ file, start: lineStart, end: lineStart + surplus, text: "" });
  }
  return changes;
}
