import type { Position } from "../../model/hints.ts";
import type { Failure } from "../../predicate/failure.ts";
import type { Finding } from "../../predicate/output/finding.ts";
import type { Transcript } from "../../predicate/output/transcript.ts";
import { namesAtPlaces, namesUnderTest } from "../../predicate/signature/under_test.ts";
import type { FileSet } from "../../source/file_set.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { isCode, isInlineTest, isTestFile, parsed, statementsUpTo } from "./project_files.ts";
import type { Experiment } from "./records.ts";
import { isImportOrExport } from "./statement_kinds.ts";
import { encloses, guardInputs } from "./test_inputs.ts";

const CHECK =
  /^\W*(?:self\.|t\.)?(?:assert|expect|require\.|(?:is|isnt|is_deeply|ok|like|cmp_ok)\()/i;
const MOST_TESTED = 3;

/**
 * If the failure is an assertion in a test, and the code under test is reducible too: the failure
 * with limits on edits, so that the test still fails for the same fault. `positions` are its stack.
 * `transcript` is read where no format has given a `finding`.
 */
export async function guardFailedTest(
  failure: Failure,
  finding: Finding | undefined,
  positions: readonly Position[],
  files: FileSet,
  fails: Experiment,
  transcript?: Transcript,
): Promise<Failure | undefined> {
  const { signature } = failure;
  const { report } = signature ?? {};
  if (!signature || !(report ? finding?.isAssertion : signature.tested)) return;
  const routes = positions.map((position) => statementsUpTo(position, files));
  const check = routes[0]?.at(-1);
  const code = files.filter((file) => isCode(file) && !isTestFile(file.path));
  if (!check || !isInTest(check) || code.length === 0) return;

  const offered = new Set(
    code.flatMap((file) => definitionsOf(parsed(file)))
      .filter(({ role, scope }) => !scope && (role === "function" || role === "type"))
      .map(({ name }) => name),
  );
  const sources = report ? namesUnderTest(finding!, files) : namesAtPlaces(transcript!, files);
  const tested = sources.filter((name) => offered.has(name)).slice(0, MOST_TESTED);
  const own = routes.filter(([step]) => step && isInTest(step));
  const ends = own.map((route) => route[route.length - 1]);
  // A test runner also reports the first lines of the test and its suite. Those enclose an earlier
  // position, and are left out.
  const steps = own.filter((_, at) => !ends.slice(0, at).some((end) => encloses(ends[at], end)))
    .flatMap((route) => neededSteps(route, new Set([...offered, ...sources])));
  const inputs = await guardInputs(check, steps, files, fails);
  const codeUnderTest = code.map(({ path }) => path);
  // An inline test lies in a file of the code under test, whose limits cover it already.
  const pinned = inputs.pinned.filter(({ path }) => !codeUnderTest.includes(path));
  return {
    ...failure,
    signature: { ...signature, ...report ? { report: { ...report, tested } } : { tested } },
    limits: { ...inputs, pinned, codeUnderTest, filesMayGo: true },
  };
}

function isInTest(statement: Node): boolean {
  return isTestFile(statement.file.path) || statement.closest(isInlineTest) !== undefined;
}

/**
 * The statements of a test, up to its failed assertion, that mention the code under test or feed
 * the assertion. They must stay even if the failure does not need them: if the fault is that
 * `add(x)` does nothing, the test fails in the same way without that call, and no longer shows the
 * fault.
 */
function neededSteps(steps: readonly Node[], names: ReadonlySet<string>): Node[] {
  const check = steps.at(-1);
  return steps.filter((step) => {
    if (step !== check && CHECK.test(step.text) || isImportOrExport(step)) return false;
    return step.file.tokens.texts.slice(step.first, step.last).some((word) => names.has(word));
  });
}
