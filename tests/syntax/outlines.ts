import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { fileSet } from "../reducing.ts";

export const unmarked = (marked) => marked.replace(/[‹›]/g, "");

export const parse = (text, language) => new ParsedFile(fileSet({ a: text })[0], language);

/** The text of a file, with each statement between `‹` and `›`. */
export function withStatementsMarked(file) {
  const pieces = [...file.text, ""];
  for (const { shape, start, end } of file.nodes.toReversed()) {
    if (shape !== "statement") continue;
    pieces[start] = `‹${pieces[start]}`;
    pieces[end - 1] += "›";
  }
  return pieces.join("");
}
