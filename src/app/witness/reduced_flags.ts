import type { Witness } from "../../predicate/failure.ts";
import { splitCandidate } from "../../source/argument_list.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { Trials } from "../judge/trials.ts";
import { dialectFlags } from "./table.ts";

/**
 * Under `--reduce-args`, a witness loses the flags that the command has lost. Otherwise a result
 * could be valid only with a `-D` that its reader is never told of.
 */
export function withReducedFlags<T extends Pick<Witness, "flags">>(
  witness: T,
  candidate: Candidate,
  { reducible }: Trials,
): T {
  const list = reducible && splitCandidate(candidate).list;
  if (!list) return witness;
  const [all, left] = [reducible.list, list].map((one) =>
    dialectFlags(reducible.reduced(one).snapshot.commands[0].argv).map(String)
  );
  const isLost = (flag: string) => all.includes(flag) && !left.includes(flag);
  return { ...witness, flags: witness.flags?.filter((flag) => !isLost(String(flag))) };
}
