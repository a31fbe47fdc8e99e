/** Makes up words that are nowhere in a text, so that each can be told apart and changed back. */
export class AliasMaker {
  readonly #counts = new Map<string, number>();
  readonly #taken: string;

  constructor(text: string) {
    this.#taken = text.toLowerCase();
  }

  /** `text1`, for a string. */
  text(): string {
    return this.#fresh("text", (count) => `text${count}`);
  }

  /** `name1`, `Name2` or `NAME3`, since many languages go by the case of a name. */
  name(word: string): string {
    const name = this.#fresh("name", (count) => `name${count}`);
    if (!/^[A-Z]/.test(word)) return word.startsWith("_") ? `_${name}` : name;
    return /[a-z]/.test(word) ? `N${name.slice(1)}` : name.toUpperCase();
  }

  /** As long as the word, with letters, digits and marks in the same places. It may have none. */
  lookalike(word: string): string | undefined {
    const [, prefix = "", body = "", suffix = ""] = /^(0[xX]|(?=\d))([\d_.a-fA-F]*)([uUlLn]*)$/
      .exec(word) ?? ["", "", word];
    // A key in hex has to stay hex.
    const [letter, letters] = /^[\da-f_.-]+$/i.test(body) && /\d/.test(word) ? ["a", 6] : ["q", 10];
    const spell = (count: number): string => {
      const characters = (body.match(/\\[^]|[^]/g) ?? []).reverse().map((character, at, all) => {
        if (!/^[a-z\d\x80-\xff]/i.test(character)) return character;
        const [first, base] = /\d/.test(character)
          ? [at === all.length - 1 ? "1" : "0", 9]
          : /^\d+[\d.]*e\d*$/i.test(word)
          ? [character, 1]
          : [/[A-Z]/.test(character) ? letter.toUpperCase() : letter, letters];
        const digit = count % base;
        count = Math.floor(count / base);
        return String.fromCharCode(first.charCodeAt(0) + digit);
      });
      return count ? "" : prefix + characters.reverse().join("") + suffix;
    };
    return this.#fresh("lookalike", spell) || undefined;
  }

  #fresh(kind: string, spell: (count: number) => string): string {
    while (true) {
      const count = (this.#counts.get(kind) ?? 0) + 1;
      this.#counts.set(kind, count);
      const word = spell(count);
      if (!word || !this.#taken.includes(word.toLowerCase())) return word;
    }
  }
}
