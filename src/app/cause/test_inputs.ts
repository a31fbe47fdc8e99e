// A test's expected value is right only for the input that it was written for. Suppose that `assert
// sum([1, 2]) == 3` fails because a faulty `sum` gives 1. With the input cut to `[1]` it fails in
// just the same way, but now the test is wrong and the code is right. So the input must stay.

import type { Limits } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { type FileRange, pieceOf } from "./pieces.ts";
import { isCode, isData, isTestFile, parsed } from "./project_files.ts";
import { bisectRecords, type Experiment, recordsOf, tablesAmong } from "./records.ts";
import { hasLiteral, keepingOnly } from "./inputs.ts";
import { isImportOrExport } from "./statement_kinds.ts";

const SET_UP = /^(?:set_?up\w*|before\w*|let|subject)$/i;
const FIELD = /"[^"\n]*"|[^",;:=<>\t\n[\]{}]+/g;
const REPEATS = /^(?:for|foreach|each\w*|parametrize)$/i;

/** What must stay of a failed test's input: its steps, and the fixtures and data that they use. */
export async function guardInputs(
  check: Node,
  steps: readonly Node[],
  files: FileSet,
  fails: Experiment,
): Promise<Pick<Limits, "pinned" | "wholeFiles">> {
  if (isProperty(check)) return { pinned: inOrder(steps) };
  const helpers = files.filter((file) => isCode(file) && isTestFile(file.path))
    .filter(({ path }) => path !== check.file.path).map(parsed);
  const suppliers = [check.file, ...helpers].flatMap((file) => suppliersIn(file, check));
  const table = await failingRow(check, [...steps.map(supplierOfAll), ...suppliers], files, fails);
  const inputs = [...steps, ...backwardSlice(wordsOf(...steps), suppliers)]
    .filter((input) => !table || !encloses(input, table));
  const texts = files.filter(isCode).map(({ bytes }) => toByteString(bytes));
  const data = dataNamedIn(texts, files).filter(({ path }) => path !== table?.file.path);
  const picks = data.map((file) => pickedRecords(file, steps));
  return {
    pinned: inOrder([...inputs, ...table ? [table] : [], ...picks.flat()]),
    wholeFiles: data.filter((_, at) => picks[at].length === 0).map(({ path }) => path),
  };
}

/** A statement, and the names whose values it may set. */
interface Supplier {
  readonly node: Node;
  readonly names: readonly string[];
}

function supplierOfAll(node: Node): Supplier {
  return { node, names: wordsOf(node) };
}

/**
 * The definitions and set-up code in the scopes that enclose a check, or at the top of another
 * file.
 */
function suppliersIn(file: ParsedFile, check: Node): Supplier[] {
  const defined = Map.groupBy(definitionsOf(file), ({ node }) => node);
  const within = (outer: Node): Supplier[] =>
    statementsIn(outer).flatMap((node) => {
      if (node.contains(check)) return within(node);
      if (isImportOrExport(node)) return [];
      const own = defined.get(node)?.map(({ name }) => name) ?? [];
      const header = headerOf(node);
      const isSetUp = header.some((word) => SET_UP.test(word)) && node.after !== "=" &&
        !defined.get(node)?.some(({ role }) => role === "variable");
      return isSetUp
        ? [{ node, names: header }, ...statementsIn(node).map(supplierOfAll)]
        : [{ node, names: own }];
    });
  return file.nodes.length ? within(file.nodes[0]) : [];
}

/** The statements that these names depend on, transitively: a backward slice. */
function backwardSlice(names: readonly string[], suppliers: readonly Supplier[]): Node[] {
  const found = new Set<Node>();
  // A set's iterator also visits what is added on the way.
  const reached = new Set(names);
  for (const name of reached) {
    for (const { node } of suppliers.filter(({ names }) => names.includes(name))) {
      if (found.size < found.add(node).size) wordsOf(node).forEach((word) => reached.add(word));
    }
  }
  return [...found];
}

