/** A `<` where an operand may start, then `>`, or a name and what follows one in a tag. */
const START_TAG =
  /(?<=(?:^|[\n(,=:[?{;]|&&|\|\||=>|\b(?:return|default|yield))\s{0,200})<(?:([A-Za-z_$][\w$.:-]*)(?:\s*\/?>|<|\s+(?!extends\b)[\w{/])|>)/y;
const TAG_EDGE = /<\/?|\/?>/y;
const ATTRIBUTE_VALUE = /"[^"]*"|'[^']*'/y;
const TAG_WORD = /[\w$\x80-\xff][\w$\x80-\xff-]*/y;

interface Token {
  readonly kind: "open" | "close" | "word" | "string" | "symbol";
  readonly end: number;
}

/** Follows a scan through JSX. There a `<` is a bracket, and a quote in text starts no string. */
export class Elements {
  readonly #text: string;
  /** What the scan is inside of, innermost last. It is empty outside all elements. */
  readonly #modes: ("start tag" | "end tag" | "type arguments" | "text" | "code")[] = [];
  /** Where the last end tag of each name is. */
  #lastEndTags: Map<string, number> | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** The token at `at`, unless it is one that the rules for code will read. */
  token(at: number): Token | undefined {
    const modes = this.#modes;
    const character = this.#text[at];
    if (!modes.length && character !== "<") return undefined;
    const mode = modes.at(-1) ?? "code";
    if (character === "{") modes.push("code");
    if (character === "}" && mode === "code") modes.pop();
    if (character === "{" || character <= " ") return undefined;
    if (mode === "code") {
      return character === "<" && this.#startsElement(at) ? this.#edge(at) : undefined;
    }
    if (mode === "type arguments" || (mode === "start tag" && character === "<")) {
      if (character === "<") modes.push("type arguments");
      if (character === ">" && this.#text[at - 1] !== "=") modes.pop();
      return undefined;
    }
    if (mode === "text" ? character === "<" : /^\/?>/.test(this.#text.slice(at, at + 2))) {
      return this.#edge(at);
    }
    const word = this.#match(TAG_WORD, at);
    if (word) return { kind: "word", end: word };
    if (mode === "text") return { kind: "symbol", end: at + 1 };
    const value = this.#match(ATTRIBUTE_VALUE, at);
    return value ? { kind: "string", end: value } : undefined;
  }

  #edge(at: number): Token {
    const modes = this.#modes;
    const end = this.#match(TAG_EDGE, at);
    const edge = this.#text.slice(at, end);
    if (edge[0] === "<") {
      modes.push(edge === "<" ? "start tag" : "end tag");
      return { kind: "open", end };
    }
    if (modes.pop() === "end tag") modes.pop();
    else if (edge === ">") modes.push("text");
    return { kind: "close", end };
  }

  /** `<T>a` is a cast and `<T>(a) => b` a function, so a bare start tag needs an end tag. */
  #startsElement(at: number): boolean {
    START_TAG.lastIndex = at;
    const [tag, name = ""] = START_TAG.exec(this.#text) ?? [];
    if (!tag) return false;
    if (tag.endsWith("/>") || !/[<>]$/.test(tag)) return true;
    this.#lastEndTags ??= new Map(
      Array.from(this.#text.matchAll(/<\/([\w$.:-]*)\s*>/g), (match) => [match[1], match.index]),
    );
    return (this.#lastEndTags.get(name) ?? -1) > at;
  }

  #match(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.#text) ? pattern.lastIndex : 0;
  }
}
