import { extname } from "@std/path";

/** A program that says whether a file is valid, without the tool whose failure is kept. */
interface Row {
  readonly extensions: string;
  /** Its words before the file. The program may be any of several names, parted by `|`. */
  readonly command: string;
  /** The tools that are the same implementation, and so gain nothing by it. */
  readonly same: RegExp;
  /** It gets the command's flags that change how C or C++ is read. */
  readonly takesFlags?: boolean;
  /** It may run a part of the file, as Perl does a `BEGIN` block, or a step of the build. */
  readonly executes?: boolean;
  /** It reads only the syntax of a language whose compiler also checks names and types. */
  readonly onlyParses?: boolean;
}

const C = "c i";
const CXX = "cc cpp cxx c++ ii";
const IS_MAC = Deno.build.os === "darwin";
const family = (names: string, isDefault: boolean) =>
  new RegExp(String.raw`(?:^|-)(?:${names}${isDefault ? String.raw`|cc|c\+\+` : ""})(?:-[\d.]+)?$`);
const CLANG = family(String.raw`clang(?:\+\+)?`, IS_MAC);
const GCC = family(String.raw`gcc|g\+\+`, !IS_MAC);

// deno-fmt-ignore
const ROWS: readonly Row[] = [
  { extensions: "mbt", command: "moon check", same: /^moonc?$/, executes: true },
  { extensions: "mbt", command: "moonc syncheck", same: /^syncheck$/, onlyParses: true },
  { extensions: C, command: "clang -fsyntax-only", same: CLANG, takesFlags: true },
  { extensions: C, command: "gcc -fsyntax-only", same: GCC, takesFlags: true },
  { extensions: CXX, command: "clang++ -fsyntax-only", same: CLANG, takesFlags: true },
  { extensions: CXX, command: "g++ -fsyntax-only", same: GCC, takesFlags: true },
  { extensions: "f f90 f95 f03 f08", command: "gfortran -fsyntax-only", same: /gfortran/ },
  { extensions: "rs", command: "rustc --edition=2021 --crate-type=lib --emit=metadata", same: /^(?:rustc|cargo)$/ },
  { extensions: "rs", command: "rustfmt --edition=2021 --emit=stdout", same: /^rustfmt$/, onlyParses: true },
  { extensions: "go", command: "gofmt -e -l", same: /^go(?:fmt)?$/, onlyParses: true },
  { extensions: "java", command: "javac -proc:none", same: /^javac$/ },
  { extensions: "ml", command: "ocamlc -stop-after parsing -c", same: /^ocaml(?:c|opt)?$/, onlyParses: true },
  { extensions: "py", command: "python3|python -I -m py_compile", same: /^python[\d.]*$/ },
  { extensions: "js mjs cjs", command: "node --check", same: /^node(?:js)?$/ },
  { extensions: "rb", command: "ruby -c", same: /^ruby[\d.]*$/ },
  { extensions: "pl pm", command: "perl -c", same: /^perl[\d.]*$/, executes: true },
  { extensions: "php", command: "php -l", same: /^php[\d.]*$/ },
  { extensions: "lua", command: "luac|luac5.4|luac5.3|luac5.1 -p", same: /^luac?[\d.]*$/ },
  { extensions: "sh bash", command: "bash -n", same: /^(?:ba)?sh$/ },
  { extensions: "smt2", command: "cvc5 --parse-only", same: /^cvc5$/ },
  { extensions: "json", command: "jq empty", same: /^jq$/ },
  { extensions: "xml", command: "xmllint --noout --nonet", same: /^xmllint$/ },
];

const JOINED_FLAG =
  /^-(?:std=.+|[IDU].+|m(?:32|64)|f(?:openmp|(?:un)?signed-char|ms-extensions|wrapv)|pthread)$/;
const FLAG_WITH_VALUE = /^-(?:[IDUx]|isystem|iquote|include)$/;

/** A way to check a file. */
export interface SyntaxCheck extends Pick<Row, "executes" | "onlyParses"> {
  readonly words: readonly string[];
  /** They go after the words, and the file's path after them. */
  readonly flags: readonly (readonly string[])[];
  /** Whether the failing command gives the file to this same implementation. */
  readonly isSame: boolean;
}

/**
 * The checks that may vouch for a file, the best first. `tools` are the names of the programs that
 * fail on it, and `words` their arguments. Nothing is run, so any of them may be missing.
 */
export function syntaxChecksFor(
  path: string,
  tools: readonly string[],
  words: readonly string[],
): SyntaxCheck[] {
  // To a compiler, `.C` is C++.
  const extension = path.endsWith(".C") ? "cc" : extname(path).slice(1).toLowerCase();
  const isCxx = extension === "c" && tools.some((tool) => tool.includes("++"));
  return ROWS.filter((row) => row.extensions.split(" ").includes(isCxx ? "cc" : extension))
    .flatMap(({ command, same, takesFlags, executes, onlyParses }) => {
      const [programs, ...args] = command.split(" ");
      const isSame = tools.some((tool) => same.test(tool));
      const flags = takesFlags ? dialectFlags(words) : [];
      return programs.split("|").map((program) => (
        { words: [program, ...args], flags, executes, onlyParses, isSame }
      ));
    });
}

/** The flags of a C or C++ compiler that change what a program means, each with its value. */
export function dialectFlags(words: readonly string[]): string[][] {
  const flags = words.flatMap((word, at) => {
    const flag = FLAG_WITH_VALUE.test(word) ? words.slice(at, at + 2) : [word];
    const isKept = flag.length === 2 || JOINED_FLAG.test(word);
    // A script's variable has no value here.
    return isKept && !flag.some((part) => part.includes("$")) ? [flag.join("\0")] : [];
  });
  return [...new Set(flags)].map((flag) => flag.split("\0"));
}
