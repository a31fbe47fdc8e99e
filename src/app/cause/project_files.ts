import type { Position } from "../../model/hints.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { languageOf } from "../../syntax/languages.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

const TEST_PATH =
  /(?:^|\/)(?:tests?|__tests__|specs?|t)\/|(?:^|[/._-])(?:conf|wb)?(?:tests?|spec)[._-][^/]*$|[a-z](?:Tests?|Spec)\.\w+$/;
/** Files that say how to build or run a project, or are about it. */
const ABOUT_PROJECT =
  /(?:^|\/)(?:\.[^/]*|(?:GNU)?[Mm]akefile|CMakeLists\.txt|(?:Cargo|pyproject)\.toml|package(?:-lock)?\.json|[jt]sconfig[^/]*|deno\.jsonc?|go\.(?:mod|sum)|moon\.[^/]*|setup\.(?:py|cfg)|pom\.xml|README[^/]*|LICENSE[^/]*|[^/]*\.(?:config\.\w+|lock|mk|cmake|ninja|gradle|sh))$/;
/** Blocks that run as part of the statements around them. */
const CONTROL = /^(?:for|foreach|while|if|with|try|do)$/;

export function parsed(file: SourceFile): ParsedFile {
  return new ParsedFile(file, languageOf(file));
}

export function isTestFile(path: string): boolean {
  return TEST_PATH.test(path);
}

export function isCode(file: SourceFile): boolean {
  return definesFunctions(file) && !ABOUT_PROJECT.test(file.path);
}

export function isData(file: SourceFile): boolean {
  return !definesFunctions(file) && !ABOUT_PROJECT.test(file.path) && !parsed(file).isBinary;
}

function definesFunctions(file: SourceFile): boolean {
  const { definers, declarators } = languageOf(file).profile;
  return Boolean(definers?.function || declarators);
}

/** The statement at a position, last, and those that come before it in its function. */
export function statementsUpTo({ path, line }: Position, files: FileSet): Node[] {
  const source = files.find((file) => file.path === path);
  if (!source || !line) return [];
  const file = parsed(source);
  const lines = file.text.split(file.newline.at(-1)!);
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const token = file.tokenAt(start);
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
    statement = around && CONTROL.test(around.head) ? around : undefined;
  }
  return steps;
}
