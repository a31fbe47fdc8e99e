import type { Expectation } from "./expectation.ts";

export type Stream = "stdout" | "stderr";

/** One `--contains`, `--not-contains` or `--regex`, or their forms for one stream. */
export interface TextRule {
  readonly kind: "contains" | "not-contains" | "regex";
  /** Without one, the rule is about either stream. */
  readonly stream?: Stream;
  readonly text: string;
}

/** What the user said counts as the failure. Plain JSON; `{}` means "keep what you see". */
export interface Rules {
  readonly expect?: Expectation;
  /** How long a run must last to count as the hang of `--expect timeout`. */
  readonly hangMilliseconds?: number;
  readonly text?: readonly TextRule[];
  readonly ignoreCase?: boolean;
  readonly stripLocations?: boolean;
  /** The default is `reject` with an inferred signature and `allow` without one. */
  readonly newErrors?: "reject" | "allow";
  /** Commands, as words, that must also succeed. */
  readonly require?: readonly (readonly string[])[];
  /** The command, as words, whose stdout or exit status must differ. */
  readonly differsFrom?: readonly string[];
  /** The command, as words, that must take less time by the factor `ratio`. */
  readonly slowerThan?: readonly string[];
  readonly ratio?: number;
  /** Also keep the user's functions and the data that lead to the failure. Start-up may set it. */
  readonly keepCause?: boolean;
  /** Do not ask whose code failed. */
  readonly shortest?: boolean;
  /** `quorum` of `repeat` runs make one verdict. Both default to 1. */
  readonly repeat?: number;
  readonly quorum?: number;
}

/** Whether the failure is a hang or a slowdown. */
export function isAboutTime({ slowerThan, expect }: Rules): boolean {
  return !!slowerThan || expect?.kind === "timeout";
}

/** Whether the rules leave it to the original's output to say which failure is meant. */
export function infersSignature({ expect, text = [], differsFrom, slowerThan }: Rules): boolean {
  return !differsFrom && !slowerThan && expect?.kind !== "timeout" &&
    !(expect?.kind === "exit" && expect.code === 0) &&
    text.every((rule) => rule.kind === "not-contains");
}

/** The flag that gives a rule, such as `--stderr-regex`. */
export function flagOf({ kind, stream }: TextRule): string {
  return stream ? `--${stream}-${kind}` : `--${kind}`;
}

/** The flag that gives the command to compare with. */
export function referenceFlag({ slowerThan }: Rules): string {
  return slowerThan ? "--slower-than" : "--differs-from";
}
