import { basename } from "@std/path";
import { fromByteString } from "../../source/byte_string.ts";
import { parentPlace } from "../../workspace/places.ts";
import { type Built, type Compiler, withValues } from "./compiler.ts";

const TAKES_VALUE =
  /^-(?:[oiw]|alert|pkg|pkg-sources|std-path|target|error-format|workspace-path|all-pkgs|check-mi|doctest-only)$/;
/** What only tells of the module's other files, or lays out the messages for moon. */
const BOOKKEEPING = /^-(?:pkg-sources|error-format|workspace-path|all-pkgs|doctest-only)$/;
const SOURCE = /^[^-].*\.mbt$/;
const TEST_FILE = /_(?:wb)?test\.mbt$/;
const QUALIFIER = /@([\w/]+)\./g;

/** MoonBit's compiler, as moon calls it for one package. */
export const moonc: Compiler = {
  name: /^moonc$/,

  units({ argv: [program, ...args], ...call }) {
    const groups = withValues(args, TAKES_VALUE).filter(([word]) => !BOOKKEEPING.test(word));
    const sources = groups.filter(([word]) => SOURCE.test(word)).flat();
    const flags = groups.filter(([word]) => !SOURCE.test(word))
      .flatMap((group) => group[0] === "-o" ? group.map((word) => basename(word)) : group);
    return sources.length ? [{ ...call, argv: [program, ...flags], sources }] : [];
  },

  *oneFile(unit, built) {
    const places = unit.sources.flatMap((source) => built.placeOf(unit, source) ?? []);
    const own = joined(places, built);
    const [program, ...args] = unit.argv;
    // `-i _build/js/debug/check/a/b/b.mi:b` gives the interface of a/b under the name `@b`.
    const groups = withValues(args, TAKES_VALUE).map((words) => {
      const [, path, alias] = words[0] === "-i" && /^(.*\.mi):(.*)$/s.exec(words[1]) || [];
      const place = path && built.placeOf(unit, path);
      return { alias, place, words: place ? ["-i", `${place}:${alias}`] : words };
    });
    const fileOf = (text: string, kept: typeof groups) => ({
      file: { path: basename(unit.sources[0]), bytes: fromByteString(text) },
      argv: [program, ...kept.flatMap(({ words }) => words)],
      needs: kept.flatMap(({ place }) => place ? built.products(place) : []),
    });

    const packages = Map.groupBy(
      built.sources.filter((path) =>
        SOURCE.test(path) && !TEST_FILE.test(path) && !places.includes(path)
      ),
      (path) => basename(parentPlace(path)),
    );
    const inlined = new Map<string, string>();
    const unqualified = (text: string): string =>
      text.replace(QUALIFIER, (qualifier, alias) => {
        const { place } = groups.find((group) => group.alias === alias) ?? {};
        const name = place ? basename(place, ".mi") : basename(alias);
        if (!packages.has(name)) return qualifier;
        if (!inlined.has(name)) {
          inlined.set(name, "").set(name, unqualified(joined(packages.get(name)!, built)));
        }
        return "";
      });
    const whole = [unqualified(own), ...inlined.values()].join("\n");
    yield fileOf(
      whole,
      groups.filter(({ place }) => !place || !inlined.has(basename(place, ".mi"))),
    );
    if (inlined.size > 0) yield fileOf(own, groups);
  },
};

function joined(places: readonly string[], built: Built): string {
  return places.map((place) => built.read(place)?.replace(/^\xef\xbb\xbf/, "")).join("\n");
}
