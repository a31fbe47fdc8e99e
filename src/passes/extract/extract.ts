import { unlessOnlyBlanks } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { type Change, type Edit, type Proposal, single } from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import { failingFile, type Trace, traceOf } from "../../edit/trace.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { callsOf, routinesOf } from "../../syntax/terms/routines.ts";
import { statementAround } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { canStart, mainOf } from "./entry.ts";
import { Excerpt, type Filling } from "./excerpt.ts";
import { guessesFor } from "./guesses.ts";
import { afterInvalidation } from "./invalidation.ts";
import { risksIn } from "./risks.ts";
import { type Slice, slicesOf, suspects } from "./slices.ts";
import { standalone } from "./standalone.ts";

/** Only the slices of so many of the likeliest statements get every filling. */
const LIKELIEST = 2;
const MOST_GUESSES = 6;
const COMFORTABLE_BYTES = 4096;
/** A smaller program has no chain of calls left to skip. */
const SMALLEST_BYTES = 120;
/** How many guesses each of the likeliest operations gets, when nothing says which one fails. */
const GUESSES = [8, 6, 4, 4, 4, 4];

const EXTENT_RANKS = { operation: 0, value: 0, statement: 1, block: 3, routine: 4 };

/**
 * Runs the failing code alone, on the values that a probe saw or that the failure suggests:
 * `def f(d, k): return d[k] … f(load(), key())` → `{1:2}[3]`.
 */
export const extractObserved: Edit = {
  isolates: true,
  invents: true,
  *propose(document) {
    const file = document.clues.probed && failingFile(document);
    const trace = file && canStart(document, file) && traceOf(document, file);
    if (!trace) return;
    // If the reports are all of code that has gone since, the next probe will tell more than a guess.
    if (trace.latest.length) yield* observed(document, trace);
    else if (trace.lines.length <= 1) yield* named(document, trace);
  },
};

/**
 * Where nothing says where the failure is, runs the likeliest operations alone on guessed values:
 * `def f(a): return 1/a … f(g(h()))` → `1/0`. It also moves a body into the entry point.
 */
export const extractGuessed: Edit = {
  isolates: true,
  stage: "fine",
  invents: true,
  *propose(document) {
    const file = failingFile(document);
    const share = file ? priority(document, file.size, COMFORTABLE_BYTES) : 0;
    const trace = file && traceOf(document, file);
    if (!trace) return;
    const offer = (kind: string, rank: number, slice: Slice, fillings: Filling[]): Proposal[] =>
      offers(kind, rank, slice, share * file.size, fillings.map(filled(document, trace, slice)));
    for (const slice of movableBodies(document, file)) {
      yield* offer("body", 0, slice, [{ guess: () => "0" }]);
    }
    if (file.size < SMALLEST_BYTES || !canStart(document, file)) return;
    for (
      const [rank, { slice }] of risksIn(document, trace.terms).slice(0, GUESSES.length).entries()
    ) {
      yield* offer("blind", rank, slice, [
        ...guessesFor(document, trace, slice, GUESSES[rank] ?? 1),
        {},
      ]);
    }
  },
};

type Build = () => Change[];

function offers(
  kind: string,
  rank: number,
  slice: Slice,
  gain: number,
  builds: Build[],
): Proposal[] {
  return builds.map((build, index) => {
    const features = {
      kind,
      variant: slice.extent,
      rank: rank + index + EXTENT_RANKS[slice.extent],
    };
    return {
      ...single(features, [spanOf(slice)], gain, () => unlessOnlyBlanks(build())),
      label: `${index}`,
    };
  });
}

function filled(
  document: Document,
  trace: Trace,
  slice: Slice,
  prints = false,
): (filling: Filling) => Build {
  return (filling) => () => standalone(document, trace, slice, new Excerpt(trace, filling), prints);
}

function* observed(document: Document, trace: Trace): Generator<Proposal> {
  // In a project, the other files go too.
  const gain = document.size;
  for (const [rank, statement] of suspects(trace, document.clues.spots).entries()) {
    for (const slice of slicesOf(trace, statement)) {
      const builds = fillingsFor(trace, slice, rank).map(
        filled(document, trace, slice, trace.hasDiverged),
      );
      yield* offers("seen", 2 * rank, slice, gain, builds);
      if (rank < LIKELIEST) {
        yield* offers("invalidated", rank, slice, gain, afterInvalidation(document, trace, slice));
      }
    }
  }
  for (const marked of trace.terms.runtime.tell ? trace.fork : []) {
    const { file, first, last } = statementAround(marked.file.nodeAt(marked.first));
    const slice: Slice = { file, first, last, extent: "statement" };
    yield* offers("fork", 0, slice, gain, [filled(document, trace, slice)({ marked })]);
  }
}

function fillingsFor(trace: Trace, slice: Slice, rank: number): Filling[] {
  const isCompiled = !!trace.terms.runtime.entry;
  const isOneStatement = slice.extent !== "block" && slice.extent !== "routine";
  const isLikely = rank < LIKELIEST;
  return [
    ...isOneStatement || isLikely ? [{ replacesCalls: isOneStatement, binds: isCompiled }] : [],
    ...isOneStatement && isLikely ? [{ binds: !isCompiled && trace.hasDiverged }] : [],
    ...isOneStatement && !rank && !isCompiled ? [{ keepsPaths: true, binds: true }] : [],
    ...isLikely ? [{ remakesObjects: true, binds: isCompiled }] : [],
  ];
}

/** The probe never ran or its reports were lost, so only the failure's lines and frames are known. */
function* named(document: Document, trace: Trace): Generator<Proposal> {
  const [statement] = suspects(trace, document.clues.spots);
  const slices = statement ? slicesOf(trace, statement) : risksIn(document, trace.terms)
    .filter(({ isNamed }) => isNamed).slice(0, LIKELIEST).map(({ slice }) => slice);
  for (const [index, slice] of slices.entries()) {
    const isGuessed = !index || slice.extent === "operation";
    const fillings = [...isGuessed ? guessesFor(document, trace, slice, MOST_GUESSES) : [], {}];
    const builds = fillings.map(filled(document, trace, slice));
    yield* offers(
      statement ? "named line" : "named frame",
      statement ? 0 : index,
      slice,
      document.size,
      builds,
    );
  }
}

/** A compiler sees code whether or not it is called, and the entry point has the shortest header. */
function movableBodies(document: Document, file: ParsedFile): Slice[] {
  const main = mainOf(document);
  const routines = routinesOf(file);
  // Operators and constructors define no name, and so are not among the routines.
  const isCode = ({ role, statement }: Node): boolean => {
    const [owner] = document.names.definedBy(statement) ?? [];
    return role === "body" && (!owner || routines.has(owner.node));
  };
  const bodies = file.language.profile.runtime?.entry ? file.nodes[0]?.nearest(isCode) ?? [] : [];
  return bodies.flatMap(({ statement, children: [block] }) => {
    const routine = statement && routines.get(statement);
    const isRun = main && routine && (routine === main || callsOf(routine).length);
    return block && !isRun
      ? [{ file, first: block.first, last: block.last, extent: "routine" }]
      : [];
  });
}
