import type { Document } from "../../edit/document.ts";
import { withRepairs } from "../../edit/repairs.ts";
import { byPosition, type Edit } from "../../source/edit.ts";
import type { Lesson } from "./memory.ts";
import type { Offer } from "./plan.ts";
import type { Revision } from "../revision.ts";
import { compareSizes } from "../size.ts";
import { type Next, Probe } from "../step.ts";

/** A verdict that opens new work ends the round before offers worth less than this share of it. */
const WINDOW = 0.3;
/** A round that falls this many successes short of its promise is planned anew. */
const SURPRISE = 3;

export interface Round {
  readonly revision: Revision;
  readonly document: Document;
  readonly offers: readonly Offer[];
  /** The round ends with this many successes. */
  readonly quota: number;
  readonly keepsFiles: boolean;
  end(lessons: Lesson[], successes: Probe[]): Next;
}

/** A list that shares its tail with the lists of other futures. */
interface Lessons {
  readonly lesson: Lesson;
  readonly earlier: Lessons | undefined;
  /** The successes that the chances of all these attempts promised. */
  readonly expected: number;
}

/**
 * Tries offers in order, each on the same frozen revision, so that all can run at once. An offer
 * that overlaps a success is passed over. Where the round ends depends on the verdicts alone.
 */
export function runRound(round: Round): Next {
  const { offers, revision } = round;
  const probes = new Map<Offer, Probe | undefined>();

  const probeFor = (offer: Offer): Probe | undefined => {
    if (!probes.has(offer)) {
      const { lead, from, to, chance } = offer;
      const changes = withRepairs(round.document, lead.proposal.change(from, to));
      const draft = revision.draft(
        round.keepsFiles
          ? changes.map((change) => ({ ...change, text: change.text ?? "" }))
          : changes,
      );
      const isSmaller = draft && compareSizes(draft.size, revision.size) < 0;
      const { name, isCosmetic } = lead.pass;
      probes.set(offer, isSmaller ? new Probe(name, draft, chance, { isCosmetic }) : undefined);
    }
    return probes.get(offer);
  };

  const from = (index: number, bar: number, successes: Probe[], lessons?: Lessons): Next => {
    const isMisled = (lessons?.expected ?? 0) - successes.length > SURPRISE;
    for (; index < offers.length && successes.length < round.quota && !isMisled; index++) {
      const offer = offers[index];
      if (offer.score < bar) break;
      const probe = probeFor(offer);
      const raised = Math.max(bar, offer.score * WINDOW);
      const barOnFailure = offer.attempt === "half" || offer.to - offer.from > 1 ? raised : bar;
      if (!probe) {
        const expected = lessons?.expected ?? 0;
        lessons = { lesson: lessonOf(offer, false, false), earlier: lessons, expected };
        bar = barOnFailure;
      } else if (!successes.some(({ draft }) => overlap(draft.edits, probe.draft.edits))) {
        const after = (interesting: boolean): Next => {
          const expected = (lessons?.expected ?? 0) + offer.chance;
          const learnt = { lesson: lessonOf(offer, interesting, true), earlier: lessons, expected };
          return interesting
            ? from(index + 1, raised, [...successes, probe], learnt)
            : from(index + 1, barOnFailure, successes, learnt);
        };
        return { probe, after };
      }
    }
    return () => {
      const all: Lesson[] = [];
      for (let list = lessons; list; list = list.earlier) all.push(list.lesson);
      return round.end(all.reverse(), successes);
    };
  };

  return from(0, 0, []);
}

function lessonOf(offer: Offer, succeeded: boolean, wasTested: boolean): Lesson {
  const { lead, from, to, sort } = offer;
  return {
    scale: wasTested ? offer.scale : undefined,
    key: lead.key,
    attemptKey: lead.attemptKey(from, to),
    sort: wasTested ? sort : undefined,
    failure: succeeded ? undefined : lead.failure(from, to, wasTested),
    mass: lead.mass(from, to),
  };
}

/** Whether any two of these sorted edits share a byte, or start at the same one. */
function overlap(left: readonly Edit[], right: readonly Edit[]): boolean {
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    const leftLeads = byPosition(left[i], right[j]) <= 0;
    const [first, second] = leftLeads ? [left[i], right[j]] : [right[j], left[i]];
    const meets = second.start < first.end || second.start === first.start || first.text === null;
    if (first.file === second.file && meets) return true;
    if (leftLeads) i++;
    else j++;
  }
  return false;
}
