// The kinds of statement, once any indented bodies are split off. `binds` says what one declares.

import { Kind } from "../scan/scanner.ts";
import { firstOf, type Reader, type Rule } from "./fragment.ts";
import { afterAnnotations, afterModifiers, modifiersOf } from "./modifiers.ts";
import { findLambda, findOperators, hasSteps, opensBody } from "./operators.ts";
import { chain, part, phrase } from "./parts.ts";

/** `#define f(a) b` has parameters and a value. Other directives are only words. */
const directive: Rule = (code) => {
  const { file, tokens, atoms, first, binds } = code;
  if (!file.isDirective(first) || code.text(1) === "[") return undefined;
  if (binds !== "macro" || atoms.length < 4) return code.as("plain");
  const hasList = code.opens(atoms[3], "(") && !tokens.isSpaced(atoms[3]);
  return phrase([
    ...atoms.slice(0, 3).map((at) => code.atom(at)),
    ...hasList ? [code.list(atoms[3], "pattern", "parameter").optional()] : [],
    code.from(code.at(hasList ? 4 : 3), "expression").optional(),
  ]);
};

/** Apart from `f(…) {…}`, a loose language has only clauses and expressions. */
const loose: Rule = (code) => {
  const { file, language, first, binds } = code;
  const hasSignature = binds === "function" && !code.profile.spacedLists &&
    code.opens(code.lastAtom, "{") && code.has("(") && !code.has("=") &&
    code.texts[code.lastAtom - 1] !== ":";
  if (!language.isLoose || hasSignature) return undefined;
  if (file.isClauseWord(first) || file.blocks.has(first)) return code.as("clauses");
  const isMention = language.words.importers.has(code.head) && code.tokens.isSpaced(first + 1) &&
    !language.precedence.has(code.text(1));
  return code.as(binds || isMention ? "plain" : "expression");
};

/** `{…}`, in a language where braces at the start of a statement are no operand. */
const block: Rule = (code) => {
  const isBlock = code.atoms.length === 1 && code.opens(code.first, "{") &&
    code.language.clauses.size > 0;
  return isBlock && !code.profile.bodyMark && !code.profile.wildcard
    ? code.body(code.first)
    : undefined;
};

/** `case 1:`, `public:`. */
const label: Rule = (code) => {
  const { texts, language, first, lastAtom } = code;
  if (lastAtom === first || texts[lastAtom] !== ":" || language.style.hasIndentedBlocks) {
    return undefined;
  }
  return phrase([
    code.atom(first),
    part(code.at(1), lastAtom, "line").withRole(null),
    code.atom(lastAtom),
  ]);
};

/** Python's `match a:` and `case b:`, whose first words are keywords only here. */
const softKeyword: Rule = (code) => {
  const { tokens, profile, words, atoms, first, last, head } = code;
  const isHeader = tokens.text(last) === profile.bodyMark && tokens.startsLine[first];
  if (!isHeader || !tokens.isName(first) || atoms.length < 2) return undefined;
  return phrase([
    code.atom(first),
    code.from(first + 1, words.labels.has(head) ? "pattern" : "expression"),
  ]);
};

/** An import, or `global a` and `goto a`, whose names are no values. */
const mention: Rule = (code) => {
  const { language, words, head, binds } = code;
  // Go's `import . "a"` names nothing that it defines.
  const isUnnamed = language.definers.get(head) === "import" && code.text(1) === "." &&
    code.tokens.kinds[code.lastAtom] === Kind.string && code.atoms.length === 3;
  const imports = binds === "import" || (words.importers.has(head) && language.clauses.has(head));
  const mentions = words.mentioners.has(head) && language.keywords.has(head);
  return mentions || isUnnamed ? code.as("flat") : imports ? code.as("plain") : undefined;
};

/** A function, a type or a namespace, and in C a variable too. */
const definition: Rule = (code) => {
  const { file, texts, profile, words, atoms, first, binds } = code;
  const isAlias = binds === "type" && atoms.some((at) => words.aliasers.has(texts[at]));
  if (profile.declarators && (binds === "variable" || isAlias)) return code.as("declarator", binds);
  if (!binds || binds === "variable") return undefined;
  if (!atoms.some((at) => file.blocks.has(at))) return code.as("signature", binds);
  return code.as(file.isClauseWord(first) || atoms.length === 1 ? "clauses" : "plain");
};

