import { fromByteString } from "../../source/byte_string.ts";
import type { Language } from "../../syntax/language.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import type { AliasMaker } from "./aliases.ts";
import { publicDependencies } from "./dependencies.ts";
import type { Sample } from "./sample.ts";
import { aliasPattern, restoredText, reworded } from "./wording.ts";

/** Some things of one kind that a sample gives away, and the sample with any of them hidden. */
export interface Redaction {
  readonly items: readonly string[];
  hiding(items: readonly string[]): Sample;
  /** An item stays if hiding it makes the command print it. */
  readonly isQuiet?: boolean;
}

export interface Toolbox {
  readonly maker: AliasMaker;
  languagesOf(sample: Sample): readonly Language[];
}

/** The new text, unless the old one is to stay. */
export type Replace = (text: string) => string | undefined;

/** Stretches of the files. Those with the same text are hidden together. */
export function stretches(
  sample: Sample,
  tools: Toolbox,
  find: (file: ParsedFile) => readonly Range[],
  replace: Replace,
  isAlias: boolean,
): Redaction {
  const languages = tools.languagesOf(sample);
  const found = sample.files.map((source, at) => {
    const file = new ParsedFile(source, languages[at]);
    return { file, ranges: find(file) };
  });
  const texts = found.flatMap(({ file, ranges }) =>
    ranges.map(({ start, end }) => file.text.slice(start, end))
  );
  const replacements = replacementsOf(texts, replace);
  return {
    items: [...replacements.keys()],
    hiding(items) {
      const chosen = only(replacements, items);
      const files = found.map(({ file: { path, text }, ranges }) => {
        const pieces = ranges.map(({ start, end }, at) => {
          const old = text.slice(start, end);
          return text.slice(ranges[at - 1]?.end ?? 0, start) + (chosen.get(old) ?? old);
        });
        return {
          path,
          bytes: fromByteString(pieces.join("") + text.slice(ranges.at(-1)?.end ?? 0)),
        };
      });
      return { ...isAlias ? withAliases(sample, chosen) : sample, files };
    },
  };
}

/** Words or parts of words, each changed wherever it stands. */
export function words(
  sample: Sample,
  pattern: RegExp,
  candidates: readonly string[],
  aliasFor: Replace,
  { spansAliases = false, flags = false } = {},
): Redaction {
  const listed = new Set(publicDependencies(sample).match(pattern));
  const replacements = replacementsOf(candidates.filter((word) => !listed.has(word)), aliasFor);
  const pieces = spansAliases
    ? pattern
    : new RegExp(`${aliasPattern(sample).source}|${pattern.source}`, "g");
  return {
    items: [...replacements.keys()],
    hiding(items) {
      const chosen = only(replacements, items);
      const change = (text: string) => text.replace(pieces, (word) => chosen.get(word) ?? word);
      return reworded(withAliases(sample, chosen), change, { flags });
    },
  };
}

function replacementsOf(texts: readonly string[], replace: Replace): Map<string, string> {
  return new Map([...new Set(texts)].flatMap((text) => {
    const replacement = replace(text);
    return replacement === undefined ? [] : [[text, replacement] as const];
  }));
}

function only(all: ReadonlyMap<string, string>, keys: readonly string[]): Map<string, string> {
  return new Map(keys.map((key) => [key, all.get(key) ?? key]));
}

function withAliases(sample: Sample, replacements: ReadonlyMap<string, string>): Sample {
  const added = Array.from(
    replacements,
    ([old, alias]) => [alias, restoredText(old, sample)] as const,
  );
  return { ...sample, aliases: new Map([...sample.aliases, ...added]) };
}
