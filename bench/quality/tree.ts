import { figure, overCases, table } from "../figures.ts";
import { REFERENCES, samplesOf } from "../parsers/samples.ts";
import { type Kind, KINDS, LEAST_SHARES, type Tally, tally } from "../parsers/spans.ts";
import type { Suite } from "../suite.ts";

const FILES = 100;

interface Row extends Tally {
  readonly id: string;
  readonly parser: string;
  readonly files: number;
}

const shareOf = (row: Row, kind: Kind): number => row[kind][0] / row[kind][1];
const asPercent = (share: number): string => `${figure(Math.floor(1000 * share) / 10, 1)}%`;

export const tree: Suite<Row> = {
  name: "tree",
  about: "the share of a real parser's statements, expressions and binders that the tree has",
  async measure({ cases, small }, save) {
    for (const reference of REFERENCES.filter(({ name }) => cases?.includes(name) ?? true)) {
      const { name, parser } = reference;
      const samples = await samplesOf(reference, small ? 2 : FILES, !small);
      save({ id: name, parser, files: samples.length, ...tally(name, samples) });
    }
  },
  summarize(rows) {
    const target = (...kinds: Kind[]) => {
      const least = Math.min(...rows.flatMap((row) => kinds.map((kind) => shareOf(row, kind))));
      return {
        measure: `The tree has a real parser's ${kinds.join(" and ")}, in the worst language`,
        goal: `at least ${100 * LEAST_SHARES[kinds[0]]}%`,
        result: asPercent(least),
        met: least >= LEAST_SHARES[kinds[0]],
      };
    };
    const lines = rows.map((row) => [
      row.id,
      row.parser,
      figure(row.files),
      ...KINDS.map((kind) => `${asPercent(shareOf(row, kind))} of ${figure(row[kind][1])}`),
    ]);
    return {
      tables: [
        table(["Language", "Parser", "Files", "Statements", "Expressions", "Binders"], lines),
      ],
      targets: overCases(rows.length, REFERENCES.length, [
        target("statements"),
        target("expressions", "binders"),
      ]),
    };
  },
};
