import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { CREATED, DELETED, formatReplacement, type Replacement } from "../../source/change_list.ts";
import { NOTHING } from "../../source/edit.ts";
import { type Difference, differences, tokensOf } from "./differences.ts";
import { hunksOf } from "./hunks.ts";

/** How far ahead an old line looks for the new line that it became. */
const REACH = 8;

/** The list of changes that turns one file into another. A missing side is no file. */
export function listChanges(
  before: Uint8Array | undefined,
  after: Uint8Array | undefined,
): Uint8Array {
  if (!after || !before && after.length === 0) return fromByteString(after ? CREATED : DELETED);
  const [old, now] = [toByteString(before ?? NOTHING), toByteString(after)];
  const hunks = old.includes("\0") || now.includes("\0")
    ? [[{ line: 1, column: 0, removed: old, added: now }]]
    : hunksOf(linesOf(old), linesOf(now)).map((hunk) => hunk.flatMap(replacementsIn));
  return fromByteString(hunks.map((hunk) => `${hunk.map(formatReplacement).join("")}\n`).join(""));
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** A line that was only edited changes token by token. Any other comes or goes whole. */
function replacementsIn({ at, removed, added }: Difference): Replacement[] {
  const replacements: Replacement[] = [];
  let next = 0;
  const addUpTo = (end: number, line: number) => {
    for (; next < end; next++) {
      replacements.push({ line, column: 0, removed: "", added: added[next] });
    }
  };
  for (const [index, old] of removed.entries()) {
    const line = at + index + 1;
    const ahead = added.slice(next, next + REACH).map((now) => editsOf(old, now, line));
    const costs = ahead.map((edits) => edits ? costOf(edits) : Infinity);
    const best = costs.indexOf(Math.min(...costs));
    const edits = ahead[best];
    if (edits) addUpTo(next + best, line);
    // Nothing can be added after a last line that has no line break, so that is replaced.
    const successor = edits || old.endsWith("\n") ? "" : added[next] ?? "";
    for (const edit of edits ?? [{ line, column: 0, removed: old, added: successor }]) {
      replacements.push(edit);
    }
    if (edits || successor) next++;
  }
  addUpTo(added.length, at + removed.length + 1);
  return replacements;
}

function costOf(edits: readonly Replacement[]): number {
  return edits.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
}

/** Nothing if the two lines have too little in common. */
function editsOf(old: string, now: string, line: number): Replacement[] | undefined {
  const tokens = tokensOf(old);
  let [column, passed] = [0, 0];
  const edits = differences(tokens, tokensOf(now)).map(({ at, removed, added }) => {
    for (; passed < at; passed++) column += tokens[passed].length;
    return { line, column, removed: removed.join(""), added: added.join("") };
  });
  const solid = (text: string) => text.replace(/\s/g, "").length;
  const kept = edits.reduce((sum, { removed }) => sum - solid(removed), solid(old));
  return edits.length && 3 * kept >= Math.min(solid(old), solid(now)) ? edits : undefined;
}
