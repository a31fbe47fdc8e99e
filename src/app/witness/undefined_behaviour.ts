import { shellJoin } from "../../model/shell.ts";
import type { Observation } from "../../model/observation.ts";
import { type Witness, witnessCommand } from "../../predicate/failure.ts";
import { shorten, transcribe } from "../../predicate/output/transcript.ts";
import { realFiles } from "../../source/argument_list.ts";
import { asArgument } from "../../workspace/rewrite_command.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { commandLines } from "../startup/command_lines.ts";
import type { StartUpContext } from "../startup/context.ts";
import { askAboutOriginal, type Reply } from "./ask_witness.ts";
import { dialectFlags } from "./table.ts";

const C_SOURCE = /\.(?:c|i)$/;
const CXX_SOURCE = /\.(?:C|ii|cc|cpp|cxx|c\+\+|CC|CPP|CXX)$/;

/** Warnings that mean undefined behaviour, much of which no sanitizer sees. */
const WARNINGS = {
  both: "uninitialized return-type format array-bounds",
  gcc: "sequence-point strict-aliasing return-local-addr",
  clang: "unsequenced return-stack-address",
  c: "implicit int-conversion incompatible-pointer-types",
};
/**
 * Each entry is one more build: MemorySanitizer, which sees unset values, cannot share one. GCC comes
 * second, since it folds `0 * a[i]` before it checks the index.
 */
const SANITIZERS = [
  { names: ["address", "undefined"], compilers: ["clang", "gcc"] },
  { names: ["memory"], compilers: ["clang"] },
] as const;
/** The program may end with any other code, since its exit status may be what differs. */
const REPORTED = 99;
const SETTINGS = {
  address: `ASAN_OPTIONS=detect_leaks=0:exitcode=${REPORTED}`,
  undefined: `UBSAN_OPTIONS=exitcode=${REPORTED}`,
  memory: `MSAN_OPTIONS=exitcode=${REPORTED}`,
};
const NO_ALIASING = "-fno-strict-aliasing";
/**
 * With this flag, libstdc++ checks what no sanitizer sees, such as an index past a vector's size but
 * within its capacity. A program may abort for reasons of its own, so the message has to tell.
 */
const LIBRARY = { flag: "-D_GLIBCXX_ASSERTIONS", message: "/c++/.*: Assertion " };
const REPORT =
  /runtime error: .*|\w+Sanitizer: (?!DEADLY|CHECK)[a-zA-Z-]+|(?<=\/c\+\+\/.*: )Assertion .*/;

type Compiler = "gcc" | "clang";
type Sanitizer = keyof typeof SETTINGS;

/** How the commands build and run a program, as far as their words show it. */
interface Program {
  readonly isCxx: boolean;
  readonly sources: readonly string[];
  /** Whether a candidate may lack some of the sources. */
  readonly mayLoseFiles: boolean;
  readonly flags: Witness["flags"];
  readonly libraries: readonly string[];
  /** The rest of the line that runs it, for a shell. */
  readonly input: string;
}

/**
 * The warnings and sanitizers that a C or C++ program passes. Undefined behaviour is the quickest
 * way to make two builds differ, so without them a reduction ends in it.
 */
export async function guardBehaviour(
  context: StartUpContext,
): Promise<{ witnesses: Witness[]; notices: string[] }> {
  const program = programOf(context.snapshot);
  if (!program) return { witnesses: [], notices: [] };
  const replies: Reply[] = [];
  const compilers: Compiler[] = [];
  for (const compiler of ["clang", "gcc"] as const) {
    replies.push(await passedWarnings(compiler, program, context));
    if (replies.at(-1)!.kind !== "missing") compilers.push(compiler);
  }
  const [basic, memory] = SANITIZERS;
  const runs = await passedSanitizers(basic, compilers, program, context);
  const isRun = runs.some(({ kind }) => kind === "accepted");
  replies.push(...runs, ...await passedSanitizers(memory, compilers, program, context));

  const given = new Set(context.plan.rules.require?.map(shellJoin));
  const witnesses = replies.flatMap((one) => one.kind === "accepted" ? one.witness : [])
    .filter((one) => !given.has(shellJoin(witnessCommand(one))));
  // In C++, MemorySanitizer reports what the uninstrumented standard library has set.
  const [report] = (program.isCxx ? runs : replies)
    .flatMap((one) => one.kind === "rejected" && REPORT.exec(printedBy(one.run))?.[0] || []);
  const [why = "no installed compiler builds and runs the original with one"] = runs
    .flatMap((one) => one.kind === "barred" ? one.reason : []);
  const notices = report
    ? [`the original has undefined behaviour, which may be why it differs: ${shorten(report)}`]
    : isRun
    ? []
    : [
      `no sanitizer guards the program, since ${why}; the result may differ only by undefined ` +
      "behaviour; to prevent that, add --require 'CMD' with a run under -fsanitize=address,undefined",
    ];
  return { witnesses, notices };
}

