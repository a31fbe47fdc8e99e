/** A keyword of a block, and what may follow it before the next body. */
export interface Heading {
  /** How far the header reaches. Without one, the body follows the keyword. */
  readonly header: "none" | "line" | "parentheses";
  /** Words that end the header, such as `then`. */
  readonly leads: readonly string[];
  /** Without a lead, the keyword starts no block. */
  readonly needsLead: boolean;
  /** After an operand the word is something else, as in `a if b` and `echo done`. */
  readonly mustLead: boolean;
}

/** One of a profile's `blocks`, ready to look up. */
export interface BlockForm {
  readonly openers: ReadonlyMap<string, Heading>;
  readonly middles: ReadonlyMap<string, Heading>;
  /** The header of a closer is its label or condition: `end module m`, `until done`. */
  readonly closers: ReadonlyMap<string, Heading>;
}

/** Reads a template such as `if _ then ... else ... end`, which `Profile.blocks` explains. */
export function blockForm(template: string): BlockForm {
  const [opening, ...rest] = template.split("...").map((part) => part.trim().split(/\s+/));
  const closing = rest.pop() ?? [""];
  return {
    openers: new Map(headings(opening)),
    middles: new Map(rest.flatMap(headings)),
    closers: new Map(headings(closing)),
  };
}

function headings([keywords, header, lead = ""]: string[]): [string, Heading][] {
  const heading: Heading = {
    header: !header ? "none" : header === "_()" ? "parentheses" : "line",
    leads: lead.match(/[^|?]+/g) ?? [],
    needsLead: lead !== "" && !lead.endsWith("?"),
    mustLead: keywords.startsWith("^"),
  };
  return keywords.replace(/^\^/, "").split("|").map((keyword) => [keyword, heading]);
}
