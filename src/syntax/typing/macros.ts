// Checks macros and their calls.

import { fromByteString } from "../../source/byte_string.ts";
import { wordSet } from "../language.ts";
import { ParsedFile } from "../parsed_file.ts";
import { fill } from "../runtime.ts";
import { Kind } from "../scan/scanner.ts";
import { routinesOf } from "../terms/routines.ts";
import type { Node } from "../tree/node.ts";
import type { Context } from "./context.ts";
import type { Facts } from "./facts.ts";
import { expansionOf, macroListAt, macroNamed, rulesOf } from "./macro_rules.ts";
import type { Type } from "./type.ts";

/** Calls are expanded so many levels deep, and to so many bytes each. */
const DEEPEST = 3;
const LONGEST = 1000;
const MOST_BLOCKS = 1000;

/** Expansions by their text, since most are the same in every candidate. */
const blocks = new Map<string, Node | undefined>();

/** Checks the calls in a file, or in a part of it, against the macros of the `whole`. */
export function checkMacros(file: ParsedFile, whole: ParsedFile, facts: Facts): void {
  const { tokens, language: { definers, profile: { typing } } } = file;
  if (!typing?.macros) return;
  const [{ mark }, formatters] = [typing.macros, wordSet(typing.macros.formatters)];
  for (let at = 0; at < tokens.count; at++) {
    const isMarked = tokens.text(at + 1) === mark && !tokens.isSpaced(at + 1);
    if (isMarked && tokens.endsOperand(at) && !tokens.isName(at)) facts.fault("syntax", mark);
    if (!tokens.isName(at)) continue;
    const [name, list] = [tokens.text(at), macroListAt(file, at)];
    const macro = macroNamed(file, name) ?? macroNamed(whole, name);
    if (definers.get(tokens.text(at - 2)) === "macro") {
      if (macro && !rulesOf(macro).length) facts.fault("syntax", `rules of ${name}`);
    } else if (!list) {
      const isAlone = /^[;)]$/.test(tokens.text(at + 1)) && tokens.text(at - 1) !== ".";
      if (isMarked || isAlone && (macro || formatters.has(name))) facts.fault("syntax", name);
    } else {
      const isSound = macro
        ? expansionOf(macro, list) !== undefined
        : !formatters.has(name) || fitsFormat(list);
      if (!isSound) facts.fault("arity", name + mark);
    }
  }
}

/** The type of a call: that of the code which it stands for, if the file defines the macro. */
export function typeOfMacro(list: Node, context: Context, expected?: Type): Type | undefined {
  const { file, file: { tokens } } = list;
  const macro = macroNamed(context.declarations.file, tokens.text(list.first - 2));
  // The arguments of a library's macro are taken to be code.
  if (!macro) return void list.items.forEach((item) => context.typeOf(item, context));
  const { expansions = 0 } = context;
  const code = expansions < DEEPEST ? expansionOf(macro, list) : undefined;
  if (code === undefined || code.length > LONGEST) return undefined;
  return context.typeOf(blockOf(code, file), { ...context, expansions: expansions + 1 }, expected);
}

function blockOf(code: string, { path, language }: ParsedFile): Node | undefined {
  const text = fill(language.profile.runtime?.entry ?? "", { value: code });
  if (blocks.size > MOST_BLOCKS) blocks.clear();
  if (blocks.get(text)?.file.language !== language) {
    const file = new ParsedFile({ path, bytes: fromByteString(text) }, language);
    blocks.set(text, [...routinesOf(file).values()][0]?.body);
  }
  return blocks.get(text);
}

function fitsFormat({ items, file: { tokens } }: Node): boolean {
  const at = items.findIndex(({ first, last }) =>
    last === first + 1 && tokens.kinds[first] === Kind.string
  );
  if (at < 0) return !items.length;
  const holes = items[at].text.replace(/\{\{|\\u\{/g, "").match(/\{[^}]*\}?/g) ?? [];
  // A hole may also name a variable or a position, or take its width from an argument.
  if (holes.some((hole) => /^\{\w|[$*]/.test(hole))) return true;
  return holes.length === items.length - at - 1 && holes.every((hole) => hole.endsWith("}"));
}
