import { bytesSaved } from "../../edit/changes.ts";
import { type Edit, point, single } from "../../edit/pass.ts";
import { encloses, type Place, sizeOf, textOf } from "../../edit/places.ts";
import { textAfter } from "../../edit/substitution.ts";

/** Longer code is seldom written twice. */
const LONGEST_COPY = 120;
const MOST_UNITS = 16;

/**
 * Makes one of these edits at all the places that are written alike, such as a declaration and its
 * redeclaration: `void f(A<B> a); void f(A<B> a) {}` → `void f(B a); void f(B a) {}`.
 */
export function inStep(edits: readonly Edit[]): Edit {
  return {
    stage: "fine",
    invents: edits.some(({ invents }) => invents),
    *propose(document) {
      const steps = edits.flatMap((edit) => [...edit.propose(document)])
        .filter(({ units }) => units.length <= MOST_UNITS)
        .flatMap((proposal) => proposal.units.map((unit, index) => ({ proposal, unit, index })))
        .filter(({ unit }) => sizeOf(unit) <= LONGEST_COPY);
      const alike = Map.groupBy(
        steps,
        ({ proposal, unit }) => `${proposal.kind} ${solid(textOf(unit))}`,
      );
      for (const [before, own] of alike) {
        if (own.every(({ unit }) => encloses(own[0]?.unit ?? unit, unit))) continue;
        const made = own.map((step) => ({
          ...step,
          changes: step.proposal.change(step.index, step.index + 1),
        }));
        const outcomes = Map.groupBy(
          made,
          ({ unit, changes }) =>
            solid(textAfter(unit, changes.filter((change) => overlaps(unit, change)))),
        );
        for (const [after, all] of outcomes) {
          // A list that has an item twice loses only one.
          const [first, second, ...others] = new Map(all.map((step) => [step.proposal, step]))
            .values();
          if (!first || !second) continue;
          const changes = [first, second, ...others].flatMap((each) => each.changes);
          const key = [first.unit, point(second.unit.file, second.unit.start)];
          const features = { kind: "in step", variant: first.proposal.kind };
          yield {
            ...single(features, key, bytesSaved(changes), () => changes),
            label: `${before} ${after}`,
          };
        }
      }
    },
  };
}

function overlaps(a: Place, b: Place): boolean {
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}

function solid(text: string): string {
  return text.replace(/[ \t\r\n]/g, "");
}
