import { describeRate } from "../model/failure_rate.ts";
import type { Report } from "./report.ts";

/** What a reader must know of a failure that is flaky, or was not seen a second time. */
export function rateSentence({ failureRate }: Report): string | undefined {
  if (!failureRate) return undefined;
  const { original, result } = failureRate;
  if (result.hits === 0) {
    return "This result is unconfirmed: the run ended before it was seen to fail again.";
  }
  if (original.hits === original.runs && result.hits === result.runs) return undefined;
  return `The failure comes and goes: this result showed it in ${describeRate(result)}, ` +
    `and the original in ${describeRate(original)}.`;
}
