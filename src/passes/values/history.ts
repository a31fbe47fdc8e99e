// Failures that come from what was done to an object before: it was freed, closed or moved.

import type { Document } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import type { Trace } from "../../edit/trace.ts";
import { wordSet } from "../../syntax/terms/bindings.ts";
import { routinesOf } from "../../syntax/terms/routines.ts";
import { statementAround, valueIn } from "../../syntax/terms/statements.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import { Excerpt } from "./excerpt.ts";
import type { Scene } from "./scenes.ts";
import { staged } from "./staging.ts";

const MOST_SPOILS = 2;

/** The latest paths that were given to a word such as `free` or `close`. */
export function spoils({ latest, terms: { file, runtime } }: Trace): Term[] {
  const { tokens } = file;
  const own = new Set([...routinesOf(file).values()].map(({ name }) => name));
  const spoilers = [...wordSet(runtime.spoilers)].filter((word) => !own.has(word));
  return latest.filter(({ reach, first, last, isReceiver }) => {
    const verbs = isReceiver ? [last + 1] : [first - 1, first - 2, tokens.partner(first - 1) - 1];
    return reach === "path" && verbs.some((at) => spoilers.includes(tokens.text(at)));
  }).slice(0, MOST_SPOILS);
}

/** A path in a scene that holds an object: the latest pointer that is followed, or else the first. */
export function subjectOf(trace: Trace, scene: Scene): Term | undefined {
  const isObject = (term: Term): boolean => {
    const { literal = "0", type = "" } = trace.at(term) ?? {};
    return term.reach === "path" && (!literal || type.endsWith("*"));
  };
  const objects = trace.terms.within(scene).flatMap((chain) =>
    chain.findLast((term) => isObject(term) && term.isReceiver) ?? chain.find(isObject) ?? []
  );
  const isFollowed = (term: Term): boolean => term.file.tokens.text(term.last) === "->";
  return trace.latest.find((term) => objects.includes(term) && isFollowed(term)) ?? objects[0];
}

/**
 * Makes one object, spoils it and runs the scene on it. It is made as the spoiled path was or, with
 * `fromSubject`, as the scene's was, which may then be a pointer into the spoiled one.
 */
export function replayed(
  document: Document,
  trace: Trace,
  scene: Scene,
  [spoiled, subject]: readonly [Term, Term],
  fromSubject: boolean,
): Change[] {
  const excerpt = new Excerpt(trace, { replacesCalls: true });
  const { prologue } = excerpt;
  const name = excerpt.remake(fromSubject ? subject : spoiled);
  if (!name) return [];
  const word = spoiled.file.tokens.text(spoiled.last - 1);
  prologue.share(subject, name);
  prologue.share(spoiled, fromSubject && prologue.names.includes(word) ? word : name);
  const statement = statementAround(spoiled.file.nodeAt(spoiled.first));
  // In `p = realloc(p, n)` the assignment would mend what the call has spoiled.
  const call = statement.text.startsWith(spoiled.text) && valueIn(statement);
  const { terminator } = spoiled.file.language.style;
  prologue.statements.push(call ? excerpt.textOf(call) + terminator : excerpt.textOf(statement));
  return staged(document, trace, scene, excerpt, false);
}
