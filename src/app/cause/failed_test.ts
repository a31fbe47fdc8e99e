import type { Position } from "../../model/hints.ts";
import type { Failure } from "../../predicate/failure.ts";
import type { Finding } from "../../predicate/output/finding.ts";
import { namesUnderTest } from "../../predicate/signature/under_test.ts";
import type { FileSet } from "../../source/file_set.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { isCode, isInlineTest, isTestFile, parsed, statementsUpTo } from "./project_files.ts";
import type { Experiment } from "./records.ts";
import { isLinkage } from "./remains.ts";
import { guardInputs, holds } from "./test_inputs.ts";

const CHECK =
  /^\W*(?:self\.|t\.)?(?:assert|expect|require\.|(?:is|isnt|is_deeply|ok|like|cmp_ok)\()/i;
const MOST_TESTED = 3;

/**
 * The limits that keep a failed assertion about the code that it tests, if the reducible files have
 * both. `positions` are those of the failure.
 */
export async function guardFailedTest(
  failure: Failure,
  finding: Finding,
  positions: readonly Position[],
  files: FileSet,
  fails: Experiment,
): Promise<Failure | undefined> {
  const { signature } = failure;
  if (!finding.isAssertion || !signature?.report) return;
  const routes = positions.map((position) => statementsUpTo(position, files));
  const check = routes[0]?.at(-1);
  const code = files.filter((file) => isCode(file) && !isTestFile(file.path));
  if (!check || !isInTest(check) || code.length === 0) return;

  const offered = new Set(
    code.flatMap((file) => definitionsOf(parsed(file)))
      .filter(({ role, scope }) => !scope && (role === "function" || role === "type"))
      .map(({ name }) => name),
  );
  const sources = namesUnderTest(finding, files);
  const tested = sources.filter((name) => offered.has(name)).slice(0, MOST_TESTED);
  const own = routes.filter(([step]) => step && isInTest(step));
  const ends = own.map((route) => route[route.length - 1]);
  // A runner also names where the test and its suite begin, which are no steps of it.
  const steps = own.filter((_, at) => !ends.slice(0, at).some((end) => holds(ends[at], end)))
    .flatMap((route) => neededSteps(route, new Set([...offered, ...sources])));
  const inputs = await guardInputs(check, steps, files, fails);
  const codeUnderTest = code.map(({ path }) => path);
  // A test among the code is guarded as that code is.
  const pinned = inputs.pinned.filter(({ path }) => !codeUnderTest.includes(path));
  return {
    ...failure,
    signature: { ...signature, report: { ...signature.report, tested } },
    limits: { ...inputs, pinned, codeUnderTest, filesMayGo: true },
  };
}

function isInTest(statement: Node): boolean {
  return isTestFile(statement.file.path) || statement.closest(isInlineTest) !== undefined;
}

/**
 * The statements of a test that lead to its failed check and use the code, or feed it. A fault
 * often ignores just the one that shows it.
 */
function neededSteps(steps: readonly Node[], names: ReadonlySet<string>): Node[] {
  const check = steps.at(-1);
  return steps.filter((step) => {
    if (step !== check && CHECK.test(step.text) || isLinkage(step)) return false;
    return step.file.tokens.texts.slice(step.first, step.last).some((word) => names.has(word));
  });
}