/** `pattern => body`. */
const arm: Rule = (code) => {
  const { file, texts, words, atoms, first, last } = code;
  if (!words.armArrows.size || (file.isClauseWord(first) && !words.armArrows.has(code.text(1)))) {
    return undefined;
  }
  const arrow = atoms.find((at) => words.armArrows.has(texts[at]) || texts[at] === "=");
  if (!arrow || arrow === first || texts[arrow] === "=" || arrow + 1 === last) return undefined;
  const start = arrow + 1;
  const isJump = file.isClauseWord(start) && !words.compounds.has(texts[start]);
  const isBlock = start === code.lastAtom && code.opens(start, "{");
  const body = isBlock
    ? code.from(start, "operand").withRole("body")
    : code.from(start, isJump ? "line" : "expression");
  return { ...chain([code.upTo(arrow, "pattern"), body]), isScope: true };
};

/** Go's `var (…)`, `type (…)` and `import (…)`. */
const definitions: Rule = (code) => {
  const { language, profile, atoms, first, head } = code;
  const role = language.definers.get(head);
  const isList = profile.typesFollow && atoms.length === 2 && code.opens(atoms[1], "(");
  return role && isList
    ? phrase([code.atom(first), code.list(atoms[1], "statement", role)])
    : undefined;
};

/** What modifiers or annotations lead, and `static a = 1`, whose keyword leads no clause. */
const modified: Rule = (code) => {
  const { file, texts, language, profile, first, last, head, binds } = code;
  const start = afterModifiers(code);
  const isClause = file.isClauseWord(start);
  if (language.definers.get(texts[start]) === "variable" && !isClause && start + 1 < last) {
    return phrase([
      ...modifiersOf(code),
      code.atom(start),
      code.from(start + 1, "declarator", "variable"),
    ]);
  }
  if (start > first && (isClause || afterAnnotations(code) > first)) {
    return phrase([...modifiersOf(code), code.from(start, "line", binds)]);
  }
  return head === profile.annotation && first + 1 < last
    ? phrase([code.atom(first), code.from(first + 1, "expression")])
    : undefined;
};

const clauses: Rule = (code) => {
  const { file, first, last } = code;
  const isLed = (file.isClauseWord(first) && !hasSteps(code)) ||
    file.blocks.get(first)?.last === last;
  return isLed ? code.as("clauses") : undefined;
};

/** Any other header with a body: `test "a" (b : T) {…}`, `extern "C" {…}`, `a:hover {…}`, `a: b`. */
const headerWithBody: Rule = (code) => {
  const { tokens, texts, language, profile, first, head, lastAtom: body } = code;
  if (language.hasOnlyRules && code.opens(body, "{")) {
    return phrase([code.upTo(body, "plain"), code.body(body)]);
  }
  if (language.hasOnlyRules && code.text(1) === ":") {
    return phrase([code.atom(first), code.atom(first + 1), code.from(first + 2, "expression")]);
  }
  const isKeyword = tokens.kinds[first] === Kind.word && !tokens.endsOperand(first) &&
    !language.definers.has(head);
  // The braces of `yield {…}` and `export default {…}` hold a value.
  const takesValue = code.words.prefixes.has(head) || code.words.exporters.has(texts[body - 1]);
  if (
    !isKeyword || takesValue || !opensBody(code, body) || findOperators(code).length ||
    findLambda(code, 0) >= 0
  ) return undefined;
  const list = texts[body - 1] === ")" && tokens.partner(body - 1) > first + 1
    ? tokens.partner(body - 1)
    : body;
  const parts = [
    code.upTo(list, "plain"),
    part(list, body, "declarator", "binding").shaped("group"),
    code.body(body, profile.declarators || head === "extern" ? "outermost" : "statement"),
  ];
  return { ...phrase(parts), isScope: list < body };
};

/** Where an assignment declares, it is looser than commas and may have a type: `a, b = c`, `a: T`. */
const assignment: Rule = (code) => {
  const { file, texts, language: { assigners }, profile, atoms } = code;
  if (!assigners.size || !(code.has(",") || code.has(":"))) return undefined;
  const mark = code.infix("=") ?? code.infix(":=");
  if (mark === undefined) {
    return profile.bodyMark && code.text(1) === ":" ? code.as("target", "variable") : undefined;
  }
  if (atoms.some((at) => at < mark && (file.blocks.has(at) || /^(&&|\|\|?)$/.test(texts[at])))) {
    return undefined;
  }
  const binds = assigners.has(texts[mark]) ? "variable" : undefined;
  return chain([code.upTo(mark, "target", binds), code.from(mark + 1, "line")]);
};

export const readLine: Reader = firstOf(
  [
    directive,
    label,
    loose,
    block,
    softKeyword,
    mention,
    definition,
    arm,
    definitions,
    modified,
    clauses,
    headerWithBody,
    assignment,
  ],
  (code) => code.as("expression", "variable"),
);
