import { extname, isAbsolute, normalize } from "@std/path";
import { isBuildFile } from "../../workspace/build_files.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { toolName } from "../filing/known_tools.ts";
import { type CommandLine, commandLines, isShellLine } from "../startup/command_lines.ts";

/** Interpreters, with the extensions of the files that a program of theirs may load. */
// deno-fmt-ignore
const INTERPRETERS: readonly (readonly [RegExp, string])[] = [
  [/^(?:(?:ba|da|z|k)?sh|fish|source|\.)$/, "sh bash zsh fish"],
  [/^(?:python|pypy|py)[\d.]*$/, "py"],
  [/^(?:node|nodejs|deno|bun|tsx|ts-node|qjs|d8)$/, "js mjs cjs jsx ts mts cts tsx"],
  [/^(?:ruby|jruby)[\d.]*$/, "rb"], [/^perl[\d.]*$/, "pl pm t"], [/^lua(?:jit)?[\d.]*$/, "lua"],
  [/^php[\d.]*$/, "php"], [/^(?:tclsh|wish)[\d.]*$/, "tcl"], [/^Rscript$/, "r"], [/^julia$/, "jl"],
  [/^(?:pwsh|powershell)$/, "ps1"], [/^cmd$/, "cmd bat"], [/^java$/, "java"], [/^ocaml$/, "ml"],
  [/^(?:elixir|escript)$/, "ex exs erl"], [/^(?:racket|guile|sbcl)$/, "rkt scm lisp"],
  [/^run(?:ghc|haskell)$/, "hs"], [/^g?awk$/, "awk"],
];
const ONLY_CHECKS = /^(?:--check|check|lint|fmt|py_compile|compileall|--version)$/;
/** The flag with which an interpreter only checks its program's syntax. */
const CHECK_FLAGS: readonly (readonly [RegExp, string])[] = [
  [/sh$/, "-n"],
  [/^(?:ruby|node)/, "-c"],
  [/^php/, "-l"],
];
/** They run what the project's files tell them to. */
const TEST_RUNNER =
  /^(?:pytest|py\.test|tox|nox|unittest|jest|vitest|mocha|rspec|prove|phpunit|ctest|bats)$/;
const BUILD_TOOL =
  /^(?:g?make|cmake|ninja|meson|cargo|npm|pnpm|yarn|mvnw?|gradlew?|bazel|just|rake|scons|dune|sbt|cabal|stack|dotnet|zig|moon)$/;
/** Such as `cargo test`, `go run` and `moonc run`. */
const RUNS = /^(?:run|test|bench|start)$/;
const COMPILER = /^(?:go|moonc|swift|dart|nim|crystal|v|mix|tcc)$/;
/** Where a program lies that is not in the copy until a script has built it. */
const PRODUCT_PLACE = /^(?:\.|_?build|target|out)\//;
/** A word that a shell does not look up on PATH: a path, or a variable that may hold one. */
const PATH_OR_VARIABLE = /\/[^/]*[^/$]$|^\$./;
const BEFORE_PROGRAM =
  /^(?:\w+=.*|-.*|!|if|then|do|exec|time|timeout|env|nice|nohup|setsid|stdbuf|valgrind|[\d.]+[smh]?)$/;

/**
 * A reducible file that the commands would execute, where their words and their scripts show it. A
 * compiler only reads its input, and so does a tool that we do not know.
 */
export function executedFile(snapshot: Snapshot): string | undefined {
  const paths = snapshot.files.map(({ path }) => path);
  const inCopy = new Set([...paths, ...snapshot.support.map(({ path }) => path)]);
  const placeOf = (word: string) => normalize(word).replaceAll("\\", "/");
  const reducible = (word: string) => paths.find((path) => path === placeOf(word));
  const lines = commandLines(snapshot).filter(({ origin }) => origin !== "makefile");
  const outputs = lines.flatMap(({ words }) =>
    words.filter((word, at) => words[at - 1] === "-o" && PATH_OR_VARIABLE.test(word))
  );
  /** What a script has just built, as in `cc a.c && ./a.out`, or `cc a.c -o $f && $f`. */
  const isProduct = (word: string) =>
    outputs.includes(word) || PRODUCT_PLACE.test(word) && !inCopy.has(placeOf(word));

  function byCommand({ words, origin }: CommandLine): string | undefined {
    const program = programIn(words);
    if (origin === "script" && isProduct(program)) return paths[0];
    // What follows a shell's line is only that line's arguments.
    const line = words.findIndex((_, at) => isShellLine(words, at));
    const tools = words.slice(0, line < 0 ? undefined : line - 2);
    return reducible(program) ??
      tools.map((word, at) => byTool(toolName(word), words.slice(at + 1))).find(Boolean);
  }

  function byTool(tool: string, args: readonly string[]): string | undefined {
    if (TEST_RUNNER.test(tool)) return paths[0];
    if (BUILD_TOOL.test(tool) || COMPILER.test(tool)) {
      if (args.some((word) => RUNS.test(word))) return paths[0];
      const named = args.find((_, at) => /^-[fP]$/.test(args[at - 1] ?? ""));
      return BUILD_TOOL.test(tool)
        ? named && reducible(named) || paths.find(isBuildFile)
        : undefined;
    }
    const extensions = INTERPRETERS.find(([name]) => name.test(tool))?.[1].split(" ");
    const file = args.findIndex((word) => inCopy.has(placeOf(word)));
    const options = args.slice(0, file < 0 ? undefined : file);
    const checks = options.some((word) =>
      ONLY_CHECKS.test(word) || CHECK_FLAGS.some(([name, flag]) => name.test(tool) && word === flag)
    );
    if (!extensions || checks) return undefined;
    const operands = args.filter((word, at) =>
      !/^(?:-.+|\/c|<|run|test)$/.test(word) && !/^-(?:\w*o|[WXIr])$/.test(args[at - 1])
    );
    const [program] = operands;
    if (program === undefined || program === "-") {
      if (snapshot.stdin) return paths[0];
    } else if (reducible(program)) return reducible(program);
    // A program from elsewhere is a tool, and so is a module that is given files.
    const isTool = program !== undefined &&
      (isAbsolute(program) || program.includes("node_modules") ||
        args.includes("-m") && operands.slice(1).some(reducible));
    if (isTool || extensions.includes("sh")) return undefined;
    return paths.find((path) => extensions.includes(extname(path).slice(1).toLowerCase()));
  }

  return lines.map(byCommand).find(Boolean);
}

/** The word that is run, past the settings and the programs that only start it. */
function programIn(words: readonly string[]): string {
  return words.find((word) => !BEFORE_PROGRAM.test(word)) ?? "";
}
