import type { Place } from "../../edit/pass.ts";
import { tokenSpan } from "../../edit/changes.ts";
import type { Position } from "../../model/hints.ts";
import { toByteString } from "../../source/byte_string.ts";
import { editedChunks } from "../../source/edit.ts";
import type { Draft, Revision } from "../revision.ts";

/**
 * Where a candidate's error was. While the code there stays as it is, the same edit will most likely
 * draw the same error.
 */
export interface Breakage {
  /** Of the token that the error pointed at. */
  readonly origin: number;
  /** Of that token's statement, up to its body. */
  readonly tokens: number;
}

/** What has become of the code that an error pointed at. */
export type Fate = "same" | "changed" | "gone";

const LONGEST_STATEMENT = 200;

/** The tokens of a candidate's revision at which its errors are. New text counts as what it replaced. */
export function brokenTokens(draft: Draft, positions: readonly Position[]): Place[] {
  const { revision: { parsed, frame } } = draft;
  // Lines are counted in the whole file.
  return frame ? [] : positions.flatMap(({ path, line = 1, column }) => {
    const isMeant = (own: string) => `/${own}`.endsWith(`/${path}`) || path.endsWith(`/${own}`);
    const index = path
      ? parsed.findIndex((file) => isMeant(file.path))
      : parsed.length > 1
      ? -1
      : 0;
    const file = parsed[index];
    const edits = draft.edits.filter((edit) => edit.file === index);
    if (!file || file.isBinary || edits.some(({ text }) => !text)) return [];
    const edited = editedChunks(file.source.bytes, edits).map(toByteString).join("");
    let offset = 0;
    while (--line > 0) if (!(offset = edited.indexOf("\n", offset) + 1)) return [];
    offset += (column ?? 1) - 1;
    for (const { start, end, text } of edits) {
      if (offset < start) break;
      offset = offset < start + text!.length ? start : offset + end - start - text!.length;
      if (offset === start && text!.length) break;
    }
    const token = Math.min(file.tokenAt(offset), file.tokens.count - 1);
    return token < 0 ? [] : tokenSpan(file, token, token + 1);
  });
}

export function breakageAt(revision: Revision, place: Place): Breakage {
  const { file, start } = place;
  const token = Math.min(file.tokenAt(start), file.tokens.count - 1);
  const { first, last } = file.statementAt(token);
  const limit = Math.min(last, token + LONGEST_STATEMENT);
  let end = token;
  while (end < limit && file.tokens.text(end) !== "{") end++;
  return { origin: revision.originOf(place), tokens: end - first };
}

export function fateOf({ origin, tokens }: Breakage, revision: Revision): Fate {
  const place = revision.placeOf(origin);
  if (!place?.file.tokens.count) return "gone";
  return breakageAt(revision, place).tokens === tokens ? "same" : "changed";
}
