import { concat } from "@std/bytes/concat";
import { toByteString } from "../../source/byte_string.ts";
import { candidateParts } from "../../source/candidate.ts";
import { Tokens } from "../../syntax/scan/tokens.ts";
import { checkSorts, sortingOf } from "../../syntax/sorts/check.ts";
import type { Draft } from "../revision.ts";

/** A larger file takes too long to check for each candidate. */
const MOST_CHECKED_BYTES = 256 * 1024;

/**
 * Whether a candidate breaks the sort rules that its file keeps, or has a form that neither they nor
 * the file knows. That covers a name that has lost its declaration.
 */
export function breaksSorts(draft: Draft): boolean {
  const sorted = draft.revision.parsed.filter(({ language, size }) =>
    language.profile.sorts && size <= MOST_CHECKED_BYTES
  );
  if (!sorted.length) return false;
  return [...candidateParts(draft)].some(({ original, edits, chunks }) => {
    const file = edits.length ? sorted.find(({ source }) => source === original) : undefined;
    const before = file && sortingOf(file);
    if (!before) return false;
    const tokens = new Tokens(toByteString(concat(chunks)), file.language);
    const { isSound, unknownForms } = checkSorts(tokens, file.language.profile.sorts!);
    return !isSound || !unknownForms.isSubsetOf(before.unknownForms);
  });
}
