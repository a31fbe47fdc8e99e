import type { Observation } from "../../../src/model/observation.ts";
import { byContrast } from "../../../src/predicate/contrast/by_contrast.ts";
import { decideFailure } from "../../../src/predicate/decide_failure.ts";
import { describeFailure } from "../../../src/predicate/describe_failure.ts";
import type { File } from "../../../src/predicate/masking/vocabulary.ts";
import { createMatcher } from "../../../src/predicate/matcher.ts";
import type { TwinCase } from "./twin_cases.ts";

/** How a signature did on a case. */
export interface Outcome {
  readonly rejectsTwin: boolean;
  readonly acceptsShort: boolean;
  /** The runs at start-up beyond those on the original and on empty files. */
  readonly trials: number;
  readonly kept: readonly string[];
  /** Why the short input was rejected, or the original refused. */
  readonly reason?: string;
}

/** Runs the tool. The second run of the original has `again` set. */
export type Run = (inputs: readonly File[], again?: number) => Promise<Observation>;

/** Infers the failure as start-up does, and judges the twin and the short input by it. */
export async function judgeTwins(described: TwinCase, run: Run): Promise<Outcome> {
  const { original, twin, short, support, fields } = described;
  const subject = { inputs: [original], support };
  const shown = [await run([original]), await run([original], 1)];
  const decision = decideFailure({}, shown.map((observation) => ({ observation })), subject);
  const lost = { rejectsTwin: false, acceptsShort: false, trials: 0, kept: [] };
  if (decision.kind !== "keep") return { ...lost, reason: decision.refusal.message };

  let trials = 0;
  const empty = await run([{ ...original, bytes: new Uint8Array() }]);
  // A debugger's report gets no controls at start-up either.
  const { failure } = fields.debugger ? decision : await byContrast(
    decision.failure,
    shown,
    subject,
    empty,
    (inputs) => (trials++, run(inputs)),
  );
  const matcher = createMatcher(failure);
  const judge = async (input: File) => matcher.match(await run([input]), () => [input]);
  const [ofTwin, ofShort] = [await judge(twin), await judge(short)];
  return {
    rejectsTwin: !ofTwin.matches,
    acceptsShort: ofShort.matches,
    trials,
    kept: describeFailure(failure),
    ...!ofShort.matches && { reason: ofShort.reason },
  };
}
