import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { parseExpectation } from "../../src/predicate/rules/expectation.ts";
import type { Failure } from "../../src/predicate/failure.ts";
import { createMatcher } from "../../src/predicate/matcher.ts";
import type { Rules } from "../../src/predicate/rules/rules.ts";
import type { Observation, Outcome } from "../../src/model/observation.ts";

const encoder = new TextEncoder();

interface Run {
  code?: number;
  outcome?: Outcome;
  stdout?: string | Uint8Array;
  stderr?: string | Uint8Array;
  truncated?: boolean;
  workspace?: string;
}

export function seen(run: Run): Observation {
  const { code = 1, stdout = "", stderr = "", truncated = false, workspace = "/copy/1" } = run;
  const output = (text: string | Uint8Array) => ({
    bytes: typeof text === "string" ? encoder.encode(text) : text,
    truncated: truncated && text.length > 0,
  });
  return {
    outcome: run.outcome ?? { kind: "exit", code },
    stdout: output(stdout),
    stderr: output(stderr),
    milliseconds: 1,
    folders: { workspace, tmp: `${workspace}-tmp` },
  };
}

export function filesOf(texts: Record<string, string>) {
  return Object.entries(texts).map(([path, text]) => ({ path, bytes: encoder.encode(text) }));
}

export function decide(rules: Rules, runs: Observation[], input = "") {
  const trials = runs.map((observation) => ({ observation }));
  return decideFailure(rules, trials, { inputs: filesOf({ "in.txt": input }) });
}

/** The failure as a resumed run would have it: through JSON. */
export function kept(decision: ReturnType<typeof decide>): Failure {
  if (decision.kind !== "keep") throw decision.refusal;
  return JSON.parse(JSON.stringify(decision.failure));
}

export function accepts(failure: Failure, run: Run): boolean {
  return createMatcher(failure).match(seen(run)).matches;
}

/** Reads back what `failureFlags` gives for an inferred signature. */
export function rulesOf(flags: string[]): Rules {
  const words = flags.flatMap((flag) => /^(--[\w-]+)=(.*)/s.exec(flag)?.slice(1) ?? flag);
  return {
    expect: parseExpectation(words[1]),
    newErrors: words.includes("--no-new-errors") ? "reject" : "allow",
    text: words.flatMap((word, at) => {
      const stream = /^--(stdout|stderr)-regex$/.exec(word)?.[1] as "stdout" | "stderr";
      return stream ? [{ kind: "regex" as const, stream, text: words[at + 1] }] : [];
    }),
  };
}
