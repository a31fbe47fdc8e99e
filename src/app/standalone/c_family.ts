import { basename, extname } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { succeeded } from "../judge/judgement.ts";
import { type Compiler, withValues } from "./compiler.ts";
import { inlineHeaders } from "./inline_headers.ts";

const SOURCE = /^[^-].*\.(?:c|cc|cp|cpp|cxx|c\+\+|i|ii|m|mm)$/i;
const TAKES_VALUE =
  /^(?:-(?:[oxIDULl]|M[FTQJ]|include|imacros|i(?:system|quote|dirafter|sysroot)|X\w+|mllvm|target|arch)|--(?:param|sysroot|serialize-diagnostics))$/;
/** What only names outputs, links, colours the messages or loads a precompiled header. */
const BOOKKEEPING =
  /^-(?:o|M|[lL]|Wl,|Wp,-M|Xlinker|shared$|f(?:diagnostics-color|color-diagnostics|(?:file|debug|macro)-prefix-map)|f(?:module-output|deps-file|time-trace)=|-serialize-diagnostics|Winvalid-pch|Xclang (?:-include-pch|.*\.[gp]ch)$)|^[^-].*\.(?:o|a|so[\d.]*)$/;
const SEARCH_PATH = /^-(?:I|iquote|(isystem|idirafter)) ?(.*)/s;
/** What preprocessing resolves. */
const PREPROCESSING = /^-(?:[DU]|include|imacros|Xclang (?:-include|.*\.h\w*)$)/;
/** Where packages keep their headers, which a build may name with a plain `-I`. */
const INSTALLED = /^\/(?:usr|opt|nix|Library|Applications)\//;
const STOPS_EARLY = /^-(?:c|S|E|fsyntax-only)$/;

/** GCC, Clang and the compilers that take their flags. */
export const cFamily: Compiler = {
  name: /^(?:[\w.]+-)*(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|icp?x|em(?:cc|\+\+))(?:-[\d.]+)?$/,

  units({ argv: [program, ...args], ...call }) {
    const groups = withValues(args, TAKES_VALUE).filter((one) => !BOOKKEEPING.test(one.join(" ")));
    // A precompiled header would be written beside its source, perhaps in the user's own folder.
    const flags = groups.filter(([word]) => !SOURCE.test(word))
      .flatMap((group) =>
        /^-x/.test(group[0]) ? group.map((word) => word.replace(/-header$/, "")) : group
      );
    const argv = [program, ...flags, ...flags.some((word) => STOPS_EARLY.test(word)) ? [] : ["-c"]];
    return groups.filter(([word]) => SOURCE.test(word)).map((sources) => (
      { ...call, argv, sources }
    ));
  },

  async *oneFile(unit, built) {
    const [program, ...args] = unit.argv;
    const [source] = unit.sources;
    const own = built.placeOf(unit, source);
    if (own) built.assertExportable(own);
    // What lies beside the project, such as a build folder, is on no other machine either.
    const isOwn = (path: string, isSystem: boolean) =>
      built.placeOf(unit, path) !== undefined || !isSystem && !INSTALLED.test(path);
    const argv = withValues(args, TAKES_VALUE).filter((group) => {
      const [, system, folder] = SEARCH_PATH.exec(group.join(" ")) ?? [];
      return folder ? !isOwn(folder, Boolean(system)) : !PREPROCESSING.test(group.join(" "));
    }).flat();
    const fileOf = (text: string) => (
      { file: { path: basename(source), bytes: fromByteString(text) }, argv: [program, ...argv] }
    );
    const inlines = (path: string, isSystem: boolean) => {
      const place = built.placeOf(unit, path);
      if (place !== undefined) built.assertExportable(place);
      return isOwn(path, isSystem);
    };
    const preprocessed = async (...flags: string[]) =>
      outputOf(await built.run({ ...unit, argv: preprocessing(unit.argv, source, flags) }));

    // The compiler prints nothing for a file that is preprocessed already.
    const asItIs = /^\.ii?$/.test(extname(source)) && own && built.read(own);
    if (asItIs) return yield fileOf(asItIs);
    const expanded = await preprocessed("-dD", "-dI");
    if (expanded) yield fileOf(inlineHeaders(expanded, { inlines, keepsMacros: false }));
    // A few failures need a macro, or the system's headers as this very unit read them.
    const withMacros = expanded && await preprocessed("-fdirectives-only", "-dD", "-dI");
    if (withMacros) yield fileOf(inlineHeaders(withMacros, { inlines, keepsMacros: true }));
    if (expanded) {
      yield fileOf(inlineHeaders(expanded, { inlines: () => true, keepsMacros: false }));
    }
  },
};

/** The command that prints a file as a compile command would read it. */
export function preprocessing(
  argv: readonly string[],
  source: string,
  flags: readonly string[],
): string[] {
  return [
    ...argv.filter((word) => !STOPS_EARLY.test(word) && word !== source),
    "-E",
    ...flags,
    source,
  ];
}

/** All that a preprocessor printed, as a byte string. */
export function outputOf(run: Observation): string | undefined {
  return succeeded(run) && !run.stdout.truncated ? toByteString(run.stdout.bytes) : undefined;
}
