import type { Position } from "../../model/hints.ts";
import type { Failure, SourcePiece } from "../../predicate/failure.ts";
import type { Finding } from "../../predicate/output/finding.ts";
import { namesUnderTest } from "../../predicate/signature/under_test.ts";
import type { FileSet } from "../../source/file_set.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { isCode, isTestFile, parsed, statementsUpTo } from "./project_files.ts";

const CHECK =
  /^\W*(?:self\.|t\.)?(?:assert|expect|require\.|(?:is|isnt|is_deeply|ok|like|cmp_ok)\()/i;
const LOOP = /^(?:for|foreach|while)$/;
const MOST_TESTED = 3;

/**
 * The limits that keep a failed assertion about the code that it tests, if the reducible files have
 * both. `positions` are those of the failure.
 */
export function guardFailedTest(
  failure: Failure,
  finding: Finding,
  positions: readonly Position[],
  files: FileSet,
): Failure | undefined {
  const { signature } = failure;
  const [place] = positions;
  if (!finding.isAssertion || !signature?.report || !place || !isTestFile(place.path)) return;
  const code = files.filter((file) => isCode(file) && !isTestFile(file.path));
  if (code.length === 0) return;

  const offered = new Set(
    code.flatMap((file) => definitionsOf(parsed(file)))
      .filter(({ role, scope }) => !scope && (role === "function" || role === "type"))
      .map(({ name }) => name),
  );
  const sources = namesUnderTest(finding, files);
  const tested = sources.filter((name) => offered.has(name)).slice(0, MOST_TESTED);
  const routes = positions.filter(({ path }) => isTestFile(path))
    .map((position) => statementsUpTo(position, files)).filter(({ length }) => length > 0);
  const ends = routes.map((route) => route[route.length - 1]);
  // A runner also names where the test and its suite begin, which are no steps of it.
  const pinned = routes.filter((_, at) => !ends.slice(0, at).some((end) => holds(ends[at], end)))
    .flatMap((route) => neededSteps(route, offered, new Set(sources)))
    .sort((a, b) => a.start - b.start)
    .filter((step, at, all) => !all.slice(0, at).some((other) => holds(other, step)))
    .map((step): SourcePiece => ({ path: step.file.path, text: step.text.replace(/;$/, "") }));
  return {
    ...failure,
    signature: { ...signature, report: { ...signature.report, tested } },
    limits: { pinned, codeUnderTest: code.map(({ path }) => path) },
  };
}

/**
 * The statements of a test that lead to its failed check and use the code, or feed it. The value
 * that the test expects is only right for these, and a fault often ignores just the one that shows it.
 */
function neededSteps(
  steps: readonly Node[],
  offered: ReadonlySet<string>,
  sources: ReadonlySet<string>,
): Node[] {
  const check = steps.at(-1);
  // Each row of a table has its own expected value, so the other rows may go.
  const isTable = check?.statement?.closest(({ head }) => LOOP.test(head)) !== undefined;
  return steps.filter((step) => {
    if (step !== check && CHECK.test(step.text)) return false;
    const words = step.file.tokens.texts.slice(step.first, step.last);
    return words.some((word) => offered.has(word) || !isTable && sources.has(word));
  });
}

function holds(outer: Node, inner: Node): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start &&
    inner.end <= outer.end;
}
