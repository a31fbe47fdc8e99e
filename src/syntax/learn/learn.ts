import { fromByteString, toByteString } from "../../source/byte_string.ts";
import type { FileSet } from "../../source/file_set.ts";
import { Language } from "../language.ts";
import { generic } from "../languages/text.ts";
import { ParsedFile } from "../parsed_file.ts";
import type { Profile } from "../profile.ts";
import { BYTE_ORDER_MARK, Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { bestBalanced } from "./balance.ts";
import { learnBlocks } from "./blocks.ts";
import { type Line, linesByLevel, listOf } from "./lines.ts";
import { learnMarks, quotesWithBackticks } from "./marks.ts";
import {
  FORMS,
  GRAMMAR,
  isGrammar,
  isLispLike,
  isMarkup,
  isPostfix,
  MARKUP,
  POSTFIX,
} from "./shapes.ts";
import { isScope } from "./sigils.ts";
import * as usual from "./spellings.ts";
import { learnStatements } from "./statements.ts";
import { learnVocabulary } from "./vocabulary.ts";

export const LEARNT = "learnt";

/** How many bytes are learnt from. At most half come from one file. */
const SAMPLE_BYTES = 96 * 1024;

/** Infers the profile of files that are in one language. It depends on their bytes alone. */
export function learnProfile(files: FileSet): Profile {
  const text = sampleOf(files);
  const base: Profile = { name: LEARNT, extensions: "", statements: "lines", keepsSpaces: true };
  if (isMarkup(text)) return { ...base, ...MARKUP };
  // These symbols must be whole tokens before anything can be learnt about them.
  let profile: Profile = bestBalanced(text, {
    ...base,
    ...learnMarks(text),
    arrows: ":- --> <- ?= ;;",
  });
  let file = parsed(text, profile);
  if (mixesCase(file.tokens)) file = parsed(text, profile = { ...profile, ignoresCase: true });
  const levels = linesByLevel(file);
  const lines = levels.flat();
  const { tokens } = file;
  const learnt = {
    ...profile,
    arrows: undefined,
    values: leastValues(tokens),
    isApproximate: true,
  };
  if (isPostfix(text)) {
    // In postfix code an apostrophe is a word, and starts no string.
    return {
      ...learnt,
      ...POSTFIX,
      literals: learnt.literals?.filter(({ starts }) => starts !== "'"),
    };
  }
  if (isLispLike(tokens, levels[0])) {
    const { definers } = learnVocabulary(tokens, lines, { statements: "forms" });
    return {
      ...learnt,
      ...FORMS,
      definers,
      literals: profile.literals?.filter(({ kind }) => kind === "comment"),
    };
  }
  if (isGrammar(tokens, levels[0])) return { ...learnt, ...GRAMMAR };
  const blocks = quotesWithBackticks(text) ? ["` ... '"] : learnBlocks(levels);
  const structure = learnStatements(tokens, lines, blocks);
  const vocabulary = learnVocabulary(tokens, lines, { ...profile, ...structure });
  const scopes = profile.words?.sigils?.split(" ").filter(isScope) ?? [];
  const isCode = blocks.length || structure.statements === "semicolon" || structure.terminators ||
    lines.some(({ hasBody }) => hasBody) || levels.some((own, at) => at > 0 && own.length > 1) ||
    vocabulary.assigners?.includes("=") || Object.keys(vocabulary.definers ?? {}).length;
  if (!isCode) {
    const isProse = levels.length === 1 &&
      !profile.literals?.some(({ kind }) => kind === "comment");
    return isProse ? generic : { ...learnt, spacedLists: structure.spacedLists };
  }
  return {
    ...learnt,
    ...structure,
    ...vocabulary,
    clauses: listOf([structure.clauses, vocabulary.clauses]),
    operators: listOf([profile.operators, structure.operators]),
    keywords: listOf([vocabulary.keywords, ...scopes]),
    words: { ...profile.words, ...vocabulary.words },
    blocks,
    leastStatement: leastStatement(lines),
    sharesNames: structure.statements !== "semicolon" && !vocabulary.unusedIsError,
  };
}

/** With one kind of line ending, so that the way a file was saved makes no difference. */
function sampleOf(files: FileSet): string {
  let sample = "";
  for (const { bytes } of files) {
    if (sample.length >= SAMPLE_BYTES) break;
    const text = toByteString(bytes.subarray(0, SAMPLE_BYTES / 2));
    sample += `${text.replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n")}\n`;
  }
  return sample;
}

function parsed(text: string, profile: Profile): ParsedFile {
  return new ParsedFile({ path: "", bytes: fromByteString(text) }, new Language(profile));
}

/** `If` beside `if` may be a constructor, but `END` beside `end` is the same keyword. */
function mixesCase({ texts, startsLine }: Tokens): boolean {
  const leaders = new Set(texts.filter((text, at) => startsLine[at] && usual.isReserved(text)));
  const mixed = [...Map.groupBy(leaders, (word) => word.toLowerCase())].filter(([, own]) =>
    own.length > 1
  );
  return mixed.some(([word, own]) => usual.CLOSER.test(word) || own.includes(word.toUpperCase()));
}

/** The least literal of each sort that the file has, the commonest sort first. */
function leastValues({ texts, kinds, partners }: Tokens): string[] {
  const least = texts.flatMap((text, at) => {
    if (kinds[at] === Kind.string && /^["']/.test(text)) return text[0].repeat(2);
    if (kinds[at] === Kind.number && /^\d+\.\d+$/.test(text)) return "0.0";
    if (kinds[at] === Kind.word) {
      return usual.CONSTANT.test(text) && !/^none$/i.test(text) ? text : [];
    }
    const isEmpty = partners[at] === at + 1 && kinds[at - 1] !== Kind.word;
    return isEmpty ? text + texts[at + 1] : [];
  });
  const sorts = [...Map.groupBy(least, (text) => text)].sort((a, b) => b[1].length - a[1].length);
  return ["0", ...sorts.slice(0, 2).map(([text]) => text)];
}

/** The shortest statement that is one common word, such as `null` or `ok`. */
function leastStatement(lines: readonly Line[]): string | undefined {
  const words = lines.flatMap(({ texts }) => {
    const [word, before] = texts.filter((text) => !/^[;.,]$/.test(text)).slice(-2).reverse();
    return usual.IDLE.test(word ?? "") && (before === undefined || /^[=-]>$/.test(before))
      ? word
      : [];
  });
  // Ada's bodies cannot be empty, whether or not this file shows what fills one.
  const needsOne = lines.some(({ texts }) => /^procedure\b.* is$/i.test(texts.join(" ")));
  return words.sort((a, b) => a.length - b.length)[0] ?? (needsOne ? "null" : undefined);
}
