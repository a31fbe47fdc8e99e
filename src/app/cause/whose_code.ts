import type { Position } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { baseName, type Vocabulary } from "../../predicate/masking/vocabulary.ts";
import type { Finding, Frame } from "../../predicate/output/finding.ts";
import type { Transcript } from "../../predicate/output/transcript.ts";
import { infersSignature, type Rules } from "../../predicate/rules/rules.ts";
import { plainName } from "../../predicate/signature/call_chain.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet } from "../../source/file_set.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import { isCellsFile } from "../../views/notebook.ts";
import { succeeded } from "../judge/judgement.ts";
import { endsInOwnWords } from "./own_words.ts";
import { isCode, parsed } from "./project_files.ts";

/**
 * Whose code raised a failure. A `tool` reads the files, or is an interpreter that crashes. `own`
 * is the code of the reducible files, or the standard library on its behalf.
 */
export type Raiser =
  | { readonly kind: "tool" }
  | { readonly kind: "own" }
  | {
    readonly kind: "dependency";
    /** The package that the user's code called. */
    readonly name: string;
    /** The user's frame that called it, unless the stack was cut short before that. */
    readonly caller?: Frame;
  };

/** What one failing run has printed, and the places in the reducible files that it names. */
export interface Evidence {
  readonly transcript: Transcript;
  readonly finding: Finding | undefined;
  readonly positions: readonly Position[];
  /** Whether the command starts an interpreter on one of the reducible files. */
  readonly startsInput?: boolean;
  /** Whether it runs them in any way, as `go run` and `cc a.c && ./a.out` do. */
  readonly runsInput?: boolean;
  /** The decoded files of code that it names. */
  readonly packed?: FileSet;
}

const TOOL: Raiser = { kind: "tool" };
const OWN: Raiser = { kind: "own" };

/** The folders that package managers install into. The group is the name of the package. */
const INSTALLED = new RegExp(
  String.raw`^(?:.*/)?(?:node_modules|(?:site|dist)-packages|gems|\.mooncakes|vendor|pkg/mod|` +
    String
      .raw`registry/src/[^/]+)/((?:@[^/]+/|[\w-]+\.[a-z]+/[^/@]+/)?[^/@]+?)(?:\.py$|[-@]v?\d|/)`,
);
/** The files of libraries that raise an error to say that their caller's value is wrong. */
const ASSERTS =
  /\/(?:chai|expect|should|uvu|@(?:jest|vitest)|_pytest|hamcrest|assertpy|testify|minitest|rspec-expectations)(?:\/|[-@]v?\d)|-packages\/\w+\/_?testing\//;
/** The formats in which a report of the rank `crash` is the interpreter's own. */
const INTERPRETERS = ["python", "ruby", "java", "javascript", "moonbit"];
/** An interpreter reports these with a stack, though it has only read the file or is itself at fault. */
const NOT_RUN = new RegExp(
  String.raw`^(?:Syntax|Indentation|Tab|System|Internal)Error\b(?!.*JSON)|\(SyntaxError\)$|` +
    String.raw`^error loading module|\bjava\.lang\.(?:Verify|ClassFormat|Internal)Error\b`,
);
/** The frames of code that loads a file. */
const LOADER = /\bnode:(?:internal\/)?(?:modules|vm)\b|\bimportlib\b/;
/** Perl could not compile a file, or has found a bug in itself. */
const BY_PERL =
  /(?:aborted due to|had) compilation errors|^BEGIN (?:failed|not safe)|^panic: .* at \S+ line \d/m;
/** How a program's end is reported in formats that give no stack. */
const UNCAUGHT = /\buncaught\b|\bunhandled exception\b(?! type)|: runtime error: /i;
/** A compiler's own sources have names such as `main.go` too, so only a whole path counts then. */
const COMPILER_BUG = /internal compiler error|compiler unexpectedly panicked|PLEASE submit a bug/;
const IN_COPY = /^(?:file:\/\/)?(?:<workspace>\/)?(?:\.\/)*/;
/** Frames that any native program may have. */
const RUNTIME = /^(?:_|(?:\S+ )?(?:std|core)::|start_thread|clone3?$)/;
const C_LIBRARY = /\blib(?:c|m|pthread|stdc\+\+|c\+\+|[a-z]*san)\.so|\bsysdeps\/|\blibsystem_/;

/** With a rule, or a script that exits 0 on the failure, the user has already said what to keep. */
export function asksWhoseCode(rules: Rules, observation: Observation): boolean {
  return infersSignature(rules) && !rules.keepCause && !rules.shortest && !succeeded(observation);
}

