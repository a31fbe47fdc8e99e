import type { Quote } from "../profile.ts";
import { codeIn, Kind } from "./scanner.ts";
import type { Range, Tokens } from "./tokens.ts";

interface Scanned {
  readonly tokens: Tokens;
}

interface Quoted extends Range {
  readonly quote: Quote;
  readonly prefix: string;
}

function quoted(file: Scanned, token: number): Quoted | undefined {
  const { texts, starts, ends } = file.tokens;
  const text = texts[token];
  const prefix = /^\w{0,2}/.exec(text)![0];
  const quote = file.tokens.language.profile.quotes?.find(({ open }) =>
    text.startsWith(open, prefix.length)
  );
  if (!quote) return undefined;
  const start = starts[token] + prefix.length + quote.open.length;
  const end = Math.max(start, ends[token] - (quote.close ?? quote.open).length);
  return { start, end, quote, prefix };
}

/** What lies between a string's quotes, or after the mark of a line string. */
export function stringContent(file: Scanned, token: number): Range {
  const { kinds, texts, starts, ends } = file.tokens;
  // A piece of a template has quotes in its text, but none in the file.
  if (texts[token].length > ends[token] - starts[token]) {
    return { start: starts[token], end: ends[token] };
  }
  if (kinds[token] !== Kind.string) return { start: starts[token] + 2, end: ends[token] };
  const prefix = /^\w(?=')/.test(texts[token]) ? 1 : 0;
  return quoted(file, token) ?? { start: starts[token] + prefix + 1, end: ends[token] - 1 };
}

/** The code inside a string, without the marks around it. */
export function interpolations(file: Scanned, token: number): Range[] {
  const { texts, starts, kinds } = file.tokens;
  const text = texts[token];
  const string = kinds[token] === Kind.string ? quoted(file, token) : undefined;
  const opening = string
    ? string.prefix.toLowerCase().includes(string.quote.onlyWithPrefix ?? "") &&
      string.quote.interpolation
    : text.startsWith("$|") && file.tokens.language.profile.quotes?.[0].interpolation;
  const codes = opening ? codeIn(text, opening) : [];
  return codes.map(({ start, end }) => ({
    start: starts[token] + start,
    end: starts[token] + end,
  }));
}
