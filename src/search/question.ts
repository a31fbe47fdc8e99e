import type { Outlook } from "../model/event.ts";
import type { EditRequest } from "../model/outside_edit.ts";
import type { Candidate } from "../source/candidate.ts";
import { digest } from "./digest.ts";
import type { Credit, Draft, Revision } from "./revision.ts";
import type { Size } from "./size.ts";

/** A question as the world outside the engine sees it: a candidate to run. */
export interface TestRequest {
  /** A SHA-256 that no other candidate has. */
  readonly id: string;
  readonly pass: string;
  readonly candidate: Candidate;
  readonly bytes: number;
  /** An instrumented copy, which is run for what it prints and is never a result. */
  readonly isProbe: boolean;
  readonly outlook?: Outlook;
  /** An editor is to run on the candidate, in place of the test. */
  readonly asks?: EditRequest;
}

interface Traits {
  readonly credits?: readonly Credit[];
  readonly isCosmetic?: boolean;
  readonly outlook?: Outlook;
  readonly role?: Question["role"];
  readonly asks?: EditRequest;
}

/** A candidate that a search wants an answer on. */
export class Question {
  readonly pass: string;
  readonly draft: Draft;
  readonly credits: readonly Credit[];
  readonly isCosmetic: boolean;
  /** A `layout` becomes the result if nothing smaller follows it. A `probe` never does. */
  readonly role: "edit" | "layout" | "probe";
  readonly asks: EditRequest | undefined;
  readonly #outlook: Outlook | undefined;
  #result: Revision | undefined;
  #request: TestRequest | undefined;

  constructor(pass: string, draft: Draft, traits: Traits = {}) {
    this.pass = pass;
    this.draft = draft;
    const bytesRemoved = draft.revision.size.bytes - draft.size.bytes;
    this.credits = traits.credits ?? [{ pass, accepted: 1, bytesRemoved }];
    this.isCosmetic = traits.isCosmetic ?? false;
    this.role = traits.role ?? "edit";
    this.asks = traits.asks;
    this.#outlook = traits.outlook;
  }

  /** The revision that accepting it gives. */
  get result(): Revision {
    return this.#result ??= this.draft.revision.after(this.draft, this.credits, this.isCosmetic);
  }

  /** Frees what a guess of acceptance has parsed and planned, which its round would go on holding. */
  dropResult(): void {
    this.#result = undefined;
  }

  /** `result` for all of the input, of which the search may be looking at a part. */
  get wholeResult(): Revision {
    return this.result.frame?.wholeRevision(this.result) ?? this.result;
  }

  get wholeSize(): Size {
    const { revision, size } = this.draft;
    return revision.frame?.wholeSize(size) ?? size;
  }

  get request(): TestRequest {
    const { revision, base, edits } = this.draft;
    const candidate = { base, edits };
    const { asks } = this;
    return this.#request ??= {
      ...revision.frame?.wholeCandidate(candidate) ??
        { id: digest(candidate, asks && JSON.stringify(asks)), candidate },
      pass: this.pass,
      outlook: this.#outlook,
      bytes: this.wholeSize.bytes,
      isProbe: this.role === "probe",
      ...asks && { asks },
    };
  }
}
