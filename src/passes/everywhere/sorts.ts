import { cutItems, replace, tokenSpan } from "../../edit/changes.ts";
import { best } from "../../edit/limits.ts";
import { batch, type Change, type Edit, point, unit } from "../../edit/pass.ts";
import { type Place, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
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
 * sort: `(f (ite p a b) (ite q c d))` → `(f a c)`. An operand that may be left out gets no literal.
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
      const commands = new Set(tokens.atoms(0, tokens.count));
      const terms = [...sorting.terms.keys()].filter((first) =>
        tokens.opens(first) && sortAt(first)
      )
        .sort((a, b) => a - b);
      for (const [head, own] of Map.groupBy(terms, (first) => tokens.text(first + 1))) {
        for (const [kind, source] of Object.entries(sources)) {
          // A command that would say nothing is better deleted.
          const useful = kind === "literals"
            ? own.filter((first) => !commands.has(first - 2))
            : own;
          const changes = outermost(file, useful).flatMap((first) => {
            const text = kind === "literals" && sorting.optional.has(first) ? "" : source(first);
            return text === undefined
              ? []
              : [{ ...replace(formAt(file, first), text), first, text }];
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

/**
 * Makes one name do for a run of those that are declared alike, which keeps every sort:
 * `(declare-const a Int) (declare-const b Int) (assert (< a b))` → `(declare-const a Int) (assert (< a a))`.
 */
export const mergeTwins: Edit = {
  invents: true,
  *propose(document) {
    const { names } = document;
    const outer = names.definitions.filter(({ node }) => !node.statement && sortingOf(node.file));
    const formOf = ({ node: { file, first, last }, token }: Definition): string =>
      file.tokens.texts.slice(first, last).with(token - first, file.path).join(" ");
    for (const twins of Map.groupBy(outer, formOf).values()) {
      const used = twins.filter((own) => names.of(own).uses.length);
      const [first] = used;
      if (!first) continue;
      yield {
        kind: "twins",
        key: [point(first.node.file, first.node.start)],
        // What the merged names said apart is then mostly said twice, and can go too.
        units: used.slice(1).map(({ node }) => unit(node, document.size / outer.length)),
        change(from, to) {
          const [kept = first, ...merged] = used.slice(from, to + 1);
          return [
            ...cutItems(merged.map(({ node }) => node)),
            ...merged.flatMap((own) => names.of(own).uses.map((use) => replace(use, kept.name))),
          ];
        },
      };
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
