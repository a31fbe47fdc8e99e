import type { Document } from "../../edit/document.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { hasRun } from "../../edit/recording.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { Draft, Revision } from "../revision.ts";
import type { Breakage, Fate } from "./breakage.ts";
import type { Losses, Need } from "./losses.ts";
import { classOf, LINE_BREAK, type TokenRuns } from "./token_runs.ts";

// What the model knows of a candidate. A feature is a name, under which `weights.json` may have a
// row. One that has none, such as a new kind of edit, starts at zero and is learnt in the run.

const LONGEST_EDIT = 100;
const RANKS = [1, 2, 3, 4, 5, 6, 7, 8];

/** Features that hold for all the attempts on a proposal. */
export function proposalFeatures({ name }: Pass, { kind, variant, rank = 0 }: Proposal): string[] {
  return [
    "any",
    `pass: ${name}`,
    `kind: ${name} ${kind}`,
    ...variant === undefined ? [] : [`variant: ${name} ${kind} ${variant}`],
    ...RANKS.filter((least) => least <= rank).map((least) => `rank: ${least} or later`),
  ];
}

interface Circumstances {
  /** Why this group of the proposal's units is next. */
  readonly basis: string;
  readonly units: number;
  readonly gain: number;
  readonly isolates: boolean;
  /** Of all the files, without blanks. */
  readonly size: number;
  /** How this group, or the one that it is half of, has failed before. */
  readonly failure?: { readonly outcome: string; readonly solid: number };
  /** Whether the text of a unit that is tried again has changed since. */
  readonly hasChanged: boolean;
  /** Of the code at which its error was. */
  readonly fate?: Fate;
}

type Rounded = ReturnType<typeof rounded>;

/** Circumstances with each amount rounded as its feature has it, so that many attempts are alike. */
export function rounded(attempt: Circumstances) {
  const { basis, gain, size, failure, isolates } = attempt;
  const retried = basis === "retry" ? failure : undefined;
  return {
    basis,
    units: bucket(attempt.units, 2, 2),
    size: bucket(size, 4, 4096),
    // The more an edit takes, the less likely it is, unless it is meant to keep only what fails.
    gain: isolates ? undefined : bucket(gain, 4, 1024),
    share: isolates ? undefined : bucket(size / gain, 2, 64),
    outcome: failure?.outcome,
    fate: retried && attempt.fate,
    hasChanged: retried && attempt.hasChanged,
    shrunk: retried && bucket(retried.solid / (retried.solid - size), 2, 16),
  };
}

/** Features of an attempt that are known before its candidate is built. */
export function attemptFeatures(
  pass: string,
  kind: string,
  { basis, units, size, gain, share, outcome, fate, hasChanged, shrunk }: Rounded,
): string[] {
  const features = [
    `sort: ${pass} ${kind}, ${basis} of ${units}`,
    `basis: ${basis} of ${units}`,
    `basis: ${basis} of ${units} in ${pass}`,
    `size: ${size}`,
  ];
  if (gain) features.push(`gain: ${gain}`, `share: 1/${share}`);
  if (outcome) features.push(`${basis} after: ${outcome}`);
  if (fate) features.push(`error since: ${outcome}, ${fate}`);
  if (hasChanged) features.push(`changed since: ${outcome}`);
  if (shrunk) features.push(`shrunk since by: 1/${shrunk}`);
  return features;
}

/** The same for a second try that mends what an attempt of this kind broke. */
export function mendFeatures(
  way: string,
  kind: string,
  outcome: string,
  count: number,
): string[] {
  return [
    "any",
    `kind: mend ${way}`,
    `sort: mend ${way} after ${outcome}`,
    `mend: ${way} in ${kind}`,
    ...count > 1 ? [`mend: ${way} again`] : [],
  ];
}

// The rest is known only once the candidate is built. Most of these features speak against it, so
// the chance without them is about the highest that it can have.

/** A short edit, word for word. It tends to fare alike wherever it is made, and by whichever pass. */
export function editFeatures({ base, edits }: Draft): string[] {
  const [{ file, start, end, text }] = edits;
  if (edits.length > 1 || !text || end - start + text.length > LONGEST_EDIT) return [];
  const [before, after] = [base[file].bytes.subarray(start, end), text].map(toByteString);
  return [`edit: ${before.trim()} → ${after.trim()}`];
}

