import { basename } from "@std/path";
import { fromByteString } from "../../source/byte_string.ts";
import { type Built, type Compiler, type Unit, withValues } from "./compiler.ts";
import { asModule, inlineModules, withCratesAsModules, withFeatures } from "./inline_modules.ts";

const TAKES_VALUE =
  /^(?:-[CZLloWADF]|--(?:crate-name|crate-type|edition|emit|cfg|check-cfg|extern|out-dir|target|cap-lints|sysroot|error-format|json|color|diagnostic-width))$/;
/** What only names outputs, or lays out the messages for Cargo. */
const BOOKKEEPING =
  /^(?:-o|--(?:out-dir|error-format|json|color|diagnostic-width|check-cfg)|-C ?(?:incremental|metadata|extra-filename|embed-bitcode))\b/;
/** `--extern a=liba.rlib` and `-L dependency=deps`: the name or kind, and the path. */
const LIBRARY = /^(?:--extern|-L) (?:([\w:]+)=)?(.*[/.].*)$/s;
const LIBRARY_FILE = /\.(?:rlib|rmeta|so|dylib|dll)$/;

export const rustc: Compiler = {
  name: /^rustc$/,

  units({ argv: [program, ...args], ...call }) {
    const groups = withValues(args, TAKES_VALUE).filter((one) => !BOOKKEEPING.test(one.join(" ")));
    const sources = groups.find(([word]) => /^[^-].*\.rs$/.test(word));
    const flags = groups.filter((group) => group !== sources).flat()
      .map((word) => word.replace(/^--emit=dep-info,/, "--emit="));
    return sources ? [{ ...call, argv: [program, ...flags], sources }] : [];
  },

  *oneFile(unit, built) {
    const root = built.placeOf(unit, unit.sources[0]);
    const own = root && inlineModules(root, unit, built);
    if (!own) return;
    const [program, ...args] = unit.argv;
    const groups = withValues(args, TAKES_VALUE).map((words) => {
      const [, name, path] = LIBRARY.exec(words.join(" ")) ?? [];
      const place = path && built.placeOf(unit, path);
      return { name, place, words: place ? [words[0], name ? `${name}=${place}` : place] : words };
    });
    const products = groups.flatMap(({ place }) => place ? built.products(place) : []);
    const crates = projectCrates(own, products.map(({ path }) => path), unit, built);
    const libraries = new Map(products.map((file) => [file.path, file]));
    const needs = [...libraries.values()].filter(({ path }) => LIBRARY_FILE.test(path));
    const fileOf = (text: string, kept: typeof groups) => ({
      file: { path: basename(root), bytes: fromByteString(text) },
      argv: [program, ...kept.flatMap(({ words }) => words)],
      needs: kept.some(({ place }) => place) ? needs : [],
    });

    const modules = Array.from(crates, ([name, text]) => asModule(name, text));
    const whole = withCratesAsModules([own, ...modules].join("\n"), [...crates.keys()]);
    const outside = groups.filter(({ name }) => !crates.has(name));
    yield fileOf(whole, groups.filter(({ place }) => !place));
    if (outside.some(({ place }) => place)) yield fileOf(whole, outside);
    if (crates.size > 0) yield fileOf(own, groups);
  },
};

/** The project's other crates that a text names, and those that they name, each as one text. */
function projectCrates(
  text: string,
  products: readonly string[],
  unit: Unit,
  built: Built,
): Map<string, string> {
  const ownRoot = built.placeOf(unit, unit.sources[0]);
  // Older builds may have left a library of the same name, with other features.
  const isLinked = (path: string) => unit.argv.some((word) => word.includes(basename(path, ".d")));
  const libraries = new Map(
    products.toSorted((a, b) => Number(isLinked(a)) - Number(isLinked(b)))
      .flatMap((path) => libraryOf(path, unit, built) ?? [])
      .filter(({ root }) => root !== ownRoot).map((library) => [library.name, library]),
  );
  const crates = new Map<string, string>();
  const addNamedIn = (text: string): void => {
    for (const { name, root, env, features } of libraries.values()) {
      const isNew = !crates.has(name) && new RegExp(String.raw`\b${name}\b`).test(text);
      const source = isNew && inlineModules(root, { ...unit, env }, built);
      if (!source) continue;
      crates.set(name, features ? withFeatures(source, features) : source);
      addNamedIn(source);
    }
  };
  addNamedIn(text);
  return crates;
}

/**
 * How Cargo built a library, which it need not have done in this run. `deps/NAME-HASH.d` lists the
 * sources, the root first, and the variables that they read. The fingerprint lists the features.
 */
function libraryOf(path: string, unit: Unit, built: Built) {
  const [, profile, name, hash] = /^(.*)deps\/([^/]+)-(\w+)\.d$/.exec(path) ?? [];
  const list = name && new TextDecoder().decode(fromByteString(built.read(path) ?? ""));
  const [, source] = list && /\.r(?:lib|meta): ((?:\\ |\S)+)/.exec(list) || [];
  const root = source && built.placeOf(unit, source.replaceAll("\\ ", " "));
  if (!root) return undefined;
  const settings = list.matchAll(/^# env-dep:(\w+)=(.*)/gm);
  const env = Object.fromEntries(settings.map(([, variable, value]) => [variable, value]));
  const fingerprint = [name, name.replaceAll("_", "-")]
    .map((crate) => built.read(`${profile}.fingerprint/${crate}-${hash}/lib-${name}.json`)).join(
      "",
    );
  const [, features] = /"features":"\[(.*?)\]"/.exec(fingerprint) ?? [];
  return { name, root, env, features: features?.split(/[\\", ]+/) };
}
