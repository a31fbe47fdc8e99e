import type { Candidate } from "../source/candidate.ts";
import { digest } from "./digest.ts";
import type { Next, Probe, Step } from "./step.ts";

/** A candidate to run. */
export interface Request {
  /** The SHA-256 of its files. */
  readonly id: string;
  readonly pass: string;
  readonly candidate: Candidate;
  readonly bytes: number;
}

const requests = new WeakMap<Probe, Request>();

export function requestFor(probe: Probe): Request {
  let request = requests.get(probe);
  if (!request) {
    const { base, edits, size } = probe.draft;
    const candidate = { base, edits };
    request = { id: digest(candidate), pass: probe.pass, candidate, bytes: size.bytes };
    requests.set(probe, request);
  }
  return request;
}

/** A step in the tree of possible verdicts. Work done for a guess is kept for when it comes true. */
export class Branch {
  #next: Next;
  readonly #children: [Branch?, Branch?] = [];

  constructor(next: Next) {
    this.#next = next;
  }

  /** Whether `step` is known without costly work. */
  get isReady(): boolean {
    return typeof this.#next !== "function";
  }

  get step(): Step | undefined {
    while (typeof this.#next === "function") this.#next = this.#next();
    return this.#next;
  }

  after(interesting: boolean): Branch {
    return this.#children[Number(interesting)] ??= new Branch(this.step!.after(interesting));
  }
}