/** Signs that a candidate will not parse. They need its files' tokens. */
export function syntaxFeatures(draft: Draft, runs: TokenRuns, pass: Pass): string[] {
  // Code that a pass has written for the purpose is seldom malformed, however new it looks.
  if (pass.invents && writesCode(draft)) return [];
  const { pairs, triples } = runs.newIn(draft);
  return [
    ...runs.unbalancedBy(draft).map((what) => `unbalances: ${what}`),
    ...pairs.length ? [`new pairs: ${bucket(pairs.length, 2, 2)}`] : [],
    ...triples.length ? [`new triples: ${bucket(triples.length, 2, 2)}`] : [],
    ...seamFeatures(draft),
    ...(pairs.length ? pairs : triples).slice(0, 2).map((run) => `new: ${run}`),
  ];
}

/** The tokens at the ends of a candidate's first edit, and what the tree makes of all between them. */
function seamFeatures({ revision, edits }: Draft): string[] {
  const [{ file: index, start, end, text }] = edits;
  const file = revision.parsed[index];
  if (edits.length > 2 || !text || file.isBinary) return [];
  const { tokens, tokens: { count, startsLine } } = file;
  const [first, last] = [file.tokenAt(start), file.tokenAt(end)];
  if (first >= count) return [];
  const head = classOf(tokens, first);
  const isInside = tokens.start(first) < start || last < count && tokens.start(last) < end;
  if (isInside || first === last) return [`cuts: inside ${head}`];
  const tail = classOf(tokens, last - 1);
  const before = first && !startsLine[first] ? classOf(tokens, first - 1) : LINE_BREAK;
  const after = last < count && !startsLine[last] ? classOf(tokens, last) : LINE_BREAK;
  const node = file.nodeAt(first).closest((around) => around.last >= last);
  const part = node?.first !== first || node.last !== last
    ? "part of"
    : node.isOptional
    ? "optional"
    : "whole";
  const filled = toByteString(text).trim() ? ", filled" : "";
  return [
    last - first === 1 ? head : `${head} … ${tail}`,
    `from ${before} | ${head}`,
    `to ${tail} | ${after}`,
    `${part} ${node?.shape} ${node?.role ?? ""}`.trim(),
  ].map((what) => `cuts: ${what}${filled}`);
}

/** Signs that a candidate loses what the failure names. */
export function failureFeatures(losses: Losses, { clues }: Document, { discards }: Pass): string[] {
  const lost = clues.spots.findIndex((spot) => losses.includes(spot));
  const what = lost ? "a caller" : "the failing place";
  return lost < 0 ? [] : [`${discards ? "deletes" : "rewrites"}: ${what}`];
}

/** A value that fits any type stops the program, so it is of little use in code that runs. */
export function stubFeatures({ changes }: Draft, document: Document): string[] {
  const stubs = changes.filter(({ file, start, end, text }) =>
    start < end && !!text && text.replace(/^\((.*)\)$/, "$1") === file.language.profile.anyValue
  );
  return stubs.some((stub) => hasRun(document, stub)) ? ["stubs code that ran"] : [];
}

/** Signs that a candidate loses code that the failure was found to need. */
export function needFeatures(
  losses: Losses,
  needs: readonly Need[],
  pass: Pass,
  now: { revision: Revision; fateOf(breakage: Breakage): Fate },
): string[] {
  const covered = needs.filter((need) => losses.covers(need));
  const fates = covered.flatMap(({ breakage }) =>
    breakage && !losses.takes(breakage.origin) ? now.fateOf(breakage) : []
  );
  const fate = fates.find((own) => own === "same") ?? fates.find((own) => own === "changed");
  const breaks = fate ? [`breaks: ${fate} code`, `breaks in: ${pass.name}`] : [];
  const lost = covered.filter(({ breakage }) => !breakage);
  if (!lost.length) return breaks;
  const size = now.revision.size.solid;
  const isRecent = lost.some(({ solid }) => solid < 2 * size);
  const what = lost.some(({ isProven }) => isProven) ? "needed" : "suspected";
  return [
    `loses places: ${what}, ${bucket(lost.length, 2, 4)}${isRecent ? "" : ", found long ago"}`,
    `loses places in: ${pass.name}`,
    ...breaks,
  ];
}

/** Whether it puts in more than a word, a number or an empty pair of brackets or quotes. */
function writesCode({ edits }: Draft): boolean {
  return edits.some(({ text }) =>
    text && !/^\s*(?:\w*|\W|\(\)|\[\]|\{\}|""|'')\s*$/.test(toByteString(text))
  );
}

/** The largest power of `base` that is at most `value`, from 1 up to `most`. */
function bucket(value: number, base: number, most: number): number {
  let power = 1;
  while (power < most && power * base <= value) power *= base;
  return power;
}
