import type { Hints } from "../../model/hints.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import { digest } from "../../search/digest.ts";
import { type Givens, Session } from "../../search/session.ts";
import { formatCount } from "../../report/quantities.ts";
import { unedited } from "../../source/candidate.ts";
import { type FileSet, sameFiles, totalBytes } from "../../source/file_set.ts";
import { TimeSlice } from "./waiting.ts";
import { EarlierBests } from "./earlier_bests.ts";
import type { Meter } from "./meter.ts";
import type { Tally } from "../views/stage.ts";
import type { ResultFolder } from "../store/result_folder.ts";

/** A replay that takes this long tells how far it is, and again whenever its time has doubled. */
const FIRST_NOTICE_SECONDS = 1;

type Told = Givens & { readonly hints: Hints };

export interface Search {
  readonly session: Session;
  readonly bests: EarlierBests;
  /** Only then do the session's survivors refer to the original files. */
  readonly fromOriginal: boolean;
  /** What the searches before it have cost and gained, if the run has opened a view. */
  readonly earlier?: Tally;
}

export function newSearch(original: FileSet, options: SearchOptions, givens: Givens): Search {
  const session = new Session(original, options, givens);
  return { session, bests: new EarlierBests(original), fromOriginal: true };
}

/**
 * Brings a new session to where the run was. If the journal does not lead past the saved best, the
 * search starts again from that, whose failure gave the hints.
 */
export async function catchUp(folder: ResultFolder, meter: Meter, givens: Told): Promise<Search> {
  const { best: saved, notice } = meter;
  const { journal, snapshot, run: { options } } = folder;
  const search = journal.current && await meter.uncharged(() => replay(folder, meter, givens));
  if (search) return search;
  notice(
    `the journal ${journal.current ? "is incomplete" : "is from another version of the search"}, ` +
      "so the search continues from the best result",
  );
  const bests = new EarlierBests(snapshot.files);
  bests.add(saved);
  return restartAt(bests, folder, options, givens);
}

/** A search from the newest of these results, with a new journal. */
export function restartAt(
  bests: EarlierBests,
  folder: ResultFolder | undefined,
  options: SearchOptions,
  givens: Told,
): Search {
  const start = bests.newest;
  folder?.restartJournal(start);
  const hints = folder?.journal.startHints(givens.hints) ?? givens.hints;
  const session = new Session(start, options, { ...givens, hints });
  return { session, bests, fromOriginal: false };
}

/** Feeds the journal to a session, from its checkpoint if it has one. */
async function replay(
  folder: ResultFolder,
  meter: Meter,
  { hints, ...circumstances }: Told,
): Promise<Search | undefined> {
  const { journal, snapshot, run: { options } } = folder;
  const start = folder.readStart();
  const files = start ?? snapshot.files;
  const checkpoint = journal.takeCheckpoint();
  if (checkpoint && checkpoint.start !== digest(unedited(files))) return undefined;
  const givens = checkpoint ? { checkpoint } : { hints: journal.startHints(hints) };
  const session = new Session(files, options, { ...circumstances, ...givens });
  const bests = new EarlierBests(snapshot.files);
  if (start) bests.add(start);
  const slice = new TimeSlice();
  const began = meter.seconds;
  let nextNotice = began + FIRST_NOTICE_SECONDS;
  let best = session.best;
  // With a build cache, a result is saved only after its check, so a checkpoint may be past it.
  const isPastSaved = checkpoint !== undefined &&
    (snapshot.buildCaches.length > 0 || Boolean(folder.run.failure?.view?.warm?.length)) &&
    totalBytes(best) <= totalBytes(meter.best);
  // A checkpoint skips the results before it, so this one is all that there is to go back to.
  const seen = checkpoint && folder.readSeen();
  if (seen && totalBytes(seen) > totalBytes(best)) bests.add(seen);
  if (isPastSaved) bests.add(meter.best);
  if (checkpoint) bests.add(best);
  let metSaved = isPastSaved || sameFiles(best, meter.best);
  while (true) {
    if (!session.advance()) {
      const request = session.next();
      const answer = request && journal.take(request.id);
      if (answer) session.receive(request, answer);
      else if (session.best === best) break;
    }
    if (session.best !== best) {
      bests.add(best = session.best);
      metSaved ||= sameFiles(best, meter.best);
    }
    if (slice.isOver) await slice.pause();
    meter.signal.throwIfAborted();
    if (meter.seconds < nextNotice) continue;
    const { consumed } = session.counts;
    meter.notice(
      `catching up: ${formatCount(consumed)} of about ${formatCount(meter.tests)} tests`,
    );
    nextNotice = began + 2 * (meter.seconds - began);
  }
  return metSaved ? { session, bests, fromOriginal: !start } : undefined;
}
