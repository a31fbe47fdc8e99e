import { Refusal } from "../../model/refusal.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Judge } from "./judge.ts";
import type { Judgement } from "./judgement.ts";
import { printed } from "./printed.ts";

const CONFIRMATIONS = 3;

export interface Confirmation {
  /** The result to keep. */
  readonly files: FileSet;
  /** A fresh run of it that shows the failure. */
  readonly run?: Judgement;
  /** Why it is not the best one, if it is not. */
  readonly refusal?: Refusal;
}

/** Runs the best result afresh, and goes back to the last one that confirms if it must. */
export async function confirm(
  newestFirst: readonly FileSet[],
  judge: Pick<Judge, "judge">,
): Promise<Confirmation> {
  async function tryAt(at: number): Promise<Judgement> {
    const judgements = await Promise.all(
      Array.from(
        { length: CONFIRMATIONS },
        () => judge.judge(unedited(newestFirst[at]), { fresh: true }),
      ),
    );
    return judgements.find(({ verdict }) => verdict !== "interesting") ?? judgements[0];
  }
  const best = await tryAt(0);
  if (best.verdict === "interesting") return { files: newestFirst[0], run: best };

  // A slip spoils every result after it, so steps back may double, and then halve.
  let [bad, good] = [0, newestFirst.length];
  let run: Judgement | undefined;
  while (good - bad > 1) {
    const at = run ? (bad + good) >> 1 : Math.min(2 * bad || 1, good - 1);
    const judgement = await tryAt(at);
    if (judgement.verdict === "interesting") [good, run] = [at, judgement];
    else bad = at;
  }
  const refusal = new Refusal(`the result did not confirm: ${best.reason}`, {
    details: [
      ...printed(best.observation),
      run
        ? "the last earlier result that confirms is saved instead"
        : "no earlier result confirms either, so the original is saved",
    ],
    hint: "if the failure comes and goes, run again with --repeat N; " +
      "if it can show by accident, add --quorum K too",
    status: "final-failed",
  });
  return { files: newestFirst[Math.min(good, newestFirst.length - 1)], run, refusal };
}
