import { statementOf } from "../../edit/calls.ts";
import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { orphansOf } from "../../edit/orphans.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { sizeOf, spanOf, type TokenRun } from "../../edit/places.ts";
import { detour, replacement } from "../../edit/proposals.ts";
import { expressionAt } from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { failingFile, type Sample, type Trace, traceOf } from "../../edit/trace.ts";
import { fill } from "../../syntax/runtime.ts";
import { valueGivenAt } from "../../syntax/terms/declarations.ts";
import { argumentFor, callsOf, routinesOf } from "../../syntax/terms/routines.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import { constants } from "./constants.ts";

/** Fewer are left to the edits of single places. */
const FEWEST_CALLS = 4;
const MOST_TYPES = 2;
/** A message also quotes plain names and numbers, which are seldom the type at fault. */
const TYPE_LIKE = /^[A-Z]|[\][<>()*&|]|^[iuf]\d/;

/**
 * Replaces an expression with the value that it is known to have: `f(total(rows) / 2)` →
 * `f(37.5)`.
 */
export const knownValues: Edit = {
  invents: true,
  *propose(document) {
    yield* constants(document);
    yield* quotedTypes(document);
    const file = document.clues.probed?.length ? failingFile(document) : undefined;
    const trace = file && traceOf(document, file);
    if (!trace) return;
    for (const term of trace.latest) {
      if (term.isPlace || statementOf(term) || trace.isUnfinished(term)) continue;
      yield* becoming(document, term.reach, term, trace.at(term));
    }
    yield* atSources(document, trace);
    yield* returnedValues(document, trace);
  },
};

/** Replaces many calls at once with what they always returned, and deletes what only they used. */
function* returnedValues(document: Document, trace: Trace): Generator<Proposal> {
  const calls: { term: Term; text: string }[] = [];
  for (const term of trace.terms.chains.flatMap((chain) => chain.toReversed())) {
    const seen = term.reach === "call" ? trace.at(term) : undefined;
    if (!seen?.literal || seen.varies || seen.isPartial || term.isPlace) continue;
    const isInner = term.first < (calls.at(-1)?.term.last ?? 0);
    const isWrong = trace.difference.includes(term);
    if (isInner || isWrong || statementOf(term) || trace.isUnfinished(term)) continue;
    const text = placed(term, seen.literal);
    if (text.length < document.weight(term)) calls.push({ term, text });
  }
  if (calls.length < FEWEST_CALLS) return;
  yield {
    kind: "returned",
    key: [],
    units: calls.map(({ term, text }) => unit(term, document.weight(term) - text.length)),
    change(from, to) {
      const chosen = calls.slice(from, to);
      return [
        ...chosen.map(({ term, text }) => replace(term, text)),
        ...cutItems(orphansOf(document, chosen.map(({ term }) => term))),
      ];
    },
  };
}

/**
 * Replaces the expression that a type error points at with any value of a type that the error
 * quotes, so that what made that type can go: `f(g(a))` → `f([] as any as string[])`.
 */
function* quotedTypes({ clues: { spots: [spot], values }, size }: Document): Generator<Proposal> {
  if (spot?.offset === undefined) return;
  const node = expressionAt(spot.file, spot.file.tokenAt(spot.offset));
  const { profile: { ofType }, types } = spot.file.language;
  const quoted = values.filter((value) => TYPE_LIKE.test(value) || types.has(value));
  for (const [rank, type] of quoted.slice(0, MOST_TYPES).entries()) {
    if (!node || !ofType || node.text.includes(type)) continue;
    const change = replace(node, fill(ofType, { type }));
    yield detour({ kind: "quoted type", rank }, [node], size / 4, [change]);
  }
}

/** Arithmetic is not watched, but the variable or parameter that takes its result is. */
function* atSources(document: Document, trace: Trace): Generator<Proposal> {
  const { terms, terms: { file } } = trace;
  const firstUse = (name: string, first: number, last: number): Sample | undefined => {
    const use = terms.within({ first, last }).find(([{ text }]) => text === name);
    return use && trace.at(use[0]);
  };
  for (const token of file.tokens.kinds.keys()) {
    const value = valueGivenAt(file, token);
    if (!value) continue;
    const end = file.statementAt(token).parent?.last ?? value.last;
    yield* becoming(document, "initial", value, firstUse(file.tokens.text(token), value.last, end));
  }
  for (const routine of routinesOf(file).values()) {
    const [call] = callsOf(routine).sort((a, b) => trace.orderIn(b) - trace.orderIn(a));
    for (const { first, last } of call ? routine.parameters : []) {
      const name = file.tokens.texts.slice(first, last).find((_, at) =>
        terms.writes.has(first + at)
      ) ?? "";
      const argument = call && argumentFor(routine, name, call);
      if (argument) {
        yield* becoming(
          document,
          "argument",
          argument,
          firstUse(name, routine.body.first, routine.body.last),
        );
      }
    }
  }
}

function becoming(
  document: Document,
  variant: string,
  run: TokenRun,
  seen: Sample | undefined,
): Proposal[] {
  if (!seen?.literal || seen.isPartial) return [];
  const text = placed(run, seen.literal);
  const kind = seen.varies ? "last seen" : "seen";
  const proposal = replacement(document, { kind, variant }, run, text);
  const growth = text.length - sizeOf(spanOf(run));
  // A longer value pays if it frees what the expression kept alive.
  const frees = document.weight(run) > 2 * text.length + sizeOf(spanOf(run));
  return growth < 0 ? [proposal] : frees ? [{ ...proposal, isDetour: true }] : [];
}
