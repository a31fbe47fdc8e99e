import { type Language, wordSet } from "../language.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Tokens } from "../scan/tokens.ts";
import type { SortRules } from "./rules.ts";
import { fits, parseSorts, resolved, type Sort, type Variables } from "./sort.ts";

/** Deeper terms are taken on trust, since the check is recursive. */
const DEEPEST = 400;
const LONGEST_LITERAL = 6;

/** What the sort rules say of a text. */
export interface Sorting {
  /** No rule is broken, and some rule applies. */
  readonly isSound: boolean;
  /** The forms that no rule covers, each as its head and the number of its items: `str.rev/1`. */
  readonly unknownForms: ReadonlySet<string>;
  /** By first token: the terms, the literals among them, and the sorts that are written out. */
  readonly terms: ReadonlyMap<number, Sort>;
  readonly literals: ReadonlySet<number>;
  readonly written: ReadonlyMap<number, Sort>;
  /** The terms past the fewest that their operator takes. */
  readonly optional: ReadonlySet<number>;
}

interface Signature {
  readonly items: readonly Sort[];
  readonly repeats?: boolean;
  readonly result?: Sort;
  readonly isCommand?: boolean;
}

const signatures = new WeakMap<SortRules, Map<string, Signature>>();
const sortings = new WeakMap<ParsedFile, Sorting | undefined>();

/** Nothing if the language has no sort rules, or the file breaks them. */
export function sortingOf(file: ParsedFile): Sorting | undefined {
  if (!file.language.profile.sorts) return undefined;
  if (!sortings.has(file)) {
    const sorting = new Checker(file.tokens, file.language.profile.sorts);
    sortings.set(file, sorting.isSound ? sorting : undefined);
  }
  return sortings.get(file);
}

function signaturesOf(rules: SortRules): Map<string, Signature> {
  const read = ([heads, text]: [string, string]): [string, Signature][] => {
    const [items = "", result] = text.split("->");
    const signature = {
      items: parseSorts(items.replace("...", "")),
      repeats: items.includes("..."),
      result: parseSorts(result ?? "")[0],
      isCommand: result === undefined,
    };
    return [...wordSet(heads)].map((head) => [head, signature]);
  };
  if (!signatures.has(rules)) {
    signatures.set(rules, new Map(Object.entries(rules.forms).flatMap(read)));
  }
  return signatures.get(rules)!;
}

class Checker implements Sorting {
  isSound: boolean;
  readonly unknownForms = new Set<string>();
  readonly terms = new Map<number, Sort>();
  readonly literals = new Set<number>();
  readonly written = new Map<number, Sort>();
  readonly optional = new Set<number>();
  readonly #tokens: Tokens;
  readonly #language: Language;
  readonly #rules: SortRules;
  readonly #builtIn: Map<string, Signature>;
  /** For each name, its meanings, the innermost last. */
  readonly #visible = new Map<string, Signature[]>();
  readonly #literalSorts = new Map<string, Sort>();
  readonly #aliases = new Map<string, Sort>();
  #depth = 0;

  constructor(tokens: Tokens, rules: SortRules) {
    this.#tokens = tokens;
    this.#language = tokens.language;
    this.#rules = rules;
    this.#builtIn = signaturesOf(rules);
    const commands = tokens.atoms(0, tokens.count);
    this.isSound = tokens.balanced && commands.some((at) => this.#builtIn.has(tokens.text(at + 1)));
    for (const at of commands) {
      if (!this.isSound) break;
      const [head = -1, ...items] = this.#itemsOf(at);
      const signature = this.#builtIn.get(tokens.text(head));
      this.#require(head >= 0 && signature?.isCommand !== false);
      if (signature) this.#apply(signature, items);
      else this.unknownForms.add(`command ${tokens.text(head)}/${items.length}`);
    }
  }

  #term(first: number): Sort {
    const literal = this.#literalSort(first);
    if (literal) this.literals.add(first);
    this.#depth++;
    const sort = literal ?? (this.#depth > DEEPEST ? undefined : this.#application(first));
    this.#depth--;
    this.terms.set(first, sort);
    return sort;
  }

  #literalSort(first: number): Sort {
    const tokens = this.#tokens;
    const last = tokens.skip(first);
    if (last - first > LONGEST_LITERAL || this.#visible.get(tokens.text(first))?.length) {
      return undefined;
    }
    const text = last === first + 1
      ? tokens.text(first)
      : tokens.texts.slice(first, last).join(" ");
    if (!this.#literalSorts.has(text)) this.#literalSorts.set(text, this.#sortOfLiteral(text));
    return this.#literalSorts.get(text);
  }

  #sortOfLiteral(text: string): Sort {
    for (const [pattern, sort, bitsPerDigit] of this.#rules.literals) {
      const [whole, digits = ""] = pattern.exec(text) ?? [];
      const width = bitsPerDigit ? `${digits.length * bitsPerDigit}` : digits;
      if (whole) return parseSorts(sort.replace("$1", width))[0];
    }
  }

