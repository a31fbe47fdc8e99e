import type { TestId } from "../../model/test_order.ts";
import { isTestFile } from "../cause/project_files.ts";

/** How the tests of one test runner are written, reported, switched off and selected. */
export interface TestRunner {
  holdsTests(path: string, text: string): boolean;
  /** Finds a test, with the group `name`. Inserting `skip` at the group `mark` switches it off. */
  readonly test: RegExp;
  readonly skip: string;
  /** Finds the name at the start of a class, module or suite. */
  readonly container?: RegExp;
  readonly separator: string;
  /** Finds the last part of each failed test's name in the output. */
  readonly failed: RegExp;
  /** The command that runs only these tests, if this one calls the runner itself. */
  select(command: readonly string[], tests: readonly TestId[]): string[] | undefined;
}

/** pytest's flags that take a path which is no test to run. */
const PATH_FLAG = /^(?:-c|--(?:rootdir|confcutdir|ignore|deselect|cov|basetemp|config-file))$/;

const PYTEST: TestRunner = {
  holdsTests: (path) => path.endsWith(".py") && isTestFile(path) && !path.endsWith("conftest.py"),
  test: /\bdef\s+(?<mark>)(?<name>test[\w\x80-\xff]*)/dg,
  skip: "skipped_",
  container: /^class\s+(?<name>[\w\x80-\xff]+)/m,
  separator: "::",
  failed: /^(?:_+ (?:ERROR at setup of )?(?:\w+\.)*|(?:FAILED|ERROR) \S+::)(?<name>test[^\s[]*)/gm,
  select(command, tests) {
    const start = command.findIndex((word) => /(?:^|[\\/])py\.?test(?:-3|\.exe)?$/.test(word));
    if (start < 0) return undefined;
    const isSelection = (word: string, at: number) =>
      at > start && !PATH_FLAG.test(command[at - 1]) && !word.startsWith("-") &&
      (/\.py(?:::|$)|^\.$|\/$/.test(word) ||
        tests.some(({ path }) => `./${path}`.includes(`/${word.replace(/^\.\//, "")}/`)));
    return [
      ...command.filter((word, at) => !isSelection(word, at)),
      ...tests.map(({ path, name }) => `${path}::${name}`),
    ];
  },
};

const NODE: TestRunner = {
  holdsTests: (path, text) => /\.[cm]?[jt]s$/.test(path) && text.includes("node:test"),
  test: /(?<![\w.$])(?:test|it)(?<mark>)\s*\(\s*(["'`])(?<name>(?:\\.|(?!\2).)*)\2/dg,
  skip: ".skip",
  container: /^(?:await\s+)?(?:describe|suite)\s*\(\s*(["'`])(?<name>(?:\\.|(?!\1).)*)\1/,
  separator: " > ",
  failed: /^\s*(?:not ok \d+ - |✖ )(?<name>.+?)(?: \([\d.]+ms\))?$/gm,
  select([program, ...rest], tests) {
    if (!isProgram(program, "node")) return undefined;
    const pattern = anyOf(tests.map(({ name }) => name.split(" > ").at(-1)!));
    return [program, `--test-name-pattern=${pattern}`, ...without("--test-name-pattern", rest)];
  },
};

const GO: TestRunner = {
  holdsTests: (path) => path.endsWith("_test.go"),
  test: /\bfunc\s+(?<mark>)(?<name>Test(?!Main\b)[\w\x80-\xff]*)/dg,
  skip: "skipped",
  separator: "/",
  failed: /^--- FAIL: (?<name>Test[^\s/]*)/gm,
  select([program, verb, ...rest], tests) {
    if (!isProgram(program, "go") || verb !== "test") return undefined;
    return [program, verb, "-run", anyOf(tests.map(({ name }) => name)), ...without("-run", rest)];
  },
};

const CARGO: TestRunner = {
  holdsTests: (path) => path.endsWith(".rs"),
  test:
    /(?<mark>)#\[(?:\w+::)?test\b[^\]]*\](?:\s|#\[[^\]]*\]|\/\/.*\n|pub\b|async\b)*fn\s+(?<name>\w+)/dg,
  skip: "#[ignore] ",
  container: /^(?:pub\S*\s+|#\[[^\]]*\]\s*)*mod\s+(?<name>\w+)/,
  separator: "::",
  failed: /^(?:---- |test )(?:\w+::)*(?<name>\w+) (?:stdout ----|\.\.\. FAILED)/gm,
  select(command, tests) {
    if (!isProgram(command[0], "cargo") || !command.includes("test")) return undefined;
    return [
      ...command,
      ...["--", "--exact"].filter((word) => !command.includes(word)),
      ...tests.map(({ path, name }) => [...modulesOf(path), name].join("::")),
    ];
  },
};

export const TEST_RUNNERS: readonly TestRunner[] = [PYTEST, NODE, GO, CARGO];

function isProgram(word: string, name: string): boolean {
  return word.replace(/^.*[\\/]|\.exe$/g, "") === name;
}

/** A regex that matches just these names. */
function anyOf(names: readonly string[]): string {
  return `^(${names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})$`;
}

/** The words less a flag and its value. */
function without(flag: string, words: readonly string[]): string[] {
  return words.filter((word, at) => word.split("=")[0] !== flag && words[at - 1] !== flag);
}

/** `src/a/b.rs` is the module `a::b`, and each entry of `tests` is a crate of its own. */
function modulesOf(path: string): string[] {
  const [, inCrate = ""] = /(?:^|\/)(?:src\/bin\/[^/]+|src|tests\/[^/]+)(\/.*)?\.rs$/.exec(path) ??
    [];
  return inCrate.replace(/\/(?:lib|main|mod)$/, "").split("/").slice(1);
}
