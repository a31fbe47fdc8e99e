import { Session } from "../../reducer/session.ts";
import { sameFiles } from "../../source/file_set.ts";
import { Breath } from "./waiting.ts";
import { EarlierBests } from "./earlier_bests.ts";
import type { Meter } from "./meter.ts";
import type { ResultFolder } from "../store/result_folder.ts";

export interface Search {
  readonly session: Session;
  readonly bests: EarlierBests;
  /** Only then do the session's survivors refer to the original files. */
  readonly fromOriginal: boolean;
}

/**
 * Feeds the journal to a new session, which brings it to where the run was. If the journal does
 * not lead past the saved best, the search starts again from that.
 */
export async function catchUp(folder: ResultFolder, meter: Meter): Promise<Search> {
  const { best: saved, notice, signal } = meter;
  const breath = new Breath();
  const { journal, snapshot, run: { options } } = folder;
  if (journal.current) {
    const start = folder.readStart();
    const session = new Session(start ?? snapshot.files, options);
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
      const verdict = request && journal.take(request.id);
      if (!verdict) break;
      session.record(request, verdict);
      if (breath.isDue) await breath.take();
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
  return { session: new Session(saved, options), bests, fromOriginal: false };
}
