/** A way to have a program print its version. */
export interface VersionQuery {
  /** The program's name, without its folder. */
  readonly tool: string;
  /** It is started by its name. Otherwise the command's own program is, which may be a launcher. */
  readonly isByName?: boolean;
  readonly args: readonly string[];
}

/** Tools that answer these arguments with their version, and do nothing else. */
const TOOLS: readonly (readonly [names: string, args: string])[] = [
  [
    String.raw`(?:[\w.]+-)*(?:gcc|g\+\+|gfortran)|cc|c\+\+|clang(?:\+\+|-tidy|-format)?`,
    "--version",
  ],
  ["opt|llc|lld|cmake|valgrind|nvcc|rustc|cargo|rustfmt|swiftc|ghc|dmd|nim|dart", "--version"],
  ["node|deno|bun|tsc|eslint|prettier|esbuild|jest|vitest|mocha|ruby|perl|php|julia", "--version"],
  ["python|pypy|pytest|mypy|pyright|ruff|black|pylint|rubocop|rspec|elixir|Rscript", "--version"],
  ["z3|cvc5|sqlite|duckdb|jq|yq|xmllint|pandoc|wasmtime|wasm-opt|gawk|shellcheck", "--version"],
  ["java|javac|ocaml|ocamlopt", "-version"],
  ["lua|luac|luajit|moonc", "-v"],
  ["go|zig|moon", "version"],
];

const MATCHERS = TOOLS.map(([names, args]) => (
  { name: new RegExp(String.raw`^(?:${names})(?:-?\d[\d.]*)?$`), args: [args] }
));

/** What may stand before a tool's name in a command, and finds that tool. */
const LAUNCHER =
  /^(?:npx|bunx|(?:npm|pnpm|yarn|bundle) exec|(?:uv|poetry|pipenv) run|python[\d.]* -m)(?: --\S*)*$/;
/** A word where a line of a script or a Makefile would have a program. */
const COMMAND_WORD =
  /(?<=(?:^|[;&|({!@"']|\b(?:exec|if|then|time|CC|CXX)\b ?[:?]?=?|\btimeout \S+)[ \t]{0,9})[\w.+-]+(?=\s|$)/gm;

const INTERPRETER = /^(?:python|pypy|(?:ba|z|da|k)?sh|fish|node|ruby|perl|lua|php|pwsh)[\d.]*$/;

/** Where the script is among the words of an interpreter's command, or -1. */
export function scriptIndex(argv: readonly string[]): number {
  if (!INTERPRETER.test(toolName(argv[0]))) return -1;
  return argv.findIndex((word, at) =>
    at > 0 && !word.startsWith("-") && !/^-[WXIr]$/.test(argv[at - 1])
  );
}

/** Whether many have this program, so that its name and its flags say nothing of the user. */
export function isKnownTool(program: string): boolean {
  const tool = toolName(program);
  return argsFor(tool) !== undefined || INTERPRETER.test(tool);
}

export function toolName(program: string): string {
  return program.replace(/^.*[\\/]/s, "").replace(/\.(?:exe|cmd)$/i, "");
}

function argsFor(tool: string): readonly string[] | undefined {
  return MATCHERS.find(({ name }) => name.test(tool))?.args;
}

/** For the command's program, and for a tool that it only launches, as in `npx tsc`. */
export function commandQueries([program, ...words]: readonly string[]): VersionQuery[] {
  const all = [toolName(program), ...words.slice(0, 4)];
  return all.flatMap((tool, at) => {
    const args = (at === 0 || LAUNCHER.test(all.slice(0, at).join(" "))) && argsFor(tool);
    return args ? [{ tool, args: [...words.slice(0, at), ...args] }] : [];
  });
}

/** For the tools that a script or a Makefile seems to run. */
export function scriptQueries(script: string): VersionQuery[] {
  const usesDefault = (variable: string) =>
    script.includes(`$(${variable})`) && !new RegExp(`^${variable}\\b`, "m").test(script);
  const words = [
    ...script.replace(/^\s*#.*/gm, "").match(COMMAND_WORD) ?? [],
    ...usesDefault("CC") ? ["cc"] : [],
    ...usesDefault("CXX") ? ["g++"] : [],
  ];
  return [...new Set(words)].flatMap((tool) => {
    const args = argsFor(tool);
    return args ? [{ tool, isByName: true, args }] : [];
  });
}
