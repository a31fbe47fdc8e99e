import type { Credit, Draft, Revision } from "./revision.ts";

/** A candidate that a search wants a verdict on. */
export class Probe {
  readonly pass: string;
  readonly draft: Draft;
  /** How likely it is thought to be interesting. */
  readonly chance: number;
  readonly credits: readonly Credit[];
  /** The layout is accepted although it is not smaller. */
  readonly isLayout: boolean;
  readonly isCosmetic: boolean;
  #result: Revision | undefined;

  constructor(
    pass: string,
    draft: Draft,
    chance: number,
    more: { credits?: readonly Credit[]; isLayout?: boolean; isCosmetic?: boolean } = {},
  ) {
    this.pass = pass;
    this.draft = draft;
    this.chance = chance;
    const bytesRemoved = draft.revision.size.bytes - draft.size.bytes;
    this.credits = more.credits ?? [{ pass, accepted: 1, bytesRemoved }];
    this.isLayout = more.isLayout ?? false;
    this.isCosmetic = more.isCosmetic ?? false;
  }

  /** The revision that accepting it gives. */
  get result(): Revision {
    return this.#result ??= this.draft.revision.after(this.draft, this.credits, this.isCosmetic);
  }
}

/**
 * A state of a search. It never changes, so the session can follow verdicts that it has only
 * guessed and then come back.
 */
export interface Step {
  readonly probe: Probe;
  after(interesting: boolean): Next;
}

/** The next step, costly work that leads towards it, or the end of the search. */
export type Next = Step | (() => Next) | undefined;
