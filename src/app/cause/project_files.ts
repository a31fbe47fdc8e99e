import type { Position } from "../../model/hints.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { languageOf } from "../../syntax/languages.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

const TEST_PATH =
  /(?:^|\/)(?:tests?|__tests__|specs?|t)\/|(?:^|[/._-])(?:conf|wb)?(?:tests?|spec)[._-][^/]*$|[a-z](?:Tests?|Spec)\.\w+$/;
const INLINE_TEST = /^(?:#\[(?:\w+::)?test\b|(?:async )?test\s*["{]|unittest\s*\{)/;
/** Files that say how to build or run a project, or are about it. */
const ABOUT_PROJECT =
  /(?:^|\/)(?:\.[^/]*|(?:GNU)?[Mm]akefile|CMakeLists\.txt|(?:Cargo|pyproject)\.toml|package(?:-lock)?\.json|[jt]sconfig[^/]*|deno\.jsonc?|go\.(?:mod|sum)|moon\.[^/]*|setup\.(?:py|cfg)|pom\.xml|README[^/]*|LICENSE[^/]*|[^/]*\.(?:config\.\w+|lock|mk|cmake|ninja|gradle|sh))$/;
const COMPILED = /^(?:moonbit|rust|go|typescript|java|kotlin|scala|swift|zig|dart)$/;
/** Blocks that run as part of the statements around them. */
const CONTROL = /^(?:for|foreach|while|if|with|try|do)$/;

export function parsed(file: SourceFile): ParsedFile {
  return new ParsedFile(file, languageOf(file));
}

export function isTestFile(path: string): boolean {
  return TEST_PATH.test(path);
}

/** A test that stands among the code, as in Rust, MoonBit, Zig and D. */
export function isInlineTest({ shape, file, start }: Node): boolean {
  return shape === "statement" && INLINE_TEST.test(file.text.slice(start, start + 40));
}

export function isCode(file: SourceFile): boolean {
  return definesFunctions(file) && !ABOUT_PROJECT.test(file.path);
}

/** Whether a file's language checks types and links files before the program runs. */
export function isCompiled({ language: { profile } }: ParsedFile): boolean {
  return Boolean(profile.declarators) || COMPILED.test(profile.name);
}

export function isData(file: SourceFile): boolean {
  return !definesFunctions(file) && !ABOUT_PROJECT.test(file.path) && !parsed(file).isBinary;
}

/** Documentation, which a program reads only if it names the file. */
export function isProse({ path }: SourceFile): boolean {
  return /\.(?:md|rst)$/i.test(path);
}

function definesFunctions(file: SourceFile): boolean {
  const { definers, declarators } = languageOf(file).profile;
  return Boolean(definers?.function || declarators);
}

/** The statements of a function that run before a position, and last the one at that position. */
export function statementsUpTo({ path, line, column = 1 }: Position, files: FileSet): Node[] {
  const source = files.find((file) => file.path === path);
  if (!source || !line) return [];
  const file = parsed(source);
  const lines = file.text.split(file.newline.at(-1)!);
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const token = file.tokenAt(start + Math.min(column, lines[line - 1]?.length || 1) - 1);
  if (token >= file.tokens.count) return [];
  const declarations = new Set(
    definitionsOf(file).filter(({ role }) => role !== "variable").map(({ node }) => node),
  );
  let statement: Node | undefined = file.statementAt(token);
  const steps = [statement];
  while (statement) {
    const earlier = statement.parent?.children.slice(0, statement.index) ?? [];
    steps.unshift(...earlier.filter((step) => !declarations.has(step)));
    const around: Node | undefined = statement.statement;
    statement = around && isControl(around) ? around : undefined;
  }
  return steps;
}

/** Whether a statement is a loop or a conditional, or the part after the `;` of Go's `if a; b {…}`. */
function isControl({ head, before, parent, index }: Node): boolean {
  return CONTROL.test(head) ||
    before === ";" && CONTROL.test(parent?.children[index - 1]?.head ?? "");
}
