import { type BlockForm, blockForm } from "./block_forms.ts";
import type { Profile, Role } from "./profile.ts";
import { type Style, STYLES } from "./style.ts";
import { USUAL_TYPED_VALUES, USUAL_WORDS, type Words } from "./words.ts";

/** Binary operators from the loosest to the tightest. A profile may replace all but these three. */
const LOOSEST = ["=>", "= += -= *= /= %= &= |= ^= <<= := ||= &&= ??= **=", "? :"];
const USUAL_PRECEDENCE = [
  "|| ?? |> or",
  "&& and",
  "|",
  "^",
  "&",
  "== != === !== =~ !~ ~=",
  "< > <= >= <> <=>",
  "<< >> >>>",
  "+ -",
  "* / %",
  "**",
];
export const ASSIGNMENT_LEVEL = 1;
export const COLON_LEVEL = 2;
const OTHER_SYMBOLS = "-> :: ++ -- ... .. ..< ..= ?. ##";

/** The words of lists that spaces part. */
export function wordSet(...lists: (string | undefined)[]): Set<string> {
  return new Set(lists.flatMap((list) => list?.split(/\s+/) ?? []).filter(Boolean));
}

/** A profile with its lists turned into tables that are quick to look up. */
export class Language {
  readonly profile: Profile;
  readonly style: Style;
  readonly words: Readonly<Record<keyof Words, ReadonlySet<string>>>;
  /** The least value of a type, by a word in the type. */
  readonly typedValues: Map<string, string> = new Map();
  readonly clauses: ReadonlySet<string>;
  readonly conditions: ReadonlySet<string>;
  readonly continuations: ReadonlySet<string>;
  /** By opener. */
  readonly blockForms: Map<string, BlockForm> = new Map();
  readonly closers: ReadonlySet<string>;
  /** Openers, middles and closers. */
  readonly blockWords: ReadonlySet<string>;
  readonly arms: ReadonlySet<string>;
  readonly arrows: ReadonlySet<string>;
  readonly terminators: ReadonlySet<string>;
  /** What joins a member to its owner. */
  readonly links: ReadonlySet<string>;
  readonly heritage: ReadonlySet<string>;
  readonly assigners: ReadonlySet<string>;
  readonly stringPrefixes: ReadonlySet<string>;
  readonly types: ReadonlySet<string>;
  readonly keywords: ReadonlySet<string>;
  readonly lineComments: readonly string[];
  readonly definers: Map<string, Role> = new Map();
  readonly precedence: Map<string, number> = new Map();
  /** Symbols of several characters, longest first. */
  readonly symbols: readonly string[];
  /** The profile does not say enough to take declarations apart, or the language has no bodies. */
  readonly isLoose: boolean;
  readonly #wordBytes = new Uint8Array(256);

