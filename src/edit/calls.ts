import type { Definition } from "../syntax/names/definitions.ts";
import type { Occurrence } from "../syntax/names/names.ts";
import { pairOf } from "../syntax/terms/pairs.ts";
import { argumentsAfter } from "../syntax/tree/calls.ts";
import { partsOf } from "../syntax/tree/forms.ts";
import type { Node } from "../syntax/tree/node.ts";
import { groupAt, type Site, textOf, type TokenRun, tokenRun } from "./places.ts";
import { isLink } from "./roles.ts";
import { useSpan } from "./uses.ts";

/** A use of a name with all that it is applied to: `a.f<T>(b, c)`, `f b c` or `(f b c)`. */
export interface Call extends TokenRun {
  /** What stands before the link that leads to the name. */
  readonly receiver: TokenRun | undefined;
  readonly values: readonly Node[];
}

export function callAt(use: Occurrence): Call {
  const { file, token } = use;
  const form = file.statementAt(token).statement;
  const [head, ...parts] = partsOf(form);
  if (form && head?.first === token) {
    return { file, first: form.first, last: form.last, receiver: undefined, values: parts };
  }
  const first = file.tokenAt(useSpan(use, false).start);
  const list = listAfter(use, "(");
  const isBeside = file.language.profile.spacedLists || !list;
  const values = isBeside ? argumentsAfter(file, token) : list.items;
  const last = Math.max(list?.last ?? token + 1, values.at(-1)?.last ?? 0);
  const receiver = isLink(file, token - 1) ? tokenRun(file, first, token - 1) : undefined;
  return { file, first, last, receiver, values };
}

/** The list in these brackets after a name. Type arguments may stand between the two. */
export function listAfter({ file, token }: Site, bracket: string): Node | undefined {
  const skipped = bracket === "(" ? groupAt(file, token + 1, "<") : undefined;
  return groupAt(file, skipped?.last ?? token + 1, bracket);
}

/** The statement that does nothing but make this call. */
export function statementOf({ file, first, last }: TokenRun): Node | undefined {
  const statement = file.statementAt(first);
  return statement.first === first && statement.children[0]?.last === last ? statement : undefined;
}

/** The text that a call passes for a parameter: its receiver, or an argument by label or position. */
export function argumentOf(
  parameter: Definition,
  parameters: readonly Definition[],
  { receiver, values }: Call,
): string | undefined {
  const labelled = values.map(pairOf).find((pair) => pair?.key === parameter.name);
  const passed = receiver && parameters.length > values.length ? [receiver, ...values] : values;
  // A call that leaves the last arguments for later is completed with one that it has: `f a a`.
  const isCurried = parameter.node.file.language.profile.spacedLists;
  const value = labelled?.value ?? passed[parameters.indexOf(parameter)] ??
    (isCurried ? passed.at(-1) : undefined);
  return value && textOf(value);
}
