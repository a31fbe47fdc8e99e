import { timingOf } from "../../model/timing.ts";
import type { Environment, Evidence, Reproduction } from "../../report/run_summary.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { PRIVATE_FILES } from "../../workspace/snapshot_store.ts";
import type { Judgement } from "../judge/judgement.ts";
import { MAIN_COMMAND, type Plan, referenceCommand, requiredCommands } from "../startup/plan.ts";
import { companionsOf } from "./companions.ts";

/** What a report says of a result, given a run of it that showed the failure. */
export function evidenceOf(
  plan: Plan,
  result: Snapshot,
  { observation, reference, stack }: Partial<Judgement> = {},
  environment?: Environment,
): Evidence {
  const reproduction = reproductionOf(plan, result);
  return {
    final: result.files,
    companions: companionsOf(result, reproduction),
    reproduction,
    environment,
    observation,
    reference,
    stack,
    timing: plan.rules.slowerThan && observation && reference && timingOf(observation, reference),
  };
}

function reproductionOf({ rules, commands: typed }: Plan, snapshot: Snapshot): Reproduction {
  const { commands, env, stdin, files, support } = snapshot;
  const reference = commands[referenceCommand(rules) ?? -1]?.argv;
  return {
    command: commands[MAIN_COMMAND].argv,
    spliced: Object.assign({}, ...commands.map(({ spliced }) => spliced)),
    scripts: Object.fromEntries(
      typed.flatMap(([program], at) =>
        commands[at].program === "outside" ? [[commands[at].argv[0], program]] : []
      ),
    ),
    env,
    privateFolder: support.some(({ isPrivate }) => isPrivate)
      ? `state/snapshot/${PRIVATE_FILES}`
      : undefined,
    stdin: stdin ? files[0].path : undefined,
    differsFrom: rules.differsFrom && reference,
    slowerThan: rules.slowerThan && reference,
    requires: requiredCommands(rules).map((command) => commands[command].argv),
  };
}
