import { Kind } from "../scan/scanner.ts";
import { findLiteralBody, hasSteps, isCast, isClauseWord, isPrefixWord } from "./operators.ts";
import {
  atomPart,
  type Context,
  listPart,
  type Part,
  partOf,
  type Reader,
  type Split,
  TOKEN,
} from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

const PREFIXES = new Set("- + ! ~ * ** & && ++ -- ... .. ..= <- ^ \\".split(" "));

/** An expression without binary operators. The prefix, or else the last step, is split off. */
export const readOperand: Reader = (context, part, atoms) => {
  const { file, file: { tokens, language } } = context;
  const { first, last } = part;
  const isPlain = part.reading === "plain operand";
  if (atoms.length === 1) return readAtom(context, part, isPlain);
  const phrase = (parts: Part[]): Split => ({
    shape: "phrase",
    parts,
    role: isPlain ? undefined : "expression",
  });
  const flat = (from: number): Part[] => atoms.slice(from).map((at) => stepPart(file, at, isPlain));
  if (isPlain || language.profile.spacedLists) return phrase(flat(0));
  const primary = primaryEnd(file, atoms);
  const isPrefix = PREFIXES.has(tokens.texts[first]) || isPrefixWord(file, first);
  if (primary === 1 && (isPrefix || isCast(file, first))) {
    const prefix = isPrefix ? atomPart(file, first) : listPart(file, first, "type");
    return phrase([{ ...prefix, lead: first }, ...partOf(atoms[1], last, "expression")]);
  }
  let step = 0;
  for (let index = primary, length; index < atoms.length; index += length) {
    length = stepLength(file, atoms, step = index);
    if (!length) return phrase(flat(0));
  }
  if (step) {
    const isTyped = tokens.texts[atoms[step]] === "{" && step === primary &&
      !!language.profile.minimalTypes &&
      tokens.texts[first] !== "new";
    return phrase([...partOf(first, atoms[step], isTyped ? "type" : "expression"), ...flat(step)]);
  }
  if (findLiteralBody(file, atoms, 0) > 0) {
    return { first, last, reading: "signature", binds: "binding", role: "expression" };
  }
  if (tokens.texts[first] !== "new") return phrase(flat(0));
  const end = tokens.opens(atoms[primary - 1]) && tokens.texts[last - 1] !== ">" && primary > 2
    ? primary - 1
    : primary;
  const type = partOf(
    first + 1,
    atoms[end] ?? last,
    language.profile.declarators ? "type" : "expression",
  );
  return phrase([atomPart(file, first), ...type, ...flat(end)]);
};

function readAtom({ file, declaringLists }: Context, part: Part, isPlain: boolean): Split | Part {
  const { tokens, language } = file;
  const { first, last } = part;
  const role = isPlain ? null : "expression";
  if (file.blocks.get(first)?.last === last) return { first, last, reading: "clauses", role };
  if (tokens.kinds[first] === Kind.open && tokens.texts[first] === "<") {
    return { first, last, reading: "markup", role };
  }
  if (!tokens.opens(first)) {
    const isValue = !isPlain &&
      (last > first + 1 || tokens.endsOperand(first) || tokens.mayBeName(first));
    if (
      language.types.has(tokens.texts[first]) &&
      (language.profile.isSketch || language.profile.ignoresCase)
    ) {
      return { ...TOKEN, role: "type" };
    }
    return isValue ? { ...TOKEN, role: "expression" } : TOKEN;
  }
  const declaring = declaringLists.get(first);
  if (declaring) return declaring;
  if (tokens.texts[first] === "{" && !isLiteral(file, first)) {
    return { ...listPart(file, first, "statement"), role };
  }
  // Go's `import (…)` and `var (…)` have one definition a line.
  const binds = language.profile.statements === "newline" && tokens.startsLine[first + 1]
    ? language.definers.get(tokens.text(first - 1))
    : undefined;
  if (binds && tokens.texts[first] === "(") return listPart(file, first, "statement", binds);
  return {
    ...listPart(file, first, tokens.texts[first] === "<" ? "type" : isPlain ? "plain" : "argument"),
    role,
  };
}

