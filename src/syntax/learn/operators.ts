// Operators that most languages lack: symbols that stand, with blanks, between two operands.

const BETWEEN_OPERANDS = /(?<=[\w)\]"'] )[-+*/\\<>=!&|^~@%.]{1,3}(?= [\w(["'])/g;
/** Symbols that are no operators, or that are operators in every language anyway. */
const TAKEN = /^(?:[-+*/%<>=!&|^\\]|[-+*/%<>=!&|^]=|&&|\|\||[-=]+>|<-|>>|\*+|\.\.\.)$/;

export function operatorsIn(code: string): string[] {
  return [...new Set(code.match(BETWEEN_OPERANDS))].filter((symbol) =>
    !TAKEN.test(symbol) && symbol !== "."
  );
}