/** Each row of a table has its own expected value, so only the one that fails must stay. */
async function failingRow(
  check: Node,
  suppliers: readonly Supplier[],
  files: FileSet,
  fails: Experiment,
): Promise<FileRange | undefined> {
  const loop = check.statement?.closest((node) =>
    node.shape === "statement" && headerOf(node, check).some((word) => REPEATS.test(word))
  );
  if (!loop) return undefined;
  const body = statementsIn(loop).find((inner) => inner.contains(check))!.parent!;
  const outside = suppliers.filter(({ node }) => !loop.contains(node));
  const sources = [loop, ...backwardSlice(headerOf(loop, check), outside)];
  const lists = check.file.nodes.filter((node) =>
    node.shape === "commas" && !body.contains(node) && sources.some((one) => one.contains(node))
  );
  const data = dataNamedIn(sources.map(({ text }) => text), files);
  for (const rows of [...data.map(recordsOf), ...tablesAmong(lists).slice(0, 1)]) {
    const failsWith = (count: number) => fails(keepingOnly(files, rows, (at) => at < count));
    if (rows.length > 1 && !await failsWith(0)) {
      return rows[await bisectRecords(0, rows.length, failsWith)];
    }
  }
}

/** A check such as `decode(encode(a)) == a` is right for any input. */
function isProperty(check: Node): boolean {
  const variables = wordsOf(check).filter((word) => !check.text.includes(`${word}::`));
  return !hasLiteral(check.file, check.first, check.last) &&
    new Set(variables).size < variables.length;
}

function dataNamedIn(texts: readonly string[], files: FileSet): SourceFile[] {
  const isNamed = (name: string) => texts.some((text) => text.includes(name));
  return files.filter((file) => {
    const name = baseName(file.path);
    return (isNamed(name) || isTestFile(file.path) && isNamed(name.split(".")[0])) && isData(file);
  });
}

/**
 * The records that have a field which the test quotes, as `find("Ada")` does. It is about those.
 */
function pickedRecords(file: SourceFile, steps: readonly Node[]): FileRange[] {
  const unquoted = (text: string) => text.replace(/^["']|["']$/g, "");
  const spelt = new Set(
    steps.flatMap(({ file: { tokens }, first, last }) =>
      tokens.texts.slice(first, last)
        .filter((_, at) => tokens.kinds[first + at] === Kind.string).map(unquoted)
    ),
  );
  const records = spelt.size ? recordsOf(file) : [];
  const picked = records.filter(({ file, start, end }) =>
    file.text.slice(start, end).match(FIELD)?.some((text) => spelt.has(unquoted(text.trim())))
  );
  // A string that matches the header line, or every record, is a column's name and selects none.
  const isColumn = picked.length === records.length || picked[0]?.start === 0;
  return isColumn ? [] : picked;
}

function statementsIn(node: Node): Node[] {
  return node.nearest(({ shape }) => shape === "statement");
}

/**
 * The words of a statement before its body. With `inner`, the body is the part that contains that.
 */
function headerOf(node: Node, inner?: Node): string[] {
  const body = statementsIn(node).find((each) => !inner || each.contains(inner));
  const { tokens } = node.file;
  return tokens.texts.slice(node.first, body?.first ?? node.first)
    .filter((_, at) => tokens.kinds[node.first + at] === Kind.word);
}

function wordsOf(...nodes: Node[]): string[] {
  return nodes.flatMap(({ file: { tokens }, first, last }) =>
    tokens.texts.slice(first, last)
      .filter((word, at) => tokens.isName(first + at) && !/^(?:self|this)$/.test(word))
  );
}

/** Each file is parsed more than once, so nodes are compared by their places. */
export function encloses(outer: FileRange, inner: FileRange): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start &&
    inner.end <= outer.end;
}

function inOrder(ranges: readonly FileRange[]): Limits["pinned"] {
  const reached = new Map<string, number>();
  return ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ file: { path }, end }) => end > (reached.get(path) ?? 0) && reached.set(path, end))
    .map(pieceOf);
}
