import { posix } from "node:path";
import type { Built, Call } from "./compiler.ts";

/** Comments, strings and characters, in which nothing is code. */
const NOT_CODE = String.raw`//.*|/\*[^]*?\*/|\bb?r(?<hashes>#*)"[^]*?"\k<hashes>|` +
  String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.)'`;
const BELOW_VARIABLE = String.raw`concat!\(\s*env!\("(?<base>\w+)"\),\s*"(?<below>[^"]*)",?\s*\)`;
const MODULE_PARTS = new RegExp(
  [
    String.raw`#\[path\s*=\s*"(?<path>[^"]*)"\]`,
    String.raw`\bmod\s+(?:r#)?(?<name>\w+)\s*(?<opens>[;{])`,
    String.raw`\binclude!\(\s*(?:"(?<file>[^"]*)"|${BELOW_VARIABLE})\s*\);?`,
    String.raw`\binclude_(?<kind>str|bytes)!\(\s*(?:"[^"]*"|concat!\((?:[^()]|\([^()]*\))*\))\s*\)`,
    String.raw`\benv!\("(?<variable>\w+)"\)`,
    "[{}]",
    NOT_CODE,
  ].join("|"),
  "g",
);
const EXPORTED_MACRO = String.raw`#\[macro_export\b(?:.*\s+){1,3}?macro_rules!\s*\w+`;
const DEEPEST = 32;

/**
 * A crate as one text: `mod a;` → `mod a { … }`. What a macro reads from a data file or from the
 * build's variables becomes an empty literal, since the compiler seldom cares for its value.
 */
export function inlineModules(root: string, call: Call, built: Built): string | undefined {
  /** `home` is the folder that holds the file's submodules. */
  function inline(place: string, home: string, depth: number): string | undefined {
    const text = depth < DEEPEST ? built.read(place) : undefined;
    /** For each open brace, the module that it opens, or else nothing. */
    const scopes: string[] = [];
    let given: string | undefined;
    return text?.replace(/^\xef\xbb\xbf/, "").replace(MODULE_PARTS, (part, ...rest) => {
      const { path, name, opens, file, base, below, kind, variable } = rest.at(-1);
      if (part === "}") scopes.pop();
      if (part === "{" || opens === "{") scopes.push(name ?? "");
      if (kind) return kind === "bytes" ? 'b""' : '""';
      if (variable) return variable in (call.env ?? {}) || /^CARGO_/.test(variable) ? '""' : part;
      if (file ?? base) {
        const other = file
          ? posix.join(posix.dirname(place), file)
          : built.placeOf(call, `${call.env?.[base]}${below}`);
        return (other && inline(other, home, depth + 1)) ?? part;
      }
      given = path ?? given;
      if (opens !== ";") return path ? "" : part;
      const folder = posix.join(home, ...scopes, name);
      const named = given && posix.join(posix.dirname(place), ...scopes, given);
      given = undefined;
      const body = named
        ? inline(named, posix.dirname(named), depth + 1)
        : inline(`${folder}.rs`, folder, depth + 1) ??
          inline(`${folder}/mod.rs`, folder, depth + 1);
      return body === undefined ? part : `${part.slice(0, -1)} {\n${body}\n}`;
    });
  }
  return inline(root, posix.dirname(root), 0);
}

/** A library as a module of another crate. */
export function asModule(name: string, text: string): string {
  const macros = new Set<string>();
  const own = inCode(text, String.raw`\bcrate::|${EXPORTED_MACRO}`, (code) => {
    if (code === "crate::") return `crate::${name}::`;
    macros.add(/\w+$/.exec(code)![0]);
    return code;
  });
  // An exported macro lies at the root of its crate, which is now the other one's.
  const exports = macros.size ? `pub use crate::{${[...macros].join(", ")}};\n` : "";
  return `pub mod ${name} {\n${own}\n${exports}}`;
}

/** Settles a library's features, which are not those of the crate that it is written into. */
export function withFeatures(text: string, features: readonly string[]): string {
  const isOn = (test: string) => features.includes(test.split('"')[1]);
  return inCode(
    text,
    String.raw`\bfeature\s*=\s*"[^"]*"`,
    (test) => isOn(test) ? "all()" : "any()",
  );
}

/** Leads the paths into these crates to modules of the same names: `a::f` → `crate::a::f`. */
export function withCratesAsModules(text: string, names: readonly string[]): string {
  if (names.length === 0) return text;
  const name = `(?:${names.join("|")})`;
  const path = String.raw`(?:#\[macro_use\]\s*)?extern crate ${name};|(?<![\w:>])(?:::)?${name}::`;
  return inCode(text, path, (use) => use.endsWith(";") ? "" : `crate::${use.replace(/^::/, "")}`);
}

function inCode(text: string, pattern: string, change: (code: string) => string): string {
  const parts = new RegExp(`(${pattern})|${NOT_CODE}`, "g");
  return text.replace(parts, (part, code) => code ? change(code) : part);
}
