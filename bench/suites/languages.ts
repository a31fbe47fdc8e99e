import { LEARNT } from "../../src/syntax/learn/learn.ts";
import { type Collection, forEachCase, listCases } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts } from "../files.ts";
import { reduceCase } from "../reduce_case.ts";
import { isChosen, REDUCERS } from "../reducers.ts";
import { type Outcome, search, sizeInCalls } from "../search.ts";
import type { Suite, Target } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

/** Shrink Ray 26.4.14 was stopped after 240 s, so these are no final sizes. */
const SHRINK_RAY: Readonly<Record<string, number>> = { "php-cart": 869, "tcl-jobs": 193 };

/** One way to reduce a case: `learnt`, `profiled`, or the name of a peer. */
interface LanguageRow extends Outcome {
  readonly id: string;
  readonly case: string;
  readonly way: string;
  readonly result?: Record<string, string>;
}

/** Peers take thousands of calls on each case, so they run only if `--tools` names them. */
function measureOn(collection: Collection): Suite<LanguageRow>["measure"] {
  return (options, save) =>
    forEachCase(collection, options, async (ready) => {
      const { cap, tools = ["mbr"] } = options;
      const row = (way: string) => ({ id: `${ready.name} ${way}`, case: ready.name, way });
      const verdicts = new Verdicts(ready);
      for (const language of tools.includes("mbr") ? [LEARNT, undefined] : []) {
        const { outcome, best } = await search(ready.input, verdicts, { language, cap });
        save({ ...row(language ?? "profiled"), ...outcome, result: shortTexts(best) });
      }
      for (const peer of REDUCERS.filter(({ name }) => name !== "mbr")) {
        if (!isChosen(peer, { ...options, tools }) || !peer.accepts(ready)) continue;
        const { result, calls, exitCode } = await reduceCase(peer, ready, { jobs: 1, cap });
        const size = nonWhitespaceBytes(result);
        save({ ...row(peer.name), size, calls: calls.length, finished: exitCode !== null });
      }
    });
}

function outcomes(collection: Collection, rows: readonly LanguageRow[]): string {
  const ways = [...new Set([LEARNT, "profiled", ...rows.map(({ way }) => way)])];
  return table(
    ["Case", "Smallest known", ...ways],
    listCases(collection).filter(({ name }) => rows.some((row) => row.case === name))
      .map(({ name, small }) => [
        name,
        figure(small),
        ...ways.map((way) => sizeInCalls(rows.find((row) => row.case === name && row.way === way))),
      ]),
  );
}

function atMost(measure: string, result: number, goal: number, show = times): Target {
  return { measure, goal: `at most ${show(goal)}`, result: show(result), met: result <= goal };
}

export const languages: Suite<LanguageRow> = {
  name: "languages",
  about: "size and calls on programs in other languages, with a learnt profile and a built-in one",
  measure: measureOn("languages"),
  summarize(rows) {
    const cases = listCases("languages");
    const own = rows.filter(({ way }) => way === LEARNT);
    const ratio = (row: LanguageRow): number =>
      row.size / cases.find(({ name }) => name === row.case)!.small;
    const peers = rows.filter(({ way }) => way !== LEARNT && way !== "profiled");
    const isBeaten = (row: LanguageRow): boolean =>
      row.size > SHRINK_RAY[row.case] ||
      peers.some((peer) => peer.case === row.case && peer.size < row.size);
    return {
      tables: [outcomes("languages", rows)],
      targets: overCases(own.length, cases.length, [
        atMost(
          "Learnt size against the smallest known, geometric mean",
          geometricMean(own.map(ratio)),
          1.5,
        ),
        {
          measure: "Learnt sizes over 3× the smallest known",
          goal: "none",
          ...exceptions(own.filter((row) => ratio(row) > 3)),
        },
        atMost(
          "Calls with a learnt profile, geometric mean",
          geometricMean(own.map(({ calls }) => calls)),
          600,
          figure,
        ),
        {
          measure: "Learnt results larger than that of a peer which was run",
          goal: "none",
          ...exceptions(own.filter(isBeaten)),
        },
      ]),
    };
  },
};

export const unprofiled: Suite<LanguageRow> = {
  name: "unprofiled",
  about: "the corpus with the built-in profiles switched off, and with them",
  measure: measureOn("corpus"),
  summarize(rows) {
    const ratios = rows.filter(({ way }) => way === LEARNT).flatMap((own) =>
      rows.filter((row) => row.case === own.case && row.way === "profiled")
        .map((profiled) => own.size / profiled.size)
    );
    return {
      tables: [outcomes("corpus", rows)],
      targets: overCases(ratios.length, listCases("corpus").length, [
        atMost(
          "Corpus size without profiles against with them, geometric mean",
          geometricMean(ratios),
          2,
        ),
      ]),
    };
  },
};
