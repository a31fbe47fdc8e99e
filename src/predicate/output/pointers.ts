// The marks with which tools point into the quoted source on the line above.

/** A line that only points. */
export const POINTER = /^[\s|│╵~_-]*(?:error here -*)?[\^~┬][\s~^─-]*(?:error here)?$/;

/** The marks before a label, as in `^^^ expected a type`. */
export const BEFORE_LABEL = /^(?:[-~_| ]*\^[-~^]*|[|│ ]*(?:[╰└]─+▶?|`-{2,})) +(?=\S)/;
