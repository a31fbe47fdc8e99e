// A candidate that will not compile needs no test, but only if the test minds that. A compiler may
// well crash on such a program, so the first few are tested all the same.

import { factsAround, isCheckable } from "../../syntax/typing/check.ts";
import type { Outcome } from "../model/model.ts";
import type { Draft } from "../revision.ts";

/** A `sure` fault is an error wherever it is. Whether a `likely` one is depends on the compiler's flags. */
export type Fault = "sure" | "likely";

/** What the tests of candidates with a fault have shown. */
interface Tally {
  /** How many would have been accepted since the last that was, if the test did not mind. */
  readonly evidence: number;
  readonly accepted: number;
  /** The size of the files at the latest of them. */
  readonly solid: number;
}

export type Trust = { readonly [fault in Fault]?: Tally };

/** The evidence that ends the tests, and the factor by which each acceptance raises it. */
const ENOUGH = { evidence: 1.5, factor: 4 };
/** Each reported error counts for this much at least, so ten in a row are always enough. */
const LEAST_WEIGHT = 0.16;
/** After so many acceptances the test does not mind, and no candidate is checked. */
const MOST_ACCEPTED = 3;
/** One more is tested whenever the files have shrunk to this share. */
const RETEST_SHARE = 1 / 4;

interface Signs {
  /** A name loses its last definition and keeps a use. */
  readonly orphansAName: boolean;
  /** The names that a test misses will be put back, so those are no fault. */
  readonly isAmended: boolean;
}

/** The fault that a candidate has and its revision lacks, if its text shows one. */
export function faultOf(
  draft: Draft,
  trust: Trust,
  { orphansAName, isAmended }: Signs,
): Fault | undefined {
  const { parsed, frame } = draft.revision;
  if (frame || (trust.sure?.accepted ?? 0) >= MOST_ACCEPTED) return undefined;
  const [{ file: index }] = draft.edits;
  const file = parsed[index];
  if (!isCheckable(file) || draft.edits.some((edit) => edit.file !== index || !edit.text)) {
    return undefined;
  }
  // A header may declare again what its includer does.
  if (parsed.length > 1 && file.language.profile.declarators) return undefined;
  const [before, after] = factsAround(file, draft.edits) ?? [];
  const kind = before && after?.newFault(before)?.kind;
  if (kind === "name" && isAmended) return undefined;
  if (kind && kind !== "call") return "sure";
  if (isAmended) return undefined;
  return kind || orphansAName ? "likely" : undefined;
}

/** A program that has been seen to run must compile, so for that no evidence is needed at first. */
export function isTrusted(trust: Trust, fault: Fault, solid: number, runs: boolean): boolean {
  const { evidence = 0, accepted = 0, solid: tested = 0 } = trust[fault] ?? {};
  if (runs && fault === "sure" && !accepted) return true;
  return evidence >= ENOUGH.evidence * ENOUGH.factor ** accepted && solid > tested * RETEST_SHARE;
}

/** `chance` is that of the candidate to keep the failure, had it been valid. */
export function afterTest(
  trust: Trust,
  fault: Fault,
  outcome: Outcome,
  chance: number,
  solid: number,
): Trust {
  const { evidence = 0, accepted = 0 } = trust[fault] ?? {};
  // A test that reports no error may have rejected it for another reason.
  const isError = outcome !== "valid" && outcome !== "rejected";
  const weight = isError ? Math.max(chance, LEAST_WEIGHT) : chance / 4;
  const tally = outcome === "accepted"
    ? { evidence: 0, accepted: accepted + 1, solid }
    : { evidence: evidence + weight, accepted, solid };
  return { ...trust, [fault]: tally };
}
