// Macros that are defined by example, as in Rust: `macro_rules! twice { ($a:expr) => { $a + $a } }`.

import { fromByteString } from "../../source/byte_string.ts";
import { wordSet } from "../language.ts";
import { bodyOf, type Definition, definitionsOf } from "../names/definitions.ts";
import { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";

/** The brackets on both sides of an arrow: what a call must look like, and what it stands for. */
interface Rule {
  readonly pattern: Node;
  readonly body: Node;
}

/** The tokens that a call gives for a variable such as `$a:expr`. */
interface Fragment {
  readonly name: string;
  readonly first: number;
  readonly last: number;
  readonly isExpression: boolean;
  /** For each repetition around the variable, outermost first, the round that matched it. */
  readonly rounds: readonly number[];
}

interface Match {
  readonly rule: Rule;
  readonly fragments: readonly Fragment[];
}

/** `$(…),*` */
interface Repetition {
  readonly group: Node;
  readonly separator: string;
  readonly mark: string;
  readonly last: number;
}

const DEEPEST = 4;

const known = new WeakMap<ParsedFile, Map<string, Definition[]>>();

/** The brackets of a call `name!(…)` whose name is this token. */
export function macroListAt(file: ParsedFile, token: number): Node | undefined {
  const { tokens, language: { profile: { typing } } } = file;
  const isCall = tokens.text(token + 1) === typing?.macros?.mark && tokens.isName(token) &&
    tokens.opens(token + 2);
  return isCall ? file.nodeAt(token + 2) : undefined;
}

/** The macro with this name, if the file defines just one. */
export function macroNamed(file: ParsedFile, name: string): Definition | undefined {
  if (!known.has(file)) {
    const macros = definitionsOf(file).filter(({ role }) => role === "macro");
    known.set(file, Map.groupBy(macros, ({ name }) => name));
  }
  const [only, other] = known.get(file)!.get(name) ?? [];
  return other ? undefined : only;
}

/** A macro's rules, or none if any of them is malformed. */
export function rulesOf(macro: Definition): Rule[] {
  const body = bodyOf(macro);
  if (!body) return [];
  const { file, file: { tokens, language: { words } } } = body;
  const atoms = tokens.atoms(body.first + 1, body.last - 1);
  const rules: Rule[] = [];
  for (let at = 0; at < atoms.length; at += 4) {
    const [pattern, arrow, result, end] = atoms.slice(at, at + 4);
    const isRule = result !== undefined && tokens.opens(pattern) && tokens.opens(result) &&
      words.armArrows.has(tokens.text(arrow)) && (end === undefined || tokens.text(end) === ";");
    if (!isRule) return [];
    rules.push({ pattern: file.nodeAt(pattern), body: file.nodeAt(result) });
  }
  return rules;
}

/** The first rule that takes these arguments. */
function matchOf(macro: Definition, list: Node): Match | undefined {
  const { tokens: given, language } = list.file;
  const { words, profile: { typing } } = language;
  const { tokens: wanted } = macro.node.file;
  const atoms = wordSet(typing?.macros?.atoms);
  const fragments: Fragment[] = [];

  /** Where a fragment of this kind ends. No longer one goes past a separator or what must follow it. */
  const endOf = (kind: string, at: number, limit: number, follower: string): number => {
    const isVariable = words.sigils.has(given.text(at));
    if (kind === typing?.macros?.name && !isVariable) {
      return at + Number(given.kinds[at] === Kind.word);
    }
    if (kind === typing?.macros?.name || atoms.has(kind)) {
      return isVariable ? at + 2 : given.skip(at);
    }
    const ends = (text: string) =>
      text === follower || /^[,;]$/.test(text) || words.armArrows.has(text);
    while (at < limit && !ends(given.text(at))) at = given.skip(at);
    return at;
  };

  /** Where the arguments go on after the part that a pattern's content matches. */
  const consume = (pattern: Node, at: number, limit: number, rounds: number[]): number => {
    for (let own = pattern.first + 1; own < pattern.last - 1 && at >= 0;) {
      const repetition = repetitionAt(pattern.file, own);
      if (repetition) {
        at = repeat(repetition, at, limit, rounds);
        own = repetition.last;
      } else if (at >= limit) return -1;
      else if (words.sigils.has(wanted.text(own))) {
        const [name, colon, kind, follower] = [1, 2, 3, 4].map((step) => wanted.text(own + step));
        const last = endOf(kind, at, limit, follower);
        if (colon !== ":" || last === at) return -1;
        const isExpression = kind === typing?.macros?.expression;
        fragments.push({ name, first: at, last, isExpression, rounds });
        [own, at] = [own + 4, last];
      } else if (wanted.text(own) !== given.text(at)) return -1;
      else if (!/^[([{]$/.test(given.text(at))) [own, at] = [own + 1, at + 1];
      else {
        const close = given.skip(at) - 1;
        if (consume(pattern.file.nodeAt(own), at + 1, close, rounds) !== close) return -1;
        [own, at] = [wanted.skip(own), close + 1];
      }
    }
    return at;
  };

  const repeat = (what: Repetition, at: number, limit: number, rounds: number[]): number => {
    const { group, separator, mark } = what;
    for (let round = 0;; round++) {
      const skipped = round && separator ? 1 : 0;
      const isOver = (skipped && given.text(at) !== separator) || (round && mark === "?");
      const { length } = fragments;
      const end = isOver ? -1 : consume(group, at + skipped, limit, [...rounds, round]);
      if (end <= at) {
        fragments.length = length;
        return !round && mark === "+" ? -1 : at;
      }
      at = end;
    }
  };

  for (const rule of rulesOf(macro)) {
    fragments.length = 0;
    const limit = list.last - 1;
    if (consume(rule.pattern, list.first + 1, limit, []) === limit) {
      return { rule, fragments };
    }
  }
}

/** The code that a call stands for, where a rule may also hand on to another of the same macro. */
export function fullExpansion(macro: Definition, list: Node, depth = 0): string | undefined {
  const code = depth < DEEPEST ? expansionOf(macro, list) : undefined;
  if (!code?.includes(macro.name)) return code;
  const { path, language } = list.file;
  const file = new ParsedFile({ path, bytes: fromByteString(code) }, language);
  const inner = file.tokens.texts.map((text, at) => text === macro.name && macroListAt(file, at));
  const [only, other] = inner.filter((each) => !!each);
  if (!only || other) return other ? undefined : code;
  const text = fullExpansion(macro, only, depth + 1);
  return text && code.slice(0, file.tokens.start(only.first - 2)) + text + code.slice(only.end);
}

/** The code that a call stands for, if a rule matches it and has all the variables that it uses. */
export function expansionOf(macro: Definition, list: Node): string | undefined {
  const { rule, fragments = [] } = matchOf(macro, list) ?? {};
  if (!rule) return undefined;
  const { file, file: { tokens, language: { words, keywords } } } = rule.body;
  const given = list.file.tokens;
  const startsWith = (rounds: readonly number[], start: readonly number[]): boolean =>
    start.every((round, depth) => rounds[depth] === round);
  const variableAt = (at: number): string | undefined =>
    words.sigils.has(tokens.text(at)) ? tokens.text(at + 1) : undefined;
  let isSound = true;

  const write = (group: Node, rounds: number[]): string => {
    let text = "";
    for (let at = group.first + 1; at < group.last - 1;) {
      text += file.text.slice(tokens.end(at - 1), tokens.start(at));
      const [repetition, name] = [repetitionAt(file, at), variableAt(at)];
      if (repetition) text += writeAll(repetition, rounds);
      else text += name ? valueOf(name, rounds, at) : tokens.text(at);
      at = repetition?.last ?? at + (name ? 2 : 1);
    }
    return text;
  };

  const writeAll = ({ group: { first, last }, group, separator }: Repetition, rounds: number[]) => {
    const names = tokens.texts.slice(first, last).map((_, at) => variableAt(first + at));
    const counts = fragments.filter((each) =>
      names.includes(each.name) && startsWith(each.rounds, rounds)
    ).map((each) => each.rounds[rounds.length] ?? -1);
    const length = counts.reduce((most, round) => Math.max(most, round + 1), 0);
    return Array.from({ length }, (_, round) => write(group, [...rounds, round]))
      .join(`${separator} `);
  };

  const valueOf = (name: string, rounds: number[], at: number): string => {
    const own = fragments.find((each) => each.name === name && startsWith(rounds, each.rounds));
    // `$crate` is the keyword itself.
    isSound &&= !!own || keywords.has(name);
    if (!own) return name;
    const text = list.file.text.slice(given.start(own.first), given.end(own.last - 1));
    const isAlone = /^([,;([{=]|=>|return)$/.test(tokens.text(at - 1)) &&
      /^[,;)\]}]$/.test(tokens.text(at + 2));
    return own.isExpression && own.last - own.first > 1 && !isAlone ? `(${text})` : text;
  };

  const text = write(rule.body, []).trim();
  return isSound ? text : undefined;
}

function repetitionAt(file: ParsedFile, at: number): Repetition | undefined {
  const { tokens, language: { words } } = file;
  if (!words.sigils.has(tokens.text(at)) || !tokens.opens(at + 1)) return undefined;
  const group = file.nodeAt(at + 1);
  const separator = /^[*+?]$/.test(tokens.text(group.last)) ? "" : tokens.text(group.last);
  const last = group.last + (separator ? 2 : 1);
  return { group, separator, mark: tokens.text(last - 1), last };
}
