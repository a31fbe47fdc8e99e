import { replace } from "../../edit/changes.ts";
import { priority } from "../../edit/limits.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { encloses, spanOf } from "../../edit/places.ts";
import { withRecorder } from "../../edit/recording.ts";
import { failingFile, keysOf, traceOf } from "../../edit/trace.ts";
import { PROBE_MARK } from "../../model/hints.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { fill } from "../../syntax/runtime.ts";
import { type Term, termsOf } from "../../syntax/terms/terms.ts";
import { bareBodyAround, canWrap, peekOffset, watchable } from "../../syntax/terms/watching.ts";
import { canStart } from "./entry.ts";

/** A larger file has more to gain from deletion first. */
const COMFORTABLE_BYTES = 32 * 1024;
const PROMISING_FACTOR = 8;
/** A smaller file has too little code for values to replace. The limit is lower once a probe works. */
const SMALLEST_BYTES = { untried: 100, working: 40 };
/** Reports are limited so that loops stay quick. The watched terms share the limit. */
const REPORTS = { inAll: 60_000, leastForEach: 500 };
/** Past so many terms even that least is shared, or the reports would not all be kept. */
const MANY_TERMS = 400;
/** A longer term nests too deeply to copy its text for each level. */
const LONGEST_TERM = 4096;

/** Runs a copy that reports the values of its expressions: `f(a)` → `note(1, f(note(2, a)))`. */
export const probe: Edit = {
  invents: true,
  *propose(document) {
    const file = failingFile(document);
    const { probed, spots, isUnheard, isRun, unrun } = document.clues;
    if (isUnheard) return;
    if (!file || file.size < SMALLEST_BYTES[probed?.length ? "working" : "untried"]) return;
    // Where the failure names its file, a slice can leave all the others behind.
    const isNamed = document.clues.spots.some((spot) => spot.file === file);
    // Nor is a probe a gamble once a lighter one has been heard.
    const comfortable = COMFORTABLE_BYTES * (isNamed || isRun ? PROMISING_FACTOR : 1);
    const share = priority(document, file.size, comfortable);
    if (!share || !canStart(document, file)) return;
    // One misread term breaks the whole copy, so a probe with no reports is followed by a plainer one.
    const isPlain = probed?.length === 0;
    const isTelling = (term: Term): boolean =>
      spots.length ? spots.some((spot) => encloses(spot, term)) : term.reach === "path";
    const isChosen = (term: Term): boolean =>
      (!isPlain || isTelling(term)) &&
      !unrun?.has(document.originOf(file.statementAt(term.first)));
    const change = () => instrumented(file, isChosen);
    // While the place at which two runs part is known and still there, a probe has little to add.
    const trace = probed?.length ? traceOf(document, file) : undefined;
    const news = trace?.difference.length ? 1 / 16 : 1;
    const gain = 2 * news * share * (isNamed ? document.size : file.size);
    yield { ...single(isPlain ? "plain" : "full", [point(file, 0)], gain, change), isProbe: true };
  },
};

function instrumented(file: ParsedFile, isChosen: (term: Term) => boolean): Change[] {
  const terms = termsOf(file);
  if (!terms) return [];
  const { recorder, recorder: { wrap = "", peek } } = terms.runtime;
  const keys = keysOf(terms);
  const halves = (template: string, term: Term): string[] =>
    template.split("$value").map((half) =>
      fill(half, { key: `${keys.get(term)}`, plain: term.text })
    );
  const insert = (offset: number, text = ""): Change => replace(point(file, offset), text);
  // Inner terms first, as they are evaluated.
  const chosen = watchable(terms).filter(isChosen)
    .sort((a, b) => a.last - b.last || b.first - a.first);
  const wrapped = chosen.filter((term) => term.text.length <= LONGEST_TERM && canWrap(terms, term));
  const peeks = chosen.flatMap((term) => {
    const offset = peekOffset(terms, term);
    if (offset === undefined) return [];
    // It may be the target itself that fails, so its parts cannot wait for their wrappers.
    const parts = wrap ? chosen.filter((part) => encloses(term, part)) : [term];
    return parts.map((part) => insert(offset, halves(peek, part).join(part.text)));
  });
  const bodies = new Map(
    chosen.filter((term) => peekOffset(terms, term) !== undefined)
      .flatMap((term) => bareBodyAround(terms, term) ?? []).map((
        body,
      ) => [body.first, spanOf(body)]),
  );
  const least = REPORTS.leastForEach * Math.min(1, MANY_TERMS / chosen.length) ** 2;
  const most = Math.ceil(Math.max(least, REPORTS.inAll / (chosen.length + 1)));
  return withRecorder(file, recorder, { mark: PROBE_MARK, most: `${most}` }, [
    ...wrapped.map((term) => insert(term.end, halves(wrap, term)[1])),
    ...Array.from(bodies.values(), ({ start }) => insert(start, "{")),
    ...peeks,
    ...Array.from(bodies.values(), ({ end }) => insert(end, "}")),
    ...wrapped.toReversed().map((term) => insert(term.start, halves(wrap, term)[0])),
  ]);
}
