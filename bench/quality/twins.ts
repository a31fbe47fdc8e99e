import type { Observation } from "../../src/model/observation.ts";
import { withoutFormats } from "../../src/predicate/output/transcript.ts";
import { exceptions, figure, overCases, table } from "../figures.ts";
import type { Suite } from "../suite.ts";
import { judgeTwins, type Outcome, type Run } from "./twins/judge_twins.ts";
import { installTools, runTool } from "./twins/run_tool.ts";
import { type TwinCase, twinCases } from "./twins/twin_cases.ts";

interface Row {
  readonly id: string;
  readonly case: string;
  readonly withFormats: Outcome;
  readonly without: Outcome;
}

const GOAL_WITHOUT_FORMATS = 0.9;

async function measureCase(described: TwinCase): Promise<Row> {
  // Both ways read the same runs.
  const runs = new Map<string, Promise<Observation>>();
  const run: Run = (inputs, again) => {
    const key = `${again} ${inputs[0].bytes}`;
    if (!runs.has(key)) runs.set(key, runTool(described, inputs));
    return runs.get(key)!;
  };
  return {
    id: described.name,
    case: described.name,
    withFormats: await judgeTwins(described, run),
    without: await judgeTwins(described, async (...args) => withoutFormats(await run(...args))),
  };
}

function holds({ rejectsTwin, acceptsShort }: Outcome): boolean {
  return rejectsTwin && acceptsShort;
}

function twinSuite(name: string, about: string): Suite<Row> {
  return {
    name,
    about,
    async measure({ cases }, save) {
      const chosen = twinCases(name).filter((each) => cases?.includes(each.name) ?? true);
      if (chosen.length > 0) await installTools();
      for (const described of chosen) save(await measureCase(described));
    },
    summarize(rows) {
      const lines = (["withFormats", "without"] as const).map((way) => {
        const outcomes = rows.map((row) => row[way]);
        const count = (test: (outcome: Outcome) => boolean) => figure(outcomes.filter(test).length);
        return [
          way === "without" ? "off" : "on",
          figure(rows.length),
          count(({ rejectsTwin }) => rejectsTwin),
          count(({ acceptsShort }) => acceptsShort),
          count(holds),
          figure(outcomes.reduce((sum, { trials }) => sum + trials, 0) / rows.length, 1),
          rows.filter((row) => !holds(row[way])).map((row) => row.case).join(", ") || "none",
        ];
      });
      const header = [
        "Formats",
        "Pairs",
        "Twin rejected",
        "Short accepted",
        "Both",
        "Trials",
        "Missed",
      ];
      const share = rows.filter((row) => holds(row.without)).length / rows.length;
      return {
        tables: [table(header, lines)],
        targets: overCases(rows.length, twinCases(name).length, [{
          measure: "Failures taken for their twin, or lost when shortened",
          goal: "none",
          ...exceptions(rows.filter((row) => !holds(row.withFormats))),
        }, {
          measure: "Pairs that hold with every format off",
          goal: `at least ${100 * GOAL_WITHOUT_FORMATS}%`,
          result: `${figure(100 * share)}%`,
          met: share >= GOAL_WITHOUT_FORMATS,
        }]),
      };
    },
  };
}

export const twins = twinSuite(
  "twins",
  "whether a failure is told from one that looks alike, with and without formats",
);
export const freshTwins = twinSuite(
  "fresh-twins",
  "the same for tools that the contrast was not designed on",
);
