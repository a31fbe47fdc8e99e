import type { TestId } from "../../model/test_order.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { encode } from "../../source/utf8.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { FileRange } from "../cause/pieces.ts";
import { parsed } from "../cause/project_files.ts";
import { TEST_RUNNERS, type TestRunner } from "./runners.ts";

/** A test as it is written. Its range is the whole statement. */
export interface Test extends TestId, FileRange {
  /** Without the names of what is around it. */
  readonly ownName: string;
  readonly runner: TestRunner;
  /** Where to insert the text that switches it off. */
  readonly mark: number;
}

const known = new WeakMap<SourceFile, readonly Test[]>();

/** The tests of these files, in the order of the text. */
export function testsIn(files: FileSet): Test[] {
  return files.flatMap((file) => {
    if (!known.has(file)) known.set(file, read(file));
    return known.get(file)!;
  });
}

export function isSameTest(a: TestId, b: TestId): boolean {
  return a.path === b.path && a.name === b.name;
}

/**
 * The files with every other test switched off. Unlike a selection by flags, this works through any
 * script, and leaves the order of the tests and what the files do when loaded as they were.
 */
export function runningOnly(wanted: readonly TestId[], files: FileSet): Candidate {
  const key = ({ path, name }: TestId) => `${path}\0${name}`;
  const keys = new Set(wanted.map(key));
  const edits = files.flatMap((source, file) =>
    testsIn([source]).filter((test) => !keys.has(key(test)))
      .map(({ mark, runner }) => ({ file, start: mark, end: mark, text: encode(runner.skip) }))
  );
  return { base: files, edits };
}

function read(source: SourceFile): Test[] {
  const { path, bytes } = source;
  const text = toByteString(bytes);
  const runner = TEST_RUNNERS.find((one) => one.holdsTests(path, text));
  const matches = runner ? [...text.matchAll(runner.test)] : [];
  if (!runner || matches.length === 0) return [];
  const file = parsed(source);
  const tests: Test[] = [];
  for (const { index, groups, indices } of matches) {
    const token = file.tokenAt(index);
    const isCode = file.tokens.starts[token] === index && file.tokens.kinds[token] !== Kind.string;
    if (!isCode || index < (tests.at(-1)?.end ?? 0)) continue;
    const node = file.statementAt(token);
    if (/^\s*@[\w.]*fixture\b/m.test(text.slice(node.start, index))) continue;
    const ownName = plain(groups!.name);
    const name = [...containersOf(node, runner), ownName].join(runner.separator);
    const [mark] = indices!.groups!.mark!;
    tests.push({ path, name, ownName, runner, mark, file, start: node.start, end: node.end });
  }
  return tests;
}

function containersOf({ statement }: Node, runner: TestRunner): string[] {
  if (!statement) return [];
  const name = runner.container?.exec(statement.text)?.groups?.name;
  return [...containersOf(statement, runner), ...name === undefined ? [] : [plain(name)]];
}

function plain(written: string): string {
  return new TextDecoder().decode(fromByteString(written.replace(/\\(.)/g, "$1")));
}

/** The line, from 1, of an offset in a test's file. */
export function lineOf({ file }: Test, offset: number): number {
  return file.text.slice(0, offset).split(file.newline.at(-1)!).length;
}
