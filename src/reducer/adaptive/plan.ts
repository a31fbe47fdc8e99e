import { Document } from "../../edit/document.ts";
import type { Pass, Stage } from "../../edit/pass.ts";
import { type Group, groupsOf } from "./groups.ts";
import { Lead } from "./lead.ts";
import type { Lesson, Memory } from "./memory.ts";
import type { Revision } from "../revision.ts";

/** A run of units to try, and what trying it is worth. */
export interface Offer extends Group {
  readonly lead: Lead;
  /** The attempts that it shares a learnt chance with. */
  readonly sort: string;
  readonly scale: Lesson["scale"];
  readonly chance: number;
  /** The bytes that the call is expected to save. */
  readonly score: number;
}

export type Effort = "quick" | "normal" | "max";

const LONGEST_ROUND = 256;
const FIRST_BREADTH = 400;
/** Above this size, cheap coarse cuts come first, for as long as they promise this share. */
const LARGE_BYTES = 256 * 1024;
const COARSE_SHARE = 1 / 16;
/** An offer that promises this share is taken without looking for a better one. */
const AMPLE_SHARE = 1 / 32;
/** A tree of more than this would not fit in memory. */
const LARGEST_PARSED_BYTES = 16 * 1024 * 1024;
const BYTES_PER_FILE = 256;
/** A failure is worth another try before the last lap once the files have shrunk to this share. */
const RETRY_SHARE = 0.5;
const RETRY_CHANCE = 0.05;
/** A kind of edit that has failed this often in a row is given up, unless effort is `max`. */
const PATIENCE = 40;
/** At `quick` effort a call must promise this many bytes, or this share of what is left. */
const QUICK_BYTES = 32;
const QUICK_SHARE = 1 / 8;

/** Chooses what to try next on one revision. Each pass proposes once, however many rounds ask. */
export class Planner {
  readonly revision: Revision;
  readonly #passes: readonly Pass[];
  readonly #document: Document;
  readonly #views = new Map<number, Document>();
  readonly #leads = new Map<string, Lead[]>();

  constructor(revision: Revision, passes: readonly Pass[]) {
    this.revision = revision;
    this.#passes = passes;
    this.#document = new Document(revision.parsed);
  }

  get document(): Document {
    return this.#document;
  }

  /** The best offers, best first. There are none at the fixpoint. */
  plan(memory: Memory, effort: Effort): Offer[] {
    const { bytes, files, solid } = this.revision.size;
    const lap: Offer[] = [];
    const least = effort === "quick" ? Math.min(QUICK_BYTES, solid * QUICK_SHARE) : 0;
    const offersAt = (stage: Stage, breadth = Infinity): Offer[] => {
      let due: Offer[] = [];
      for (const offer of this.offers(stage, memory, breadth)) {
        const isHopeless = effort !== "max" && offer.lead.count === 1 &&
          memory.streak(offer.sort) >= PATIENCE;
        if (isHopeless || offer.score < least) continue;
        const isDue = !offer.failure || solid <= offer.failure.solid * RETRY_SHARE;
        (isDue ? due : lap).push(offer);
        // Only a round's worth is used, and to hold the rest would swell the heap.
        if (due.length === 4 * LONGEST_ROUND) due = best(due);
      }
      return due;
    };

    const coarse = best(offersAt("coarse"));
    const isLarge = bytes + files * BYTES_PER_FILE > LARGE_BYTES;
    if (isLarge) {
      const unparsed = best([...coarse, ...offersAt("large")]);
      if (bytes > LARGEST_PARSED_BYTES) return unparsed.length ? unparsed : best(lap);
      const least = bytes * COARSE_SHARE;
      if (unparsed[0]?.score >= least) return unparsed.filter(({ score }) => score >= least / 2);
    }
    for (let breadth = FIRST_BREADTH;; breadth *= 4) {
      const offers = best([...coarse, ...offersAt("main", breadth)]);
      const { floor } = this.#view(breadth);
      // An offer on a node that was left out could hardly score more than half of its weight.
      if (offers[0]?.score >= Math.min(floor / 2, bytes * AMPLE_SHARE)) return offers;
      if (floor === 0) break;
      lap.length = 0;
    }
    for (const stage of effort === "max" ? ["fine", "max"] as const : ["fine"] as const) {
      const offers = offersAt(stage);
      if (offers.length) return best(offers);
    }
    // The oldest failures go first, so the lap ends one full turn after the last success.
    return lap.sort((a, b) => a.failure!.generation - b.failure!.generation || b.score - a.score)
      .slice(0, LONGEST_ROUND).map((offer) => ({ ...offer, score: 1 }));
  }

  /** All that the passes of a stage have to offer and that has not failed on this revision. */
  *offers(stage: Stage, memory: Memory, breadth: number = Infinity): Generator<Offer> {
    for (const lead of this.#leadsAt(stage, breadth)) {
      for (const group of groupsOf(lead, memory.history(lead.key))) {
        if (group.failure?.generation === this.revision.generation) continue;
        const { attempt, from, to } = group;
        if (memory.hasJustFailed(lead.attemptKey(from, to))) continue;
        const sort = `${lead.kind} ${attempt}`;
        const chance = attempt === "retry"
          ? memory.chance(sort, RETRY_CHANCE * Math.min(1, 3 * lead.proposal.chance))
          : memory.chance(sort, lead.proposal.chance);
        const gain = lead.gain(from, to);
        const scale = to - from === 1
          ? { name: `${Math.round(Math.log2(gain))}`, expected: chance }
          : undefined;
        const luck = scale ? memory.luck(scale.name) : 1;
        yield {
          ...group,
          lead,
          sort,
          scale,
          chance: Math.min(0.95, chance * luck),
          score: chance * luck * gain,
        };
      }
    }
  }

  #view(breadth: number): Document {
    if (!this.#views.has(breadth)) this.#views.set(breadth, this.#document.withBreadth(breadth));
    return this.#views.get(breadth)!;
  }

  #leadsAt(stage: Stage, breadth: number): Lead[] {
    let leads = this.#leads.get(`${stage} ${breadth}`);
    if (leads) return leads;
    this.#leads.set(`${stage} ${breadth}`, leads = []);
    const open = new Map<string, number[]>();
    for (const pass of this.#passes) {
      if ((pass.stage ?? "main") !== stage) continue;
      for (const proposal of pass.propose(this.#view(breadth))) {
        if (proposal.units.length) leads.push(new Lead(pass, proposal, this.revision, open));
      }
    }
    return leads;
  }
}

function best(offers: Offer[]): Offer[] {
  return offers.sort((a, b) => b.score - a.score).slice(0, LONGEST_ROUND);
}
