// Cuts that stop a slice from computing results which only code after the failure would use.

import { erase, replace, tokenSpan } from "../../../edit/changes.ts";
import type { Proposal } from "../../../edit/pass.ts";
import { together } from "../../../edit/proposals.ts";
import type { Sliced } from "./cuts.ts";
import { resultTypeOf } from "./jumps.ts";
import type { Step } from "./outline.ts";

/** Drops the declared type of a result that nothing uses, so that the `return` may go too. */
export function* dropResultTypes({ criterion, slice }: Sliced): Generator<Proposal> {
  for (const routine of criterion.routines) {
    const hasReturn = routine.descendants().some((step) =>
      step.kind === "return" && step !== criterion.failing[0]
    );
    const type = hasReturn && !slice.isValued(routine) ? resultTypeOf(routine) : [];
    if (!type.length || !/^(?:php|typescript)$/.test(routine.file.language.profile.name)) continue;
    const cut = erase(tokenSpan(routine.file, type[0], type.at(-1)! + 1));
    yield together({ kind: "statements", variant: "result" }, [cut], [cut]);
  }
}

/**
 * Of a list of functions that a loop calls in turn, drops those after the one that fails, unless
 * they change what the failure needs: `RULES = [a, fails, b]` → `RULES = [a, fails]`.
 */
export function* dropLaterEntries(sliced: Sliced): Generator<Proposal> {
  const { program, program: { effects }, criterion, slice } = sliced;
  const fails = (routine: Step) => criterion.failing.some((step) => step.routine === routine);
  const hasEffect = (routine: Step) => slice.effectful.has(routine) || effects.isMutator(routine);
  for (const step of program.steps.filter(({ kind }) => kind === "assignment")) {
    const { file, node } = step;
    const { items } = file.nodeAt(node.last - 1 - Number(node.text.endsWith(";")));
    const entries = items.map(({ text }) => program.routines.get(text) ?? []);
    const failing = entries.findLastIndex((own) => own.some(fails));
    const later = entries.slice(failing + 1).flat();
    if (failing < 0 || !later.length || later.some(hasEffect)) continue;
    if (entries.some(({ length }) => !length) || !isOnlyRunThrough(step, sliced)) continue;
    // A tuple of one needs its comma.
    const comma = failing === 0 && items[0].before === "(" ? "," : "";
    const cut = replace({ file, start: items[failing].end, end: items.at(-1)!.end }, comma);
    yield together({ kind: "items", variant: "later" }, [cut], [cut]);
  }
}

/** Whether a list is read only by a loop on the stack, which throws the results of its calls away. */
function isOnlyRunThrough({ definitions }: Step, { program, criterion, slice }: Sliced): boolean {
  const name = definitions[0]?.name ?? "";
  const readers = program.readersOf(name);
  return readers.length > 0 && readers.every((reader) => {
    const failing = [reader, ...reader.descendants()].filter((each) =>
      criterion.failing.includes(each)
    );
    const isBareCall = ({ kind, node }: Step) =>
      kind === "call" && reader.definitions.some(({ name }) => name === node.head);
    return failing.length > 0 && !reader.node.text.includes(`${name}[`) &&
      failing.every((each) => !slice.used.has(each) || isBareCall(each));
  });
}
