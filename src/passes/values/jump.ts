import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Proposal, single } from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import { type Trace, traceOf } from "../../edit/trace.ts";
import { statementAround } from "../../syntax/terms/statements.ts";
import { canStart } from "./entry.ts";
import { Excerpt, type Manner } from "./excerpt.ts";
import { guessesFor } from "./guesses.ts";
import { replayed, spoils, subjectOf } from "./history.ts";
import { failingFile } from "./probe.ts";
import { risksIn } from "./risks.ts";
import { type Scene, scenesOf, suspects } from "./scenes.ts";
import { staged } from "./staging.ts";

const CHANCES: Readonly<Record<Scene["extent"], number>> = {
  operation: 0.8,
  value: 0.7,
  statement: 0.65,
  block: 0.45,
  routine: 0.35,
};
/** Only so many suspects are tried in every extent and manner. */
const PRIME_SUSPECTS = 2;
const MOST_GUESSES = 6;

/**
 * Runs the failing code alone, on the values that it had:
 * `def f(d, k): return d[k] … f(load(), key())` → `{1:2}[3]`.
 */
export const jump: Pass = {
  name: "jump",
  description: "run the failing statement alone, with the values that it had",
  invents: true,
  *propose(document) {
    const file = document.clues.probed && failingFile(document);
    const trace = file && canStart(document, file) && traceOf(document, file);
    if (!trace) return;
    // What was seen is of code that has gone, and the next probe will tell more than a guess.
    if (!trace.latest.length && trace.lines.length > 1) return;
    // In a project, the other files go too.
    const gain = document.size;
    for (const proposal of (trace.latest.length ? observed : unobserved)(document, trace)) {
      yield { ...proposal, units: proposal.units.map((unit) => ({ ...unit, gain })) };
    }
  },
};

function* observed(document: Document, trace: Trace): Generator<Proposal> {
  for (const [rank, statement] of suspects(trace, document.clues.spots).entries()) {
    for (const scene of scenesOf(trace, statement)) {
      yield* offers(scene, "seen", rank, 1, withValues(document, trace, scene, rank));
      if (rank >= PRIME_SUSPECTS) continue;
      yield* offers(scene, "spoilt", rank, 1, afterSpoils(document, trace, scene));
    }
  }
  for (const term of trace.fork) {
    const { file, first, last } = statementAround(term.file.nodeAt(term.first));
    const scene: Scene = { file, first, last, extent: "statement" };
    const excerpt = () => new Excerpt(trace, { telling: term });
    if (!trace.terms.runtime.tell) continue;
    yield* offers(scene, "fork", 0, 1, [() => staged(document, trace, scene, excerpt(), false)]);
  }
}

/** The probe never ran or was not heard, so all that is known is what the failure names. */
function* unobserved(document: Document, trace: Trace): Generator<Proposal> {
  const [statement] = suspects(trace, document.clues.spots);
  const scenes = statement
    ? scenesOf(trace, statement)
    : document.clues.names.length
    ? risksIn(document, trace.terms).filter(({ isNamed }) => isNamed)
      .slice(0, PRIME_SUSPECTS).map(({ scene }) => scene)
    : [];
  for (const [index, scene] of scenes.entries()) {
    const ways = withGuesses(document, trace, scene, index === 0);
    yield* offers(scene, "guessed", statement ? 0 : index, statement ? 0.3 : 0.6, ways);
  }
}

function offers(scene: Scene, family: string, rank: number, odds: number, ways: Way[]): Proposal[] {
  return ways.map((change, index) => {
    const kind = `${scene.extent} ${family} ${Math.min(rank, PRIME_SUSPECTS)} ${index}`;
    return jumpTo(scene, kind, odds * CHANCES[scene.extent] * 0.85 ** index * 0.8 ** rank, change);
  });
}

export function jumpTo(
  scene: Scene,
  kind: string,
  chance: number,
  change: () => Change[],
): Proposal {
  return single(kind, chance, [spanOf(scene)], scene.file.size, change);
}

type Way = () => Change[];

function withValues(document: Document, trace: Trace, scene: Scene, rank: number): Way[] {
  const isCompiled = !!trace.terms.runtime.entry;
  const isOne = scene.extent !== "block" && scene.extent !== "routine";
  const isPrime = rank < PRIME_SUSPECTS;
  if (!isOne && !isPrime) return [];
  const manners: Manner[] = [
    { replacesCalls: isOne, binds: isCompiled },
    ...isOne && isPrime ? [{ binds: !isCompiled && trace.hasDiverged }] : [],
    ...isOne && !rank && !isCompiled ? [{ keepsPaths: true, binds: true }] : [],
    ...isPrime ? [{ remakesObjects: true, binds: isCompiled }] : [],
  ];
  return manners.map((manner) => () =>
    staged(document, trace, scene, new Excerpt(trace, manner), trace.hasDiverged)
  );
}

function afterSpoils(document: Document, trace: Trace, scene: Scene): Way[] {
  const subject = /value|statement/.test(scene.extent) && subjectOf(trace, scene);
  if (!subject) return [];
  return spoils(trace).flatMap((spoiled) =>
    [false, true].map((fromSubject) => () =>
      replayed(document, trace, scene, [spoiled, subject], fromSubject)
    )
  );
}

function withGuesses(document: Document, trace: Trace, scene: Scene, isFirst: boolean): Way[] {
  const guesses = isFirst || scene.extent === "operation"
    ? guessesFor(document, trace, scene, MOST_GUESSES)
    : [];
  return [...guesses, {}].map((manner) => () =>
    staged(document, trace, scene, new Excerpt(trace, manner), false)
  );
}