function programOf(snapshot: Snapshot): Program | undefined {
  const isSource = (path: string) => C_SOURCE.test(path) || CXX_SOURCE.test(path);
  const own = realFiles(snapshot.files).map(({ path }) => path);
  if (!own.some(isSource)) return undefined;
  const lines = commandLines(snapshot).map(({ words }) => words);
  const words = lines.flat();
  const paths = [...own, ...snapshot.support.flatMap((file) => file.isPrivate ? [] : file.path)];
  const named = paths.filter((path) => words.includes(path) || words.includes(`./${path}`));
  const sources = (named.some((path) => isSource(path) && own.includes(path)) ? named : paths)
    .filter(isSource);
  const product = lines.find(([word = ""]) => /^\.\//.test(word) && !paths.includes(word.slice(2)));
  const args = product?.slice(1).join(" ").replace(/\s*\d?>.*/, "") ?? "";
  return {
    isCxx: sources.some((path) => CXX_SOURCE.test(path)),
    sources: sources.map(asArgument),
    mayLoseFiles: own.length > 1,
    flags: [...dialectFlags(words), ...words.includes(NO_ALIASING) ? [[NO_ALIASING]] : []],
    libraries: [...new Set([...words.filter((word) => /^-l\w+$/.test(word)), "-lm"])],
    input: /^[\w\s./<=,:+-]+$/.test(args) ? ` ${args}` : "",
  };
}

/** A compiler with every warning as an error that the original does not draw. */
async function passedWarnings(
  compiler: Compiler,
  program: Program,
  context: StartUpContext,
): Promise<Reply> {
  const { isCxx, flags, sources, mayLoseFiles } = program;
  let warnings = [WARNINGS.both, WARNINGS[compiler], isCxx ? [] : WARNINGS.c].flat()
    .flatMap((list) => list.split(" "));
  // GCC finds unset values and broken aliasing only when it optimizes.
  const mode = compiler === "gcc" ? ["-O2", "-S"] : ["-fsyntax-only"];
  while (true) {
    const errors = warnings.map((name) => `-Werror=${name}`);
    const words = [driver(compiler, program), ...mode, ...errors];
    const how = mayLoseFiles
      ? { command: ["sh", "-c", compiling(words, program), "sh"] }
      : { command: words, operands: sources };
    const claim = `${words[0]} warns of no undefined behaviour`;
    const reply = await askAboutOriginal({ ...how, flags, claim }, context);
    if (reply.kind !== "rejected") return reply;
    const drawn = printedBy(reply.run).match(/\[-Werror[=,][^\]]+/g) ?? [];
    const passed = warnings.filter((name) => !drawn.some((tag) => tag.includes(name)));
    if (passed.length === warnings.length) return reply;
    warnings = passed;
  }
}

/** All of these sanitizers in one build, or else each that the original passes. The last counts. */
async function passedSanitizers(
  { names, compilers }: (typeof SANITIZERS)[number],
  installed: readonly Compiler[],
  program: Program,
  context: StartUpContext,
): Promise<Reply[]> {
  const replies: Reply[] = [];
  const choices = names.length > 1 ? [names, ...names.map((name) => [name])] : [names];
  for (const chosen of choices) {
    for (const compiler of compilers.filter((one) => installed.includes(one))) {
      const command = ["sh", "-c", sanitizedRun(compiler, chosen, program), "sh"];
      const claim = `it runs clean under -fsanitize=${chosen.join(",")}`;
      const reply = await askAboutOriginal(
        { command, flags: program.flags, claim, executes: true },
        context,
      );
      replies.push(reply);
      if (reply.kind === "accepted" || reply.kind === "barred") return replies;
      if (reply.kind === "rejected" && REPORT.test(printedBy(reply.run))) break;
    }
  }
  return replies;
}

function sanitizedRun(compiler: Compiler, names: readonly Sanitizer[], program: Program): string {
  const { isCxx, libraries, input } = program;
  const options = [`-fsanitize=${names.join(",")}`, "-fno-sanitize-recover=all", "-w"];
  if (isCxx) options.push(LIBRARY.flag);
  const build = compiling([driver(compiler, program), ...options], program);
  const run = `${names.map((name) => SETTINGS[name]).join(" ")} ./mbr-check${input}`;
  const check = isCxx
    ? `${run} 2>mbr-check.log; code=$?; cat mbr-check.log >&2; ` +
      `[ $code != ${REPORTED} ] && ! grep -q "${LIBRARY.message}" mbr-check.log`
    : `${run}; [ $? != ${REPORTED} ]`;
  return `${build} ${shellJoin(libraries)} -o mbr-check && { ${check}; }`;
}

/** A shell line that gives a compiler the shell's arguments, and the sources that a candidate has. */
function compiling(words: readonly string[], { sources, mayLoseFiles }: Program): string {
  if (!mayLoseFiles) return `${shellJoin(words)} "$@" ${shellJoin(sources)}`;
  return `for f in ${shellJoin(sources)}; do [ ! -e "$f" ] || set -- "$@" "$f"; done; ` +
    `${shellJoin(words)} "$@"`;
}

function driver(compiler: Compiler, { isCxx }: Program): string {
  return isCxx ? { gcc: "g++", clang: "clang++" }[compiler] : compiler;
}

function printedBy(run: Observation): string {
  return transcribe(run).stderr;
}
