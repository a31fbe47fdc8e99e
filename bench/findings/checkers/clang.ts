import { join } from "@std/path";
import { encode } from "../../../src/source/utf8.ts";
import { run } from "../../../tools/run.ts";
import { sha256 } from "../../verdicts.ts";
import { type Checker, crash, type Diagnostic } from "../checker.ts";
import { cachedFolder } from "../packages.ts";

const LLVM = "/usr/lib/llvm-14";
const ERROR = 3;
const PARSER_CATEGORIES = ["Parse Issue", "Lexical or Preprocessor Issue"];

/** Warnings that are about whitespace or old dialects, or that nearly every file draws. */
const SILENCED = [
  "c++98-compat",
  "c++98-compat-pedantic",
  "newline-eof",
  "pragma-once-outside-header",
  "misleading-indentation",
];
/** Clang accepts these with a warning, but they are not valid C99. */
const INVALID = ["implicit-int", "implicit-function-declaration"];

const TEXT = { struct: ["pointer", "u32"] } as const;
const LOCATION = { struct: ["pointer", "pointer", "u32"] } as const;
const SYMBOLS = {
  clang_createIndex: { parameters: ["i32", "i32"], result: "pointer" },
  clang_parseTranslationUnit: {
    parameters: ["pointer", "buffer", "buffer", "i32", "buffer", "u32", "u32"],
    result: "pointer",
  },
  clang_disposeTranslationUnit: { parameters: ["pointer"], result: "void" },
  clang_getNumDiagnostics: { parameters: ["pointer"], result: "u32" },
  clang_getDiagnostic: { parameters: ["pointer", "u32"], result: "pointer" },
  clang_getDiagnosticSeverity: { parameters: ["pointer"], result: "i32" },
  clang_getDiagnosticSpelling: { parameters: ["pointer"], result: TEXT },
  clang_getDiagnosticCategoryText: { parameters: ["pointer"], result: TEXT },
  clang_getDiagnosticOption: { parameters: ["pointer", "pointer"], result: TEXT },
  clang_getDiagnosticLocation: { parameters: ["pointer"], result: LOCATION },
  clang_getExpansionLocation: {
    parameters: [LOCATION, "pointer", "buffer", "buffer", "pointer"],
    result: "void",
  },
  clang_getCString: { parameters: [TEXT], result: "pointer" },
  clang_disposeString: { parameters: [TEXT], result: "void" },
} as const;

type Library = Deno.DynamicLibrary<typeof SYMBOLS>["symbols"];

const cString = (text: string) => new Uint8Array(encode(`${text}\0`));
const address = (bytes: Uint8Array<ArrayBuffer>): bigint =>
  Deno.UnsafePointer.value(Deno.UnsafePointer.of(bytes));

function readDiagnostic(library: Library, diagnostic: Deno.PointerValue): Diagnostic {
  const take = (text: Uint8Array): string => {
    const owned = text as Uint8Array<ArrayBuffer>;
    const value = Deno.UnsafePointerView.getCString(library.clang_getCString(owned)!);
    library.clang_disposeString(owned);
    return value;
  };
  const [line, column] = [new Uint32Array(1), new Uint32Array(1)];
  const location = library.clang_getDiagnosticLocation(diagnostic) as Uint8Array<ArrayBuffer>;
  library.clang_getExpansionLocation(location, null, line, column, null);
  const isParser = PARSER_CATEGORIES.includes(
    take(library.clang_getDiagnosticCategoryText(diagnostic)),
  );
  const isError = library.clang_getDiagnosticSeverity(diagnostic) >= ERROR;
  return {
    kind: !isError ? "finding" : isParser ? "syntax" : "error",
    code: take(library.clang_getDiagnosticOption(diagnostic, null)),
    line: line[0],
    column: column[0],
    message: take(library.clang_getDiagnosticSpelling(diagnostic)),
  };
}

interface Dialect {
  readonly file: string;
  readonly language: "c" | "c++";
  readonly standard: string;
  /** Standard headers, compiled once and seen by every file, since parsing them is most of a call. */
  readonly prelude: readonly string[];
  readonly includes: readonly string[];
}

/** Clang as a library, which spares each call the loading of 200 MB of code. */
export async function clang(dialect: Dialect): Promise<Checker> {
  const { file, language, standard, prelude, includes } = dialect;
  const common = [`-std=${standard}`, "-D_GNU_SOURCE", "-Xclang", "-fno-pch-timestamp"];
  const header = prelude.map((name) => `#include <${name}>\n`).join("");
  const headers = await cachedFolder(`prelude-${sha256(header).slice(0, 12)}`, async (cwd) => {
    await Deno.writeTextFile(join(cwd, "prelude.h"), header);
    await Deno.writeTextFile(join(cwd, "config.h"), "");
  });
  const compiled = await cachedFolder(`compiled-${sha256(header + common).slice(0, 12)}`, (cwd) => {
    const source = ["-x", `${language}-header`, join(headers, "prelude.h")];
    return run([
      `${LLVM}/bin/clang`,
      ...common,
      ...source,
      "-fpch-instantiate-templates",
      "-o",
      "prelude.pch",
    ], { cwd });
  });
  const args = [
    ...common,
    ...["-include-pch", join(compiled, "prelude.pch"), "-Xclang", "-fno-validate-pch"],
    ...["-fno-spell-checking", "-ferror-limit=5", "-Weverything"],
    ...SILENCED.map((warning) => `-Wno-${warning}`),
    ...INVALID.map((warning) => `-Werror=${warning}`),
    ...[headers, ...includes].flatMap((folder) => ["-idirafter", folder]),
  ].map(cString);

  const library = Deno.dlopen(`${LLVM}/lib/libclang.so.1`, SYMBOLS).symbols;
  const index = library.clang_createIndex(0, 0);
  const name = cString(file);
  return {
    check(text) {
      const contents = cString(text);
      const argv = BigUint64Array.from(args, address);
      const unsaved = BigUint64Array.of(
        address(name),
        address(contents),
        BigInt(contents.length - 1),
      );
      const unit = library.clang_parseTranslationUnit(
        index,
        name,
        argv,
        args.length,
        unsaved,
        1,
        0,
      );
      if (!unit) return crash(`clang could not read ${contents.length - 1} bytes`);
      const diagnostics = Array.from(
        { length: library.clang_getNumDiagnostics(unit) },
        (_, at) => readDiagnostic(library, library.clang_getDiagnostic(unit, at)),
      );
      library.clang_disposeTranslationUnit(unit);
      return diagnostics.filter(({ kind, code }) => kind !== "finding" || code);
    },
  };
}