  #application(first: number): Sort {
    const tokens = this.#tokens;
    const { indexer, ascriber } = this.#rules;
    const isLone = !tokens.opens(first) || [indexer, ascriber].includes(tokens.text(first + 1));
    const [head = first, ...items] = isLone ? [first] : this.#itemsOf(first);
    this.#require(isLone || items.length > 0);
    const [lead = -1, name = head, ...indexes] = this.#itemsOf(head);
    const ascribed = tokens.text(lead) === ascriber ? this.#sort(indexes[0] ?? -1) : undefined;
    if (lead >= 0) {
      this.unknownForms.add(`${tokens.text(lead)} ${tokens.text(name)}/${indexes.length}`);
    }
    const text = tokens.text(name);
    const signature =
      this.#visible.get(text)?.findLast((each) => each.items.length === items.length) ??
        this.#builtIn.get(text);
    if (signature) {
      this.#require(!signature.isCommand);
      return this.#apply(signature, items, ascribed);
    }
    this.unknownForms.add(`${lead < 0 ? "" : "indexed "}${text}/${items.length}`);
    for (const item of items) this.#term(item);
    return ascribed;
  }

  /** Checks the items of a form, and gives its sort. */
  #apply({ items: slots, repeats, result }: Signature, items: number[], ascribed?: Sort): Sort {
    const tokens = this.#tokens;
    if (!this.#require(repeats ? items.length >= slots.length : items.length === slots.length)) {
      return;
    }
    const variables: Variables = new Map();
    const locals: [string, Sort][] = [];
    const defined = { name: "", items: [] as Sort[], result: undefined as Sort };
    this.#require(fits(result, ascribed, variables));
    for (const [index, item] of items.entries()) {
      const slot = slots[Math.min(index, slots.length - 1)];
      if (index >= slots.length) this.optional.add(item);
      if (slot === "$name" || slot === "$alias") {
        this.#require(!tokens.opens(item));
        defined.name = tokens.text(item);
      } else if (slot === "$sort") defined.result = this.#sort(item);
      else if (slot === "$sorts") defined.items = this.#listAt(item).map((at) => this.#sort(at));
      else if (slot === "$parameters" || slot === "$bindings") {
        locals.push(...this.#pairs(item, slot === "$bindings"));
        this.#require(locals.length > 0 || defined.name !== "");
        defined.items = locals.map(([, sort]) => sort);
        for (const [name, result] of locals) this.#define(name, { items: [], result });
      } else {this.#require(
          fits(slot === "$body" ? defined.result : slot, this.#term(item), variables),
        );}
    }
    for (const [name] of locals) this.#visible.get(name)!.pop();
    if (!slots.includes("$alias")) {
      if (defined.name) this.#define(defined.name, defined);
    } else if (!defined.items.length) this.#aliases.set(defined.name, defined.result);
    return ascribed ?? resolved(result, variables);
  }

  #pairs(list: number, hasTerms: boolean): [string, Sort][] {
    return this.#listAt(list).flatMap((pair) => {
      const [name = -1, second = -1, ...more] = this.#itemsOf(pair);
      if (!this.#require(second >= 0 && !more.length && !this.#tokens.opens(name))) return [];
      return [[this.#tokens.text(name), hasTerms ? this.#term(second) : this.#sort(second)]];
    });
  }

  #sort(first: number, depth = 0): Sort {
    const tokens = this.#tokens;
    const { types, typedValues } = this.#language;
    const items = depth < DEEPEST ? this.#itemsOf(first) : [];
    const [head = tokens.text(first), ...rest] = items.map((at) => tokens.text(at));
    const isIndexed = head === this.#rules.indexer;
    // Sorts with the same least value, such as integers and reals, mix freely.
    const least = items.length ? undefined : typedValues.get(head);
    const simple = least === undefined
      ? undefined
      : typedValues.keys().find((type) => typedValues.get(type) === least);
    // An index may shrink, but not to a width of 0.
    const form = isIndexed ? rest.join(" ").replace(/[1-9]\d*/g, "n") : rest.length;
    if (!simple) this.unknownForms.add(`sort ${head}/${form}`);
    const parts = isIndexed ? rest : items.slice(1).map((at) => this.#sort(at, depth + 1));
    const isBuiltIn = isIndexed || types.has(head);
    const sort = simple ?? (isBuiltIn ? [head, ...parts] : this.#aliases.get(head));
    this.written.set(first, sort);
    return sort;
  }

  #define(name: string, signature: Signature): void {
    if (!this.#visible.get(name)?.push(signature)) this.#visible.set(name, [signature]);
  }

  #listAt(first: number): number[] {
    this.#require(this.#tokens.opens(first));
    return this.#itemsOf(first);
  }

  #itemsOf(first: number): number[] {
    return this.#tokens.opens(first)
      ? this.#tokens.atoms(first + 1, this.#tokens.partner(first))
      : [];
  }

  #require(holds: boolean): boolean {
    this.isSound &&= holds;
    return holds;
  }
}
