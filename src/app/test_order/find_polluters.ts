import type { TestId, TestOrder } from "../../model/test_order.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { pasteableCommand } from "../../report/pasteable.ts";
import { GroupTest, Items } from "../../search/group_test.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { succeeded } from "../judge/judgement.ts";
import type { RunOptions } from "../judge/trials.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { keepingTests, pointingAtTests } from "./keep_tests.ts";
import { TEST_RUNNERS } from "./runners.ts";
import { isSameTest, lineOf, runningOnly, type Test, testsIn } from "./suite.ts";

/** A test that is merely flaky passes alone now and then. */
const RUNS_ALONE = 3;
/** Enough for about six polluters. A test that needs more suffers from their number, as in a leak. */
const MOST_RUNS = 80;
/** The kept failure is among the first that the output names. */
const MOST_FAILED = 20;

/** If the failed test, the victim, passes alone: adds the tests that make it fail, its polluters. */
export async function findPolluters(
  baseline: Baseline,
  context: StartUpContext,
): Promise<Baseline> {
  const { plan: { rules, options }, snapshot: { files, before, commands }, trials, meter } =
    context;
  const { failure } = baseline;
  if (!infersSignature(rules) || failure.rate || before) return baseline;
  const victim = failedTest(baseline, files);
  if (!victim) return baseline;
  // Tests of one name cannot be selected apart, so they count as one.
  const others = [...new Map(testsIn(files).map((test) => [label(test), test])).values()]
    .filter((test) => !isSameTest(test, victim));
  if (others.length === 0) return baseline;

  const run = (candidate: Candidate, how: RunOptions = {}) =>
    trials.run(candidate, MAIN_COMMAND, how);
  for (let runs = 0; runs < RUNS_ALONE; runs++) {
    if (!succeeded(await run(runningOnly([victim], files)))) return baseline;
  }
  const matcher = createMatcher(failure);
  const fails = async (candidate: Candidate, how?: RunOptions) =>
    matcher.match(await run(candidate, how), () => trials.filesOf(candidate)).matches;
  const last = meter.tests + MOST_RUNS;
  const polluters = await fewest(
    others,
    async (some) =>
      meter.outOfTests || meter.tests >= last
        ? undefined
        : await fails(runningOnly([...some, victim], files)),
  );
  const passesAlone = `${label(victim)} passes alone`;
  if (!polluters) {
    const reason = meter.outOfTests ? "--max-tests ran out first" : "it takes too many";
    const notice = `${passesAlone}; the tests that make it fail were not found, since ${reason}`;
    return { ...baseline, notices: [...baseline.notices, notice] };
  }
  // Then the failure is one of theirs, and the output was misread.
  if (await fails(runningOnly(polluters, files))) return baseline;

  const [, ...args] = victim.runner.select(commands[MAIN_COMMAND].argv, [...polluters, victim]) ??
    [];
  const isSelected = args.length > 0 && await fails(unedited(files), { variation: { args } });
  const testOrder: TestOrder = {
    victim: idOf(victim),
    polluters: polluters.map(idOf),
    command: isSelected ? [options.command[0], ...args] : undefined,
  };
  const notice = [
    `${passesAlone}, and fails after ${polluters.map(label).join(" and ")}; these tests stay whole`,
    ...testOrder.command ? [`to run just them: ${pasteableCommand(testOrder.command)}`] : [],
  ].join("\n");
  return {
    ...baseline,
    failure: { ...failure, testOrder, limits: keepingTests(failure.limits, testOrder, files) },
    hints: pointingAtTests(baseline.hints, testOrder, files),
    notices: [...baseline.notices, notice],
  };
}

/** Of the tests that the output calls failed, the one that the kept failure lies in, or the first. */
function failedTest({ observation, hints }: Baseline, files: FileSet): Test | undefined {
  const { stdout, stderr } = transcribe(observation);
  const output = `${stdout}\n${stderr}`;
  const failed = TEST_RUNNERS.flatMap((runner) =>
    [...output.matchAll(runner.failed)].slice(0, MOST_FAILED).flatMap(({ groups }) =>
      testsIn(files).filter((test) => test.runner === runner && test.ownName === groups!.name)
    )
  );
  const spots = (hints?.positions ?? []).flatMap(({ path, line = 0 }) =>
    failed.filter((test) =>
      test.path === path && lineOf(test, test.start) <= line && line <= lineOf(test, test.end)
    )
  );
  return spots[0] ?? failed[0];
}

/** The tests that `fails` needs, given that it holds for all and not for none. It may give up. */
async function fewest(
  tests: readonly Test[],
  fails: (some: readonly Test[]) => Promise<boolean | undefined>,
): Promise<readonly Test[] | undefined> {
  // One polluter is the rule. A heavy last item, which goes without a run, counts as evidence of
  // that: once a polluter is found, all the tests before it are tried as one group.
  const groups = new GroupTest(new Items([...tests.map(() => 1), 2 * tests.length]));
  let kept = tests;
  for (const [from, to] of groups) {
    const fewer = kept.toSpliced(from, to - from);
    const isEnough = fewer.length === kept.length || fewer.length > 0 && await fails(fewer);
    if (isEnough === undefined) return undefined;
    if (!isEnough) continue;
    kept = fewer;
    groups.pass();
  }
  return kept;
}

function idOf({ path, name }: TestId): TestId {
  return { path, name };
}

function label({ path, name }: TestId): string {
  return `${name} (${path})`;
}
