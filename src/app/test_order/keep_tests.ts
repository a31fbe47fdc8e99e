import type { Hints } from "../../model/hints.ts";
import type { TestOrder } from "../../model/test_order.ts";
import type { Limits } from "../../predicate/failure.ts";
import type { FileSet } from "../../source/file_set.ts";
import { type FileRange, findPieces, pieceOf } from "../cause/pieces.ts";
import { isCode, isTestFile } from "../cause/project_files.ts";
import { isSameTest, lineOf, type Test, testsIn } from "./suite.ts";

/** The limits, with the victim and its polluters pinned whole, and the code that they run kept. */
export function keepingTests(limits: Limits | undefined, order: TestOrder, files: FileSet): Limits {
  const byPath = Map.groupBy(testsOf(order, files), ({ path }) => path);
  const earlier = limits?.pinned ?? [];
  const pinned = [...byPath].flatMap(([path, tests]) => {
    const [{ file }] = tests;
    const beside = findPieces(file, earlier.filter((piece) => piece.path === path))
      .filter(({ start, end }) => !tests.some((test) => start < test.end && test.start < end))
      .map((range): FileRange => ({ file, ...range }));
    return [...tests, ...beside].sort((a, b) => a.start - b.start).map(pieceOf);
  });
  // Only Rust's tests stand among the code, and `CodeUnderTest` lets those go.
  const code = files.filter((file) =>
    isCode(file) && !isTestFile(file.path) && (file.path.endsWith(".rs") || !testsIn([file]).length)
  );
  return {
    ...limits,
    pinned: [...earlier.filter(({ path }) => !byPath.has(path)), ...pinned],
    codeUnderTest: code.map(({ path }) => path),
  };
}

/** Adds these tests to the places of the failure, so that the search drops all others at once. */
export function pointingAtTests(hints: Hints | undefined, order: TestOrder, files: FileSet): Hints {
  const places = testsOf(order, files)
    .map((test) => ({ path: test.path, line: lineOf(test, test.mark) }));
  return { ...hints, positions: [...hints?.positions ?? [], ...places] };
}

function testsOf({ victim, polluters }: TestOrder, files: FileSet): Test[] {
  return testsIn(files).filter((test) => [victim, ...polluters].some((id) => isSameTest(id, test)));
}
