/** One word of a POSIX shell, quoted only where it must be. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-][\w@%+:,./=-]*$/.test(word) ? word : singleQuoted(word);
}

/** The words of an argument list, ready to paste into a POSIX shell. */
export function shellJoin(words: readonly string[]): string {
  return words.map(shellQuote).join(" ");
}

/** As `shellJoin`, but the first word is a program even if it looks like `NAME=value`. */
export function shellCommand([program, ...rest]: readonly string[]): string {
  const first = program.includes("=") ? singleQuoted(program) : shellQuote(program);
  return [first, ...rest.map(shellQuote)].join(" ");
}

function singleQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
