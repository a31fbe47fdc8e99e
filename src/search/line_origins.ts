import type { Origin } from "../model/origin.ts";
import type { FileSet } from "../source/file_set.ts";
import { firstIndex } from "../source/first_index.ts";
import type { Revision } from "./revision.ts";

/** A report lists no more lines than this. */
const MOST_LINES = 2000;
/** Only so much of a line votes, since a stopped run must end soon and one line may be megabytes. */
const VOTING_BYTES = 200;
/** A token that a pass made up says less about its line than one that was kept. */
const MADE_UP_VOTE = 0.4;
/** The first word of a line says most about what it does. */
const FIRST_VOTES = 2.5;
const NEWLINE = 10;

/** For each line of a revision that is not blank, the original's line that most of it comes from. */
export function lineOrigins(revision: Revision, original: FileSet): Origin[] {
  const ends = new Map<number, number[]>();
  function lineAt(file: number, offset: number): number {
    const own = ends.get(file) ?? lineEnds(original[file].bytes);
    ends.set(file, own);
    return 1 + firstIndex(own.length, (at) => own[at] >= offset);
  }

  const origins: Origin[] = [];
  for (const [index, { path, text, isBinary }] of revision.parsed.entries()) {
    if (isBinary || index >= revision.size.files) continue;
    const stops = [...lineEnds(revision.files[index].bytes), text.length];
    for (let line = 1; line <= stops.length && origins.length < MOST_LINES; line++) {
      const start = (stops[line - 2] ?? -1) + 1;
      const tally = new Map<string, { origin: Origin; votes: number }>();
      const voters = text.slice(start, Math.min(stops[line - 1], start + VOTING_BYTES));
      for (const token of voters.matchAll(/[\w\x80-\xff]+|[^ \t\r]/g)) {
        const { file, offset, isKept } = revision.sourceOf(index, start + token.index);
        const [originalFile, originalLine] = [original[file].path, lineAt(file, offset)];
        const key = `${file} ${originalLine}`;
        const entry = tally.get(key) ??
          { origin: { file: path, line, originalFile, originalLine }, votes: 0 };
        entry.votes += (tally.size ? 1 : FIRST_VOTES) * (isKept ? 1 : MADE_UP_VOTE);
        tally.set(key, entry);
      }
      const [winner] = [...tally.values()].sort((a, b) => b.votes - a.votes);
      if (winner) origins.push(winner.origin);
    }
  }
  return origins;
}

function lineEnds(bytes: Uint8Array): number[] {
  const ends: number[] = [];
  for (let at = -1; (at = bytes.indexOf(NEWLINE, at + 1)) >= 0;) ends.push(at);
  return ends;
}
