import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Kind } from "../syntax/scan/scanner.ts";
import type { Node } from "../syntax/tree/node.ts";

/** Bytes `start` to `end` of a file. A node is one. */
export interface Place {
  readonly file: ParsedFile;
  readonly start: number;
  readonly end: number;
}

/** Tokens `first` up to, but not including, `last`. A node is one. */
export interface TokenRun {
  readonly file: ParsedFile;
  readonly first: number;
  readonly last: number;
}

/** One token of a file. An occurrence of a name is one. */
export interface Site {
  readonly file: ParsedFile;
  readonly token: number;
}

/** Nothing if the run would be empty. */
export function tokenRun(file: ParsedFile, first: number, last: number): TokenRun | undefined {
  return first < last ? { file, first, last } : undefined;
}

export function spanOf({ file, first, last }: TokenRun): Place {
  return { file, start: file.tokens.start(first), end: file.tokens.end(last - 1) };
}

export function textOf(part: Place | TokenRun): string {
  const { file, start, end } = "start" in part ? part : spanOf(part);
  return file.text.slice(start, end);
}

export function sizeOf({ start, end }: Place): number {
  return end - start;
}

export function encloses(outer: Place, inner: Place): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/** Names a list by the bracket or block that holds it, which stays while its items go. */
export function listKey({ file, enclosure }: Node): Place[] {
  const start = file.tokens.start(enclosure);
  return [{ file, start, end: start }];
}

/** The tokens of these kinds, in the order of the text. */
export function tokensOfKind(files: readonly ParsedFile[], ...kinds: Kind[]): Site[] {
  const sites: Site[] = [];
  for (const file of files) {
    file.tokens.kinds.forEach((kind, token) => {
      if (kinds.includes(kind)) sites.push({ file, token });
    });
  }
  return sites;
}

/** The bracket pair that this token opens, if it is that bracket. */
export function groupAt(file: ParsedFile, token: number, bracket: string): Node | undefined {
  const opens = file.tokens.text(token) === bracket && file.tokens.opens(token);
  return opens ? file.nodeAt(token) : undefined;
}