export function whoseCode(
  { transcript, finding, positions, startsInput, runsInput = startsInput, packed = [] }: Evidence,
  vocabulary: Vocabulary,
): Raiser {
  const code = [...vocabulary.subject.inputs.filter(isCode), ...packed];
  const printed = `${transcript.stderr}\n${transcript.stdout}`;
  if (code.length === 0 || BY_PERL.test(printed)) return TOOL;
  // A package that parses text may throw such an error too, while the program runs.
  const mayNotRun = finding !== undefined && NOT_RUN.test(finding.clues[0].text);
  if (finding?.rank === "crash" && INTERPRETERS.includes(finding.family)) return TOOL;
  // A cell is no file, so no frame would be found to be in it.
  if (packed.some(isCellsFile)) return mayNotRun ? TOOL : OWN;

  const frames = finding?.stacks.flatMap(({ frames }) => frames) ?? [];
  const isInCode = positions.some(({ path, line }) => line && code.some((it) => it.path === path));
  const isCompiler = COMPILER_BUG.test(printed);
  // A package may put the place in its input on the stack, as PostCSS does.
  const namesCode = ({ file }: Frame) =>
    code.some(({ path }) =>
      isCompiler ? file.replace(IN_COPY, "") === path : baseName(path) === baseName(file)
    );
  const isBuilt = finding?.rank === "crash" && !isCompiler && isStackOf(code, frames);
  const callerAt = frames.findIndex((frame) =>
    frame.file && frame.line
      ? isInCode && !packageOf(frame) && vocabulary.isInput(frame.file) && namesCode(frame)
      : isBuilt && definesFunction(code, plainName(frame))
  );
  const packages = frames.slice(0, callerAt < 0 ? undefined : callerAt)
    .flatMap((frame) => packageOf(frame) ?? []);
  if (callerAt >= 0) {
    const called = frames.slice(0, callerAt).findLast(packageOf);
    if (called && ASSERTS.test(called.file.replaceAll("\\", "/"))) return OWN;
    const name = packages.at(-1);
    // No calls can be recorded in packed code, so it keeps its way to the dependency.
    if (name && packed.length > 0) return OWN;
    if (name) return { kind: "dependency", name, caller: frames[callerAt] };
    return mayNotRun && !isParsingData(finding, frames.slice(0, callerAt + 1)) ? TOOL : OWN;
  }
  // JavaScript prints ten frames, which may all lie in the dependency, or in one of its own.
  const name = packages.findLast((name) => imports(code, name)) ??
    (startsInput && !mayNotRun ? packages.at(-1) : undefined);
  if (name) return { kind: "dependency", name };
  if (mayNotRun) return TOOL;
  // A MoonBit program's frames are those of generated code.
  if (finding?.family === "moonbit" && finding.rank === "exception") return OWN;
  if (frames.length > 0) return TOOL;
  const isOwn = isInCode
    ? UNCAUGHT.test(printed)
    : runsInput && !isCompiler && endsInOwnWords(transcript, code, !startsInput);
  return isOwn ? OWN : TOOL;
}

/**
 * Whether a syntax error is about a text that the running program parses, as with `new RegExp(a)`,
 * and not about a file that it loads. `frames` end with the innermost of the user's. Python gives
 * the place of a file's error as a frame without a name.
 */
function isParsingData({ clues }: Finding, frames: readonly Frame[]): boolean {
  return /^SyntaxError\b/.test(clues[0].text) && !frames.some(({ text }) => LOADER.test(text)) &&
    (frames.length > 1 || frames[0].name !== "");
}

function packageOf({ file }: Frame): string | undefined {
  return INSTALLED.exec(file.replaceAll("\\", "/"))?.[1];
}

/**
 * Whether a stack without debug information is of the program that the code builds. A tool has a
 * `main` too, and shares names such as `run` with any large input. So what `main` calls decides, or
 * the majority of a stack that does not reach `main`.
 */
function isStackOf(code: FileSet, frames: readonly Frame[]): boolean {
  const names = frames.filter(({ name, text }) => !RUNTIME.test(name) && !C_LIBRARY.test(text))
    .map(plainName);
  const isOwn = (name: string | undefined) => definesFunction(code, name);
  if (names.at(-1) === "main") {
    return isOwn("main") && names.filter((name) => name !== "main").slice(-1).every(isOwn);
  }
  const distinct = [...new Set(names)];
  return distinct.filter(isOwn).length * 2 > distinct.length;
}

function definesFunction(code: FileSet, name: string | undefined): boolean {
  if (!name) return false;
  return code.map(parsed).some((file) =>
    file.text.includes(name) &&
    definitionsOf(file).some((one) =>
      one.role === "function" && one.name === name && one.node.text.endsWith("}")
    )
  );
}

function imports(code: FileSet, name: string): boolean {
  return code.some(({ bytes }) =>
    Array.from(toByteString(bytes).matchAll(/\b(?:require\(|from |import )["']([^"'\n]+)/g))
      .some(([, path]) => `${path}/`.startsWith(`${name}/`))
  );
}
