import { replace, tokenSpan } from "../../edit/changes.ts";
import { best } from "../../edit/limits.ts";
import { batch, type Change, type Edit, point, unit } from "../../edit/pass.ts";
import { type Place, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { sortingOf } from "../../syntax/sorts/check.ts";
import { sortText } from "../../syntax/sorts/sort.ts";

/** Fewer are left to the edits of single places. */
const FEWEST_TERMS = 3;

/**
 * Puts the least sort wherever one sort is written, and a small number for each of its literals:
 * `(declare-const a (_ BitVec 8)) (assert (= a #xff))` → `(declare-const a Int) (assert (= a 0))`.
 */
export const leastSorts: Edit = {
  invents: true,
  *propose({ files }) {
    for (const file of files) {
      const sorting = sortingOf(file);
      const [least] = file.language.profile.minimalTypes ?? [];
      if (!sorting || !least) continue;
      const literals = Map.groupBy(sorting.literals, (first) => sortText(sorting.terms.get(first)));
      for (const [sort, own] of Map.groupBy(sorting.written, ([, sort]) => sortText(sort))) {
        if (!sort || sort === least) continue;
        const changes = [
          ...own.map(([first]) => replace(formAt(file, first), least)),
          ...numbered(file, literals.get(sort) ?? []),
        ];
        yield { ...together("sort", [point(file, 0)], changes), label: sort };
      }
    }
  },
};

/**
 * Replaces the terms of one operator, many at once, with an operand or the shortest literal of their
 * sort: `(f (ite p a b) (ite q c d))` → `(f a c)`.
 */
export const simplifyTerms: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const file of document.files) {
      const sorting = sortingOf(file);
      if (!sorting) continue;
      const { tokens } = file;
      const sortAt = (first: number) => sortText(sorting.terms.get(first));
      const shortest = (all: readonly number[]): string | undefined =>
        best(all.map((first) => textOf(formAt(file, first))), 1, ({ length }) => -length)[0];
      const literals = Map.groupBy(sorting.literals, sortAt);
      const least = new Map([...literals].map(([sort, own]) => [sort, shortest(own)]));
      const sources = {
        "operands": (term: number) =>
          shortest(
            tokens.atoms(term + 1, tokens.partner(term)).filter((at) =>
              sortAt(at) === sortAt(term)
            ),
          ),
        "literals": (term: number) =>
          file.language.typedValues.get(sortAt(term) ?? "") ?? least.get(sortAt(term)),
      };
      const terms = [...sorting.terms.keys()].filter((first) =>
        tokens.opens(first) && sortAt(first)
      )
        .sort((a, b) => a - b);
      for (const [head, own] of Map.groupBy(terms, (first) => tokens.text(first + 1))) {
        for (const [kind, source] of Object.entries(sources)) {
          const changes = outermost(file, own).flatMap((first) => {
            const text = source(first);
            return text ? [{ ...replace(formAt(file, first), text), first, text }] : [];
          });
          if (changes.length < FEWEST_TERMS) continue;
          const unitOf = ({ first, text }: typeof changes[number]) =>
            unit(
              formAt(file, first),
              document.weight({ file, first, last: tokens.skip(first) }) - text.length,
            );
          yield {
            ...batch(kind, [point(file, 0)], changes, unitOf, (change) => change),
            label: head,
          };
        }
      }
    }
  },
};

function outermost({ tokens }: ParsedFile, terms: readonly number[]): number[] {
  const kept: number[] = [];
  for (const first of terms) {
    const previous = kept.at(-1);
    if (previous === undefined || first >= tokens.skip(previous)) kept.push(first);
  }
  return kept;
}

/** Literals that differ still do. */
function numbered(file: ParsedFile, literals: readonly number[]): Change[] {
  const places = literals.map((first) => formAt(file, first));
  return [...Map.groupBy(places, textOf).values()]
    .flatMap((copies, number) => copies.map((place) => replace(place, `${number}`)));
}

function formAt(file: ParsedFile, first: number): Place {
  return tokenSpan(file, first, file.tokens.skip(first));
}
