import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { blockOf } from "../../edit/meanings.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { type Trace, traceOf } from "../../edit/trace.ts";
import { callsOf, routinesOf } from "../../syntax/terms/routines.ts";
import { canStart, mainOf } from "./entry.ts";
import { Excerpt, type Manner } from "./excerpt.ts";
import { guessesFor } from "./guesses.ts";
import { jumpTo } from "./jump.ts";
import { failingFile } from "./probe.ts";
import { risksIn } from "./risks.ts";
import type { Scene } from "./scenes.ts";
import { staged } from "./staging.ts";

const COMFORTABLE_BYTES = 4096;
/** In a smaller program there is no chain left to skip. */
const SMALLEST_BYTES = 120;
/** How many guesses the likeliest operations get. */
const GUESSES = [8, 6, 4, 4, 4, 4];

/**
 * Where nothing says where the failure is, runs the likeliest operations alone on guessed values:
 * `def f(a): return 1/a … f(g(h()))` → `1/0`. It also moves an uncalled body into the entry point.
 */
export const blindJump: Pass = {
  name: "blind-jump",
  description: "run a likely operation alone, with guessed values",
  stage: "fine",
  invents: true,
  *propose(document) {
    const file = failingFile(document);
    const chance = file ? 0.1 * priority(document, file.size, COMFORTABLE_BYTES) : 0;
    const trace = file && traceOf(document, file);
    if (!trace) return;
    const offer = (
      scene: Scene,
      kind: string,
      label: string,
      manner: Manner,
      odds: number,
    ): Proposal => {
      const change = () => staged(document, trace, scene, new Excerpt(trace, manner), false);
      return { ...jumpTo(scene, kind, chance * odds, change), label };
    };
    for (const scene of uncalledBodies(document, trace)) {
      yield offer(scene, "body", "", { guess: () => "0" }, 3);
    }
    if (file.size < SMALLEST_BYTES || !canStart(document, file)) return;
    const risks = risksIn(document, trace.terms).slice(0, GUESSES.length);
    for (const [rank, { scene }] of risks.entries()) {
      const manners = [...guessesFor(document, trace, scene, GUESSES[rank] ?? 1), {}];
      for (const [index, manner] of manners.entries()) {
        yield offer(scene, "operation", `${index}`, manner, 0.8 ** (rank + index));
      }
    }
  },
};

/** A compiler sees a function whether or not it is called, and the entry point needs no header. */
function uncalledBodies(document: Document, { terms: { file, runtime } }: Trace): Scene[] {
  const main = mainOf(document);
  return [...runtime.entry ? routinesOf(file).values() : []].flatMap((routine) => {
    const block = routine !== main && !callsOf(routine).length && blockOf(routine.definition);
    return block ? [{ file, first: block.first, last: block.last, extent: "routine" }] : [];
  });
}
