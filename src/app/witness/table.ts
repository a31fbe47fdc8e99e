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
  /** It may run a part of the file, as Perl does a `BEGIN` block. */
  readonly executes?: boolean;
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
  { extensions: C, command: "clang -fsyntax-only", same: CLANG, takesFlags: true },
  { extensions: C, command: "gcc -fsyntax-only", same: GCC, takesFlags: true },
  { extensions: CXX, command: "clang++ -fsyntax-only", same: CLANG, takesFlags: true },
  { extensions: CXX, command: "g++ -fsyntax-only", same: GCC, takesFlags: true },
  { extensions: "f f90 f95 f03 f08", command: "gfortran -fsyntax-only", same: /gfortran/ },
  { extensions: "rs", command: "rustc --edition=2021 --crate-type=lib --emit=metadata", same: /^(?:rustc|cargo)$/ },
  { extensions: "rs", command: "rustfmt --edition=2021 --emit=stdout", same: /^rustfmt$/ },
  { extensions: "go", command: "gofmt -e -l", same: /^go(?:fmt)?$/ },
  { extensions: "java", command: "javac -proc:none", same: /^javac$/ },
  { extensions: "ml", command: "ocamlc -stop-after parsing -c", same: /^ocaml(?:c|opt)?$/ },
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
export interface SyntaxCheck {
  /** The file's path goes after them. */
  readonly words: readonly string[];
  readonly executes?: boolean;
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
    .flatMap(({ command, same, takesFlags, executes }) => {
      const [programs, ...args] = command.split(" ");
      const isSame = tools.some((tool) => same.test(tool));
      return programs.split("|").map((program) => (
        { words: [program, ...args, ...takesFlags ? dialectFlags(words) : []], executes, isSame }
      ));
    });
}

/** The flags of a C or C++ compiler that change what a program means. */
export function dialectFlags(words: readonly string[]): string[] {
  const flags = words.flatMap((word, at) => {
    const flag = FLAG_WITH_VALUE.test(word) ? words.slice(at, at + 2) : [word];
    const isKept = flag.length === 2 || JOINED_FLAG.test(word);
    // A script's variable has no value here.
    return isKept && !flag.some((part) => part.includes("$")) ? [flag.join("\0")] : [];
  });
  return [...new Set(flags)].flatMap((flag) => flag.split("\0"));
}
