/** The symbols of C++, Rust and MoonBit, which put its length before each name. */
const MANGLED = /^_?_(?:Z|R[A-Z]|M0)/;
/** Rust's hashes of a function's path and of its crate. */
const HASH = /^(?:17h[\da-f]{16}|Cs[\dA-Za-z]+_)/;

export interface SymbolPart {
  readonly kind: "name" | "hash" | "fixed";
  /** A name is without its length. */
  readonly text: string;
}

/** A mangled symbol, cut round the names in it that `isName` knows. Any other word has no parts. */
export function mangledParts(word: string, isName: (name: string) => boolean): SymbolPart[] {
  if (!MANGLED.test(word)) return [];
  const parts: SymbolPart[] = [];
  for (let at = 0; at < word.length;) {
    const rest = word.slice(at);
    const hash = HASH.exec(rest)?.[0];
    const length = /^[1-9]\d*/.exec(rest)?.[0] ?? "";
    const name = rest.slice(length.length, length.length + Number(length));
    // MoonBit doubles an underscore.
    const isKnown = length !== "" && name.length === Number(length) &&
      (isName(name) || isName(name.replaceAll("__", "_")));
    if (hash) parts.push({ kind: "hash", text: hash });
    else parts.push(isKnown ? { kind: "name", text: name } : { kind: "fixed", text: rest[0] });
    at += hash?.length ?? (isKnown ? length.length + name.length : 1);
  }
  return parts;
}
