import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import type { ReplayedBug } from "../../report/triage/report.ts";
import { replay } from "../run/resume.ts";
import type { Context } from "./context.ts";
import { Examiner } from "./examiner.ts";
import { machineOptions } from "./options.ts";
import { resultOf } from "./results.ts";
import { Survey } from "./survey.ts";

/** Runs each bug's result again. One that no longer shows its bug gets a second run, to say why. */
export async function replayBugs(context: Context): Promise<ReplayedBug[]> {
  const { folder, shared, plan, signal, redact } = context;
  const bugs = folder.bugs.flatMap((group) => {
    const result = resultOf(folder, group);
    return result ? [{ name: group.name!, symptom: group.symptom, file: result.file }] : [];
  });
  if (bugs.length === 0) return [];
  const examiner = new Examiner(context);
  await examiner.begin(bugs[0].file.path);
  await new Survey(context, examiner, [], () => {}).admitWorkers(bugs[0].file);
  const replayed: ReplayedBug[] = [];
  await shared.each(bugs.entries(), async ([at, { name, symptom, file }]) => {
    const bug = { name, title: redact(symptom.title) };
    try {
      const hooks = { signal, borrowPool: shared.lend };
      await replay(join(folder.path, name), machineOptions(plan), hooks);
      replayed[at] = { ...bug, verdict: "fails" };
    } catch (error) {
      if (!(error instanceof Refusal && error.status?.startsWith("baseline-"))) throw error;
      const { apart, symptom: shown, observation } = await examiner.examine(file);
      if (apart === "pass" || apart === "rejected") replayed[at] = { ...bug, verdict: "fixed" };
      else if (shown?.key === symptom.key) replayed[at] = { ...bug, verdict: "fails" };
      else {
        const now = redact(shown?.title ?? describeEnding(observation.outcome));
        replayed[at] = { ...bug, verdict: "changed", now };
      }
    }
  });
  return replayed;
}