  constructor(profile: Profile) {
    this.profile = profile;
    this.style = STYLES[profile.statements];
    const lists = Object.entries({ ...USUAL_WORDS, ...profile.words });
    this.words = Object.fromEntries(lists.map(([key, list]) => [key, wordSet(list)])) as Record<
      keyof Words,
      Set<string>
    >;
    for (const [value, types] of Object.entries(profile.typedValues ?? USUAL_TYPED_VALUES)) {
      for (const type of wordSet(types)) this.typedValues.set(type, value);
    }
    this.isLoose = !!(profile.isApproximate || profile.spacedLists) || !this.words.compounds.size;
    this.clauses = wordSet(profile.clauses, profile.conditions);
    this.conditions = wordSet(profile.conditions);
    const forms = profile.blocks?.map(blockForm) ?? [];
    for (const form of forms) {
      for (const opener of form.openers.keys()) this.blockForms.set(opener, form);
    }
    const middles = forms.flatMap((form) => [...form.middles.keys()]);
    const headings = forms.flatMap((form) => [...form.openers.values(), ...form.middles.values()]);
    this.closers = new Set(forms.flatMap((form) => [...form.closers.keys()]));
    this.blockWords = new Set([...this.blockForms.keys(), ...middles, ...this.closers]);
    // A closer that has lost its opener still stays with the lines above it.
    this.continuations = wordSet(profile.continuations, ...this.closers);
    this.arms = wordSet(profile.arms);
    this.arrows = wordSet(profile.arrows);
    this.terminators = wordSet(";", profile.terminators);
    this.links = wordSet(". -> ?.", profile.links);
    this.heritage = wordSet(profile.heritage);
    this.assigners = wordSet(profile.assigners);
    this.stringPrefixes = wordSet(profile.stringPrefixes);
    this.types = wordSet(profile.types);
    this.lineComments = [...wordSet(profile.lineComments)];
    for (const [role, list] of Object.entries(profile.definers ?? {})) {
      for (const word of wordSet(list)) this.definers.set(word, role as Role);
    }
    const own = wordSet(profile.operators);
    for (const [level, list] of [...LOOSEST, ...profile.precedence ?? USUAL_PRECEDENCE].entries()) {
      for (const operator of wordSet(list)) {
        if (own.has(operator) || !/\w/.test(operator)) this.precedence.set(operator, level);
      }
    }
    const comparison = this.precedence.get("<") ?? COLON_LEVEL + 1;
    for (const operator of own) {
      if (!this.precedence.has(operator)) this.precedence.set(operator, comparison);
    }
    for (const link of this.links) this.precedence.delete(link);
    for (const operator of profile.isApproximate ? [...this.precedence.keys()] : []) {
      if (profile.wordCharacters?.includes(operator[0])) this.precedence.delete(operator);
    }
    this.keywords = new Set([
      ...this.blockWords,
      ...headings.flatMap(({ leads }) => leads),
      ...wordSet(profile.keywords, profile.types, profile.continuations, profile.operators),
      ...this.clauses,
      ...this.definers.keys(),
    ]);
    const marks = [profile.arrows, profile.terminators, profile.assigners, profile.links];
    // `>>` stays two tokens, since it may close two lists of type arguments.
    this.symbols = [...wordSet(OTHER_SYMBOLS, ...this.precedence.keys(), ...marks)]
      .filter((symbol) => symbol.length > 1 && !/\w/.test(symbol))
      .filter((symbol) => !symbol.startsWith(">>") && (symbol !== "<>" || !profile.angles))
      .filter((symbol) => symbol !== "?." || !this.words.postfixes.has("?"))
      .sort((a, b) => b.length - a.length);
    for (let byte = 0; byte < 256; byte++) {
      const character = String.fromCharCode(byte);
      const isWord = byte >= 0x80 || /\w/.test(character) ||
        profile.wordCharacters?.includes(character);
      this.#wordBytes[byte] = isWord ? 1 : 0;
    }
  }

  /** No line may be joined, broken or indented anew. An approximate profile cannot tell where that is safe. */
  get keepsLines(): boolean {
    return this.style.keepsLines || (this.style.hasIndentedBlocks && !!this.profile.isApproximate);
  }

  /** As in Perl, lists have a sigil, and a call takes all that follows it without brackets. */
  get hasListOperators(): boolean {
    return !this.profile.isApproximate && this.words.sigils.has("@");
  }

  /** As in CSS, there are no keywords, and whatever stands before braces is their header. */
  get hasOnlyRules(): boolean {
    return this.profile.statements === "semicolon" && !this.keywords.size && !this.isLoose;
  }

  /** A name that is declared in a block ends with it. Where `=` declares, only functions are scopes. */
  get hasBlockScopes(): boolean {
    return !this.assigners.has("=") && !this.profile.sharesNames;
  }

  isWordByte(byte: number): boolean {
    return this.#wordBytes[byte] === 1;
  }

  /** Whether a line that ends in this token must go on. */
  awaitsOperand(text: string): boolean {
    if (text === ",") return !this.terminators.has(text);
    return (this.precedence.get(text) ?? 0) > COLON_LEVEL && !"*>|".includes(text);
  }

  /** Whether two bytes would scan as one token if nothing stood between them. */
  wouldGlue(left: number, right: number): boolean {
    if (this.isWordByte(left) && this.isWordByte(right)) return true;
    const pair = String.fromCharCode(left, right);
    return this.symbols.includes(pair) || this.lineComments.includes(pair) ||
      this.profile.blockComment?.[0] === pair;
  }
}
