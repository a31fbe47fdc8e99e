// Failures that come from what was done to an object earlier: it was freed, closed or moved.

import type { Document } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import type { Trace } from "../../edit/trace.ts";
import { wordSet } from "../../syntax/language.ts";
import { routinesOf } from "../../syntax/terms/routines.ts";
import { statementAround, valueIn } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import { Excerpt } from "./excerpt.ts";
import type { Slice } from "./slices.ts";
import { standalone } from "./standalone.ts";

const MOST_INVALIDATIONS = 2;

/**
 * For a use after free: programs that allocate the object, free it, and then run the slice on it.
 * The object is made either as the freed one was, or as the slice's was, which may be a pointer
 * into the freed one.
 */
export function afterInvalidation(
  document: Document,
  trace: Trace,
  slice: Slice,
): (() => Change[])[] {
  const used = /value|statement/.test(slice.extent) && objectIn(trace, slice);
  if (!used) return [];
  return invalidated(trace).flatMap((freed) =>
    [freed, used].map((made, index) => () => {
      const excerpt = new Excerpt(trace, { replacesCalls: true });
      const { prologue } = excerpt;
      const { file } = freed;
      const name = excerpt.remake(made);
      if (!name) return [];
      const word = file.tokens.text(freed.last - 1);
      prologue.share(used, name);
      prologue.share(freed, index && prologue.names.includes(word) ? word : name);
      const statement = statementAround(file.nodeAt(freed.first));
      // Of `p = realloc(p, n)` only the call is kept, since the assignment makes `p` valid again.
      const call = statement.text.startsWith(freed.text) && valueIn(statement);
      prologue.statements.push(
        call ? excerpt.textOf(call) + file.language.style.terminator : excerpt.textOf(statement),
      );
      return standalone(document, trace, slice, excerpt, false);
    })
  );
}

/** The latest variables and fields that were given to a library function such as `free` or `close`. */
function invalidated({ latest, terms: { file, runtime } }: Trace): Term[] {
  const { tokens } = file;
  const own = new Set([...routinesOf(file).values()].map(({ name }) => name));
  const verbs = wordSet(runtime.invalidators).difference(own);
  return latest.filter(({ reach, first, last, isReceiver }) => {
    const around = isReceiver ? [last + 1] : [first - 1, first - 2, tokens.partner(first - 1) - 1];
    return reach === "path" && around.some((at) => verbs.has(tokens.text(at)));
  }).slice(0, MOST_INVALIDATIONS);
}

/** The object that a slice uses: the pointer that it dereferenced last, or else its first object. */
function objectIn(trace: Trace, slice: Slice): Term | undefined {
  const isObject = (term: Term): boolean => {
    const { literal = "0", type = "" } = trace.at(term) ?? {};
    return term.reach === "path" && (!literal || type.endsWith("*"));
  };
  const objects = trace.terms.within(slice).flatMap((chain) =>
    chain.findLast((term) => isObject(term) && term.isReceiver) ?? chain.find(isObject) ?? []
  );
  const isDereferenced = (term: Term): boolean => term.file.tokens.text(term.last) === "->";
  return trace.latest.find((term) => objects.includes(term) && isDereferenced(term)) ?? objects[0];
}