/** Whether braces hold the items of a literal, and not the statements of a block. */
function isLiteral(file: ScannedFile, open: number): boolean {
  const { tokens, tokens: { texts }, language, language: { profile } } = file;
  if (profile.literalBraces) return true;
  if (profile.isSketch || profile.statements === "lines") return false;
  const atoms = file.atoms(open + 1, tokens.partners[open]);
  if (atoms.some((at) => texts[at] === ";")) return false;
  // Rust's `'a: loop {…}` starts with a label.
  if (texts[atoms[1]] === ":" && !texts[open + 1].startsWith("'")) return true;
  const isLed = isClauseWord(file, open + 1) || language.definers.has(texts[open + 1]) ||
    atoms.some((at) =>
      language.words.armArrows.has(texts[at]) ||
      tokens.startsLine[at] && at > open + 1 && texts[at - 1] !== ","
    );
  return !isLed && atoms.some((at) => texts[at] === ",");
}

/** A link, a member's name, or the brackets of a call or a subscript. None is a value by itself. */
function stepPart(file: ScannedFile, at: number, isPlain: boolean): Part {
  const isGroup = file.tokens.opens(at) || file.blocks.has(at);
  return atomPart(file, at, isGroup && !isPlain ? "operand" : "plain operand", { role: null });
}

/** How many atoms the operand starts with that belong together: `$a`, `a::b<T>`, `new A(b)`. */
function primaryEnd(file: ScannedFile, atoms: readonly number[]): number {
  const { tokens, tokens: { texts, kinds }, language } = file;
  const text = (index: number): string => tokens.text(atoms[index]);
  const body = findLiteralBody(file, atoms, 0);
  if (body > 0) return body + 1;
  if (hasSteps(file, atoms)) return atoms.findLastIndex((at) => texts[at] === "{") + 1;
  const isType = language.profile.typesFollow && /^(\[|map|struct|chan|interface)$/.test(text(0));
  if (isType || (text(0) === "new" && isPrefixWord(file, atoms[0]))) {
    const list = atoms.findIndex((at, index) =>
      index > 1 &&
      (texts[at] === "(" || texts[at] === "{" && !/^(struct|interface)$/.test(texts[at - 1]))
    );
    return list < 0 ? atoms.length : list + Number(!isType);
  }
  const isString = (index: number): boolean =>
    kinds[atoms[index]] === Kind.string || kinds[atoms[index]] === Kind.line;
  let end = language.words.sigils.has(text(0)) || text(0) === "::" ? 2 : 1;
  while (end < atoms.length) {
    if (text(end) === "::" && end + 1 < atoms.length) end += 2;
    else if (text(end) === "<" || (isString(end) && isString(0))) end++;
    else break;
  }
  return end;
}

/** How many atoms make the member access, call, subscript or postfix operator here, if any. */
function stepLength(file: ScannedFile, atoms: readonly number[], index: number): number {
  const { tokens, tokens: { texts, kinds }, language } = file;
  const [at, next] = [atoms[index], atoms[index + 1]];
  const text = texts[at];
  if (tokens.opens(at)) return text === "<" && texts[next] === "(" ? 2 : 1;
  // A macro's `!` and a tagged template's string belong to the call.
  if (text === "!" && tokens.opens(next) && !language.words.postfixes.has(text)) return 2;
  if (language.words.postfixes.has(text) || text === "..." || text === ".." && next === undefined) {
    return 1;
  }
  if (kinds[at] === Kind.string && !tokens.isSpaced(at)) return 1;
  const isLink = language.links.has(text) || text === "::" || text === "..";
  if (!isLink || next === undefined) return 0;
  return /^([#~]|template)$/.test(texts[next]) && index + 2 < atoms.length ? 3 : 2;
}
