import { figure, percent, table, times } from "../figures.ts";
import { drawGroup, type FindingCase } from "../findings/draw.ts";
import { LANGUAGES } from "../findings/languages.ts";
import { Linter } from "../findings/linter.ts";
import { baseline, bestKnown, type FindingOutcome, reduceFinding } from "../findings/reduce.ts";
import { FAR, type Score, score, type Scored } from "../findings/score.ts";
import { commitOf } from "../results.ts";
import type { Suite } from "../suite.ts";

const EFFORTS = ["normal", "quick", "max"] as const;

const MODES: Readonly<Record<FindingCase["mode"], string>> = {
  plain: "a test that prints the finding",
  silent: "a silent test",
  learnt: "the profile switched off",
};

export interface FindingRow extends Scored, Omit<FindingCase, "text"> {
  readonly id: string;
  readonly seed: number;
  /** An effort, or the commit of the engine that `--against` named. */
  readonly way: string;
}

/** A later run may have found a smaller result than an earlier row knew of. */
function withLatestBest(rows: readonly FindingRow[]): FindingRow[] {
  return [...Map.groupBy(rows, ({ language, code }) => `${language} ${code}`).values()]
    .flatMap((group) => {
      const best = Math.min(...group.map((row) => row.best));
      return group.map((row) => ({ ...row, best }));
    });
}

export function scoreOf(rows: readonly FindingRow[], way = "normal"): Score {
  return score(withLatestBest(rows).filter((row) => row.way === way));
}

function scoreTable(title: string, parts: Iterable<[string, readonly FindingRow[]]>): string {
  return table(
    [title, "Files", "Size against the best", `Over ${FAR}×`, "Calls", "Did not parse"],
    Array.from(parts, ([name, rows]) => {
      const { files, ratio, far, calls, unparsed } = score(rows);
      return [name, figure(files), times(ratio), figure(far), figure(calls), percent(unparsed)];
    }),
  );
}

export const findings: Suite<FindingRow> = {
  name: "findings",
  about: "real files of eleven languages, reduced while a linter's finding stays",
  async measure({ seeds, against, small }, save) {
    for (const way of [...EFFORTS, ...against ? [commitOf(against)] : []]) {
      const effort = EFFORTS.find((each) => each === way);
      for (const language of small ? LANGUAGES.slice(-1) : LANGUAGES) {
        await using linter = new Linter(language);
        for (const seed of small ? [1] : seeds) {
          for (const [at, described] of (await drawGroup(linter, seed)).entries()) {
            const { size, calls, unparsed }: FindingOutcome = effort
              ? await reduceFinding(linter, described, { effort })
              : await baseline(linter, described, against!);
            const { text: _, ...about } = described;
            const id = `${seed} ${language.name} ${at + 1} ${way}`;
            save({
              id,
              seed,
              way,
              ...about,
              size,
              calls,
              unparsed,
              best: bestKnown(described)!.size,
            });
          }
        }
      }
    }
  },
  summarize(saved) {
    const rows = withLatestBest(saved);
    const normal = rows.filter(({ way }) => way === "normal");
    const { files, ratio, far, calls, unparsed } = score(normal);
    const titleOf = ({ way }: FindingRow): string =>
      EFFORTS.some((each) => each === way) ? `\`--effort ${way}\`` : `the engine of ${way}`;
    return {
      tables: [
        `Seeds ${[...new Set(saved.map(({ seed }) => seed))].join(", ")}:`,
        scoreTable("Search", Map.groupBy(rows, titleOf)),
        "At normal effort:",
        scoreTable("Files", [
          ...Map.groupBy(normal, ({ language }) => language),
          ...Map.groupBy(normal, ({ mode }) => `all with ${MODES[mode]}`),
        ]),
      ],
      targets: [{
        measure: "Size against the best of each group",
        goal: "at most 1.10×",
        result: times(ratio),
        met: ratio <= 1.1,
      }, {
        measure: `Files over ${FAR}× the best`,
        goal: "at most 1 in 20",
        result: `${far} in ${files}`,
        met: far * 20 <= files,
      }, {
        measure: "Calls",
        goal: "at most 100",
        result: figure(calls),
        met: calls <= 100,
      }, {
        measure: "Candidates that do not parse",
        goal: "under 15%",
        result: percent(unparsed),
        met: unparsed < 0.15,
      }],
    };
  },
};
