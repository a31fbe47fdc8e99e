import { shellJoin } from "../model/shell.ts";
import { describeEnding, formatExpectation } from "./rules/expectation.ts";
import { type Failure, type Witness, witnessCommand } from "./failure.ts";
import { DEFAULT_RATIO } from "./rules/slowness.ts";
import { flagOf, type TextRule } from "./rules/rules.ts";
import { shorten } from "./output/transcript.ts";

const VERBS = { "contains": "contains", "not-contains": "lacks", "regex": "matches" };

/** The failure for people, one condition a line. The lines hold the command's raw text. */
export function describeFailure(failure: Failure): string[] {
  const { rules, expect, signature, knownErrors, referenceExpect } = failure;
  const { text = [], differsFrom, repeat = 1, quorum = 1 } = rules;
  const lines = [describeEnding(expect), ...signature?.shown ?? []];
  for (const rule of text) {
    lines.push(`${rule.stream ?? "output"} ${VERBS[rule.kind]} ${rule.text}`);
  }
  lines.push(...causeLines(failure));
  if (knownErrors) lines.push("no new errors");
  if (differsFrom && referenceExpect) {
    lines.push(`differs from ${shellJoin(differsFrom)} (${describeEnding(referenceExpect)})`);
  }
  if (rules.slowerThan) {
    lines.push(`${rules.ratio ?? DEFAULT_RATIO} times as slow as ${shellJoin(rules.slowerThan)}`);
  }
  for (const one of required(failure)) {
    lines.push(one.claim ?? `${shellJoin(witnessCommand(one))} succeeds`);
  }
  if (repeat > 1) lines.push(`in ${quorum} of ${repeat} runs`);
  return lines;
}

function causeLines({ stack, chain = [], trigger }: Failure): string[] {
  const bytes = Uint8Array.from(trigger?.text ?? "", (byte) => byte.charCodeAt(0));
  const text = shorten(new TextDecoder().decode(bytes).replace(/\s+/g, " "));
  return [
    ...stack?.signature.shown ?? [],
    ...chain.length > 0 ? [`through ${chain.join(", from ")}`] : [],
    ...trigger ? [`only with this in ${trigger.path}: ${text}`] : [],
  ];
}

/** The arguments that select this failure with no inference. `shellJoin` quotes them. */
export function failureFlags(failure: Failure): string[] {
  const { rules, expect, signature, knownErrors } = failure;
  const { text = [], differsFrom, repeat = 1, quorum = 1 } = rules;
  // A signature is inferred from output that still has its locations.
  const stripsLocations = rules.stripLocations && !signature;
  return [
    "--expect",
    formatExpectation(expect),
    ...rules.hangMilliseconds ? ["--timeout", `${rules.hangMilliseconds}ms`] : [],
    ...[...signature?.rules ?? [], ...text].flatMap(ruleFlag),
    ...rules.ignoreCase ? ["--ignore-case"] : [],
    ...stripsLocations ? ["--strip-locations"] : [],
    ...knownErrors ? ["--no-new-errors"] : [],
    ...rules.newErrors === "allow" ? ["--allow-new-errors"] : [],
    ...differsFrom ? ["--differs-from", shellJoin(differsFrom)] : [],
    ...rules.slowerThan ? ["--slower-than", shellJoin(rules.slowerThan)] : [],
    ...rules.ratio ? ["--ratio", String(rules.ratio)] : [],
    ...rules.keepCause ? ["--keep-cause"] : [],
    ...rules.shortest ? ["--shortest"] : [],
    ...required(failure).flatMap((one) =>
      one.decoded ? [] : ["--require", shellJoin(witnessCommand(one))]
    ),
    ...repeat > 1 ? ["--repeat", String(repeat), "--quorum", String(quorum)] : [],
  ];
}

function required({ rules, witnesses = [] }: Failure): Omit<Witness, "timeoutMilliseconds">[] {
  return [...(rules.require ?? []).map((command) => ({ command })), ...witnesses];
}

function ruleFlag(rule: TextRule): string[] {
  return rule.text.startsWith("-") ? [`${flagOf(rule)}=${rule.text}`] : [flagOf(rule), rule.text];
}

/** Words as one line for a POSIX shell. */
export { shellQuote as shellWord } from "../model/shell.ts";
