import type { Failure } from "../failure.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { crashOf, endsAs } from "../output/reported_signal.ts";
import type { Transcript } from "../output/transcript.ts";
import { infersSignature } from "../rules/rules.ts";
import { inferSignature } from "./infer_signature.ts";
import { errorKinds, isInvalid } from "./new_errors.ts";

/**
 * What the rules leave to be read from a run: its signature, and the errors that it may have.
 * `others` are more runs of the same input, and `controls` runs of input that lacks the failure.
 * `empty` is the one of those on empty files.
 */
export function inferFailure(
  { rules, expect }: Pick<Failure, "rules" | "expect">,
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
  controls: readonly Transcript[] = [],
  empty?: Transcript,
): Pick<Failure, "signature" | "knownErrors"> {
  const infers = infersSignature(rules);
  const rivals = controls.filter((control) => endsAs(control, expect));
  const signature = infers
    ? inferSignature(transcript, others, vocabulary, { controls, rivals, empty })
    : undefined;
  // The rule keeps valid input valid. A crash on input that has errors already gains nothing by it.
  const crashes = signature?.isCrash || signature?.report?.stacks.length || crashOf(transcript);
  const isMoot = crashes && isInvalid(transcript, vocabulary);
  const rejectsNew = (rules.newErrors ?? (infers && !isMoot ? "reject" : "allow")) === "reject";
  const knownErrors = rejectsNew
    ? errorKinds([transcript, ...others], vocabulary, signature)
    : undefined;
  return { signature, knownErrors };
}
