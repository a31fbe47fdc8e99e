import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../failure.ts";
import { type Subject, Vocabulary } from "../masking/vocabulary.ts";
import { createMatcher } from "../matcher.ts";
import { crashOf } from "../output/reported_signal.ts";
import { transcribe } from "../output/transcript.ts";
import { inferFailure } from "../signature/infer_failure.ts";
import { pinnedNames, type RunOn } from "./name_trials.ts";

/** Two texts that hardly any tool accepts, that fail unlike each other, and that run nothing. */
export const BROKEN = ["@@ broken input @@\n", ")]}\n"];

export interface Contrasted {
  readonly failure: Failure;
  /** Whether all that the run shows is what any broken input shows. */
  readonly isWeak?: boolean;
}

/**
 * Infers a failure again, in the light of control runs: `empty`, on empty files, and a few that
 * `run` makes on broken and on renamed input. `shown` are runs of the original that show it.
 */
export async function byContrast(
  failure: Failure,
  shown: readonly Observation[],
  subject: Subject,
  empty: Observation | undefined,
  run?: RunOn,
): Promise<Contrasted> {
  const ofEmpty = empty && transcribe(empty);
  const controls = ofEmpty ? [ofEmpty] : [];
  const [first, ...others] = shown.map(transcribe);
  const infer = (pinned?: ReadonlySet<string>): Failure => ({
    ...failure,
    ...inferFailure(
      failure,
      first,
      others,
      new Vocabulary(subject, pinned),
      controls,
      ofEmpty,
    ),
  });
  if (!run || !failure.signature) {
    const known = infer();
    if (!run || !known.signature) return { failure: known };
  }
  const runBroken = async (text: string) => {
    const bytes = new TextEncoder().encode(text);
    return await run(subject.inputs.map(({ path }) => ({ path, bytes })), true);
  };

  const broken = await runBroken(BROKEN[0]);
  controls.push(transcribe(broken));
  const sharper = infer();
  const matcher = createMatcher(sharper);
  if (empty && matcher.match(empty).matches) return { failure: sharper };
  // Where garbage crashes a tool, garbage is a fair result.
  const isCrash = crashOf(first) || sharper.signature?.isCrash;
  if (!sharper.signature) return { failure: sharper };
  const isWeak = !isCrash && matcher.match(broken).matches &&
    matcher.match(await runBroken(BROKEN[1])).matches;
  const pinned = await pinnedNames(sharper.signature, shown[0], new Vocabulary(subject), run);
  return { failure: pinned.size > 0 ? infer(pinned) : sharper, isWeak };
}
