import type { Failure, KeptStack } from "./failure.ts";
import type { ErrorKind } from "./signature/new_errors.ts";
import type { Signature } from "./signature/signature.ts";

// Version 1 had formats for SQLite, for `expected:` beside `got:`, and for the failures of `go test`.

const SQLITE_HEAD = String
  .raw`(?:(?:Parse|Runtime) error[^:]*: |Error: (?:near line \d+:|in prepare,|stepping,) )?`;
const GO_TEST_RULE = String.raw`\.go:\d+: `;

/** A stored failure in today's terms, so that it accepts what it accepted when it was stored. */
export function upgraded(failure: Failure): Failure {
  if (failure.version !== 1) return failure;
  const { signature, knownErrors, stack } = failure;
  return {
    ...failure,
    version: 2,
    signature: signature && withoutRetiredReport(signature),
    knownErrors: knownErrors && asReadToday(knownErrors),
    stack: stack && withAnyAddress(stack),
    // Its control run was of another kind. The limits still hold the trigger in place.
    trigger: undefined,
  };
}

/** The flags of such a report are regexes for its lines. */
function withoutRetiredReport(signature: Signature): Signature {
  const { report, rules } = signature;
  const isRetired = report?.family === "sqlite" || report?.family === "test-runner" ||
    report?.family === "go" && rules[0]?.text.startsWith(GO_TEST_RULE);
  if (!isRetired) return signature;
  const lead = report.family === "sqlite" ? SQLITE_HEAD : ".*";
  const passage = rules.map(({ stream, text }) => ({
    stream: stream!,
    pattern: `${lead}${text}.*`,
  }));
  return { ...signature, report: undefined, passage, tested: report.tested };
}

function asReadToday(kinds: readonly ErrorKind[]): ErrorKind[] {
  // A failed test of Go was counted by its message, and is now counted by its heading.
  const total = kinds.filter(({ pattern }) => !pattern.startsWith("--- ")).reduce(
    (sum, { count }) => sum + count,
    0,
  );
  return [
    ...kinds.map(({ pattern, count }) => ({ pattern: `${SQLITE_HEAD}(?:${pattern})`, count })),
    { pattern: "--- FAIL: .*", count: total },
  ];
}

/** Version 1 could not read the address from a newer lldb, and so called each one bad. */
function withAnyAddress(stack: KeptStack): KeptStack {
  const { report } = stack.signature;
  if (stack.name !== "lldb" || !report) return stack;
  const clues = report.clues.map(({ role, pattern }) => ({
    role,
    pattern: pattern.replace("bad address", "(?:bad address|null pointer|stack overflow)"),
  }));
  return { ...stack, signature: { ...stack.signature, report: { ...report, clues } } };
}
