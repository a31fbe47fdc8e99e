/** The words of an argument list, ready to paste into Windows' `cmd`. */
export function cmdJoin(words: readonly string[]): string {
  // At the prompt nothing escapes a percent sign in quotes, but a caret spoils the name after it.
  return words.map((word) => word.split("%").map(quoted).join("^%") || '""').join(" ");
}

/** The same for a line of a batch file. */
export function batchJoin(words: readonly string[]): string {
  return words.map((word) => quoted(word).replaceAll("%", "%%") || '""').join(" ");
}

/**
 * A doubled quote is one quote to the program, and keeps cmd inside the quotes. Backslashes are
 * special only before a quote. PowerShell would split a bare word at a comma.
 */
function quoted(word: string): string {
  if (/^[\w+:./\\=-]*$/.test(word) && !word.endsWith("\\")) return word;
  return `"${word.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`;
}
