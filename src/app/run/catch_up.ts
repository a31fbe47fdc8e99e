import type { Hints } from "../../model/hints.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import { Session } from "../../reducer/session.ts";
import { type FileSet, sameFiles } from "../../source/file_set.ts";
import { TimeSlice } from "./waiting.ts";
import { EarlierBests } from "./earlier_bests.ts";
import type { Meter } from "./meter.ts";
import type { ResultFolder } from "../store/result_folder.ts";

export interface Search {
  readonly session: Session;
  readonly bests: EarlierBests;
  /** Only then do the session's survivors refer to the original files. */
  readonly fromOriginal: boolean;
}

export function newSearch(original: FileSet, options: SearchOptions, hints: Hints): Search {
  const session = new Session(original, options, { hints });
  return { session, bests: new EarlierBests(original), fromOriginal: true };
}

/**
 * Feeds the journal to a new session, which brings it to where the run was. If the journal does
 * not lead past the saved best, the search starts again from that, whose
 * failure gave `hints`.
 */
export async function catchUp(folder: ResultFolder, meter: Meter, hints: Hints): Promise<Search> {
  const { best: saved, notice, signal } = meter;
  const slice = new TimeSlice();
  const { journal, snapshot, run: { options } } = folder;
  if (journal.current) {
    const start = folder.readStart();
    const session = new Session(start ?? snapshot.files, options, {
      hints: journal.startHints(hints),
    });
    const bests = new EarlierBests(snapshot.files);
    if (start) bests.add(start);
    let best = session.best;
    let metSaved = sameFiles(best, saved);
    while (true) {
      const request = session.next();
      if (session.best !== best) {
        bests.add(best = session.best);
        metSaved ||= sameFiles(best, saved);
      }
      const answer = request && journal.take(request.id);
      if (!answer) break;
      session.record(request, answer.verdict, answer.hints);
      if (slice.isOver) await slice.pause();
      signal.throwIfAborted();
    }
    if (metSaved) return { session, bests, fromOriginal: !start };
  }
  notice(
    `the journal ${journal.current ? "is incomplete" : "is from another version of the search"}, ` +
      "so the search continues from the best result",
  );
  folder.restartJournal(saved);
  const bests = new EarlierBests(snapshot.files);
  bests.add(saved);
  const session = new Session(saved, options, { hints: journal.startHints(hints) });
  return { session, bests, fromOriginal: false };
}
