// Where a variable's value comes from.

import type { TokenRun } from "../../edit/places.ts";
import type { Trace } from "../../edit/trace.ts";
import { isMember } from "../../syntax/terms/bindings.ts";
import { valueGivenAt } from "../../syntax/terms/declarations.ts";
import { argumentFor, callsOf, routineAt } from "../../syntax/terms/routines.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** The expression that gave its value to the name at this token: a right side, or an argument. */
export function sourceOf(trace: Trace, token: number): TokenRun | undefined {
  const { terms, terms: { file } } = trace;
  const name = file.tokens.text(token);
  const givings = file.tokens.texts.flatMap((text, at) => {
    const value = text === name ? valueGivenAt(file, at) : undefined;
    return value && !(value.first <= token && token < value.last) ? [{ at, value }] : [];
  });
  if (!isMember(file, token)) {
    const routine = routineAt(file, token);
    const local = givings.findLast(({ at, value }) =>
      value.last <= token && terms.writes.has(at) && routineAt(file, at) === routine
    );
    if (local) return local.value;
    const [call] = callersOf(trace, token);
    const isReceiver = file.language.words.receivers.has(name) || !file.tokens.isName(token);
    const passed = routine && call &&
      (isReceiver ? terms.receiverOf(call.first - 1) : argumentFor(routine, name, call));
    if (passed) return passed;
  }
  const when = ({ at }: { at: number }): number => trace.orderIn(file.statementAt(at));
  return givings.reverse().sort((a, b) => when(b) - when(a))[0]?.value;
}

/** The calls of the routine around a token, the one that a probe saw last first. */
export function callersOf(trace: Trace, token: number): Node[] {
  const { file } = trace.terms;
  const routine = routineAt(file, token);
  const when = (call: Node): number => trace.orderIn(file.statementAt(call.first));
  return (routine ? callsOf(routine) : []).sort((a, b) => when(b) - when(a));
}
