import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Proposal, single } from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import { type Trace, traceOf } from "../../edit/trace.ts";
import { canStart } from "./entry.ts";
import { Excerpt, type Manner } from "./excerpt.ts";
import { guessesFor } from "./guesses.ts";
import { replayed, spoils, subjectOf } from "./history.ts";
import { failingFile } from "./probe.ts";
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
const MOST_GUESSES = 4;

/**
 * Runs the failing code alone, on the values that it had:
 * `def f(d, k): return d[k] … f(load(), key())` → `{1:2}[3]`.
 */
export const jump: Pass = {
  name: "jump",
  description: "run the failing statement alone, with the values that it had",
  invents: true,
  *propose(document) {
    const { probed, spots } = document.clues;
    const file = probed && (probed.length || spots.length) ? failingFile(document) : undefined;
    const trace = file && canStart(document, file) && traceOf(document, file);
    if (!trace) return;
    const hasRun = trace.latest.length > 0;
    for (
      const [rank, statement] of suspects(trace, spots).slice(0, hasRun ? Infinity : 1).entries()
    ) {
      for (const scene of scenesOf(trace, statement)) {
        const ways: Record<string, Way[]> = hasRun
          ? {
            seen: withValues(document, trace, scene, rank),
            spoilt: afterSpoils(document, trace, scene),
          }
          : { guessed: withGuesses(document, trace, scene) };
        for (const [family, own] of Object.entries(ways)) {
          for (const [index, change] of own.entries()) {
            const chance = CHANCES[scene.extent] * 0.85 ** index * 0.8 ** rank * (hasRun ? 1 : 0.3);
            const kind = `${scene.extent} ${family} ${Math.min(rank, PRIME_SUSPECTS)} ${index}`;
            yield jumpTo(scene, kind, chance, change);
          }
        }
      }
    }
  },
};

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

function withGuesses(document: Document, trace: Trace, scene: Scene): Way[] {
  const guesses = scene.extent === "statement"
    ? guessesFor(document, trace, scene, MOST_GUESSES)
    : [];
  return [...guesses, {}].map((manner) => () =>
    staged(document, trace, scene, new Excerpt(trace, manner), false)
  );
}
