import type { Culprit } from "../model/culprit.ts";
import { counted } from "./quantities.ts";

export function abbreviated(commit: string): string {
  return commit.slice(0, 12);
}

/** Says where bisection found the fault. `quote` makes text harmless where it is shown. */
export function describeCulprit(
  { commit, subject = "", suspects }: Culprit,
  quote: (text: string) => string = (text) => text,
): string {
  const last = commit
    ? `commit ${quote(`${abbreviated(commit)} (${subject})`)}`
    : "the uncommitted work";
  if (suspects === 1) return last;
  return `${last}, or the ${counted(suspects - 1, "commit")} before it that failed in another way`;
}
