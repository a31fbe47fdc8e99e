import { fromByteString } from "../../source/byte_string.ts";
import type { Language } from "../../syntax/language.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { withoutPrivate } from "../../workspace/snapshot.ts";
import type { AliasMaker } from "./aliases.ts";
import type { Sample } from "./sample.ts";
import { aliasPattern, plainExtensions, reworded, textsOf } from "./wording.ts";

/** Some things of one kind that a sample gives away, and the sample with any of them hidden. */
export interface Veil {
  readonly items: readonly string[];
  hiding(items: readonly string[]): Sample;
}

export interface Toolbox {
  readonly maker: AliasMaker;
  languagesOf(sample: Sample): readonly Language[];
}

/** Escapes such as `\n` are matched first, so that they are no part of the word after them. */
const WORD = /\\[nrt]|\d+(?:\.\d+)+|[\w\x80-\xff]+/g;
const PART = /\\[nrt]|(?:[A-Z]?[a-z\x80-\xff]+|[A-Z]+(?![a-z]))\d*/g;
/** With fewer characters a number is no secret, and a lookalike could be any other word. */
const LONG = 4;
const MANIFEST = /^(?:package|moon\.mod)\.json$/;
const DEPENDENCIES = /"(?:\w*ependencies|deps)"\s*:\s*\{[^}]*}/g;

/** From coarse to fine. Each is given what those before it have left. */
export const VEILS: readonly ((sample: Sample, tools: Toolbox) => Veil)[] = [
  installedFiles,
  extras,
  comments,
  strings,
  (sample, tools) =>
    words(sample, WORD, ownWords(sample, tools), (word) => {
      return /^\d/.test(word) ? tools.maker.lookalike(word) : tools.maker.name(word);
    }),
  // The `test_` of `test_rebate` may be needed.
  (sample, tools) => {
    const left = ownWords(sample, tools);
    const parts = left.filter((word) => !/^\d/.test(word)).flatMap((word) =>
      word.match(PART) ?? []
    );
    const isNew = (part: string) => part.length > 1 && !left.includes(part);
    return words(sample, PART, parts.filter(isNew), (part) => tools.maker.name(part));
  },
  // So may a length, as when a string overflows a buffer.
  (sample, tools) => {
    const long = ownWords(sample, tools).filter((word) => word.length >= LONG && !/^\d/.test(word));
    return words(sample, WORD, long, (word) => tools.maker.lookalike(word));
  },
];

/** The words and long numbers in a sample that are neither new nor its languages' own. */
export function ownWords(sample: Sample, tools: Toolbox): string[] {
  const plain = new Set([
    ...plainExtensions(sample),
    ...[...new Set(tools.languagesOf(sample))].flatMap(({ keywords, words, profile }) =>
      // A profile that was learnt from the files may take any frequent name for a keyword.
      profile.isSketch
        ? []
        : [...keywords, ...words.constants, ...words.entryPoints, ...words.constructors]
    ),
  ]);
  const aliases = aliasPattern(sample);
  const all = textsOf(sample).flatMap((text) => text.replace(aliases, " ").match(WORD) ?? []);
  return [...new Set(all)].filter((word) =>
    word.length >= (/^\d/.test(word) ? LONG : 2) && /[^_]/.test(word) && !word.startsWith("\\") &&
    !plain.has(word)
  );
}

function installedFiles(sample: Sample): Veil {
  return {
    items: sample.support.length ? ["all"] : [],
    hiding: () => ({ ...sample, ...withoutPrivate(sample) }),
  };
}

/** Support files, empty folders and variables that the failure can do without. */
function extras(sample: Sample): Veil {
  const { files, folders, env } = sample;
  return {
    items: [
      ...files.slice(sample.reduced).filter(({ path }) => !isNeededManifest(path, sample))
        .map(({ path }) => `file ${path}`),
      ...folders.map((path) => `folder ${path}`),
      ...Object.keys(env).map((name) => `variable ${name}`),
    ],
    hiding(items) {
      const gone = new Set(items);
      return {
        ...sample,
        files: files.filter(({ path }) => !gone.has(`file ${path}`)),
        folders: folders.filter((path) => !gone.has(`folder ${path}`)),
        env: Object.fromEntries(
          Object.entries(env).filter(([name]) => !gone.has(`variable ${name}`)),
        ),
      };
    },
  };
}

/** No test misses the list of what is installed, but whoever gets the sample would. */
function isNeededManifest(path: string, { support }: Sample): boolean {
  return support.length > 0 && MANIFEST.test(path);
}

/** Their line breaks stay, since a stack may be known by its line numbers. */
function comments(sample: Sample, tools: Toolbox): Veil {
  return stretches(
    sample,
    tools,
    ({ tokens, text }) =>
      tokens.comments.filter(({ start }) => !text.startsWith("#!", start) || start > 0),
    (comment) => comment.replace(/[^\r\n]/g, ""),
    false,
  );
}

/** A string of one word is left to `words`, as it may name something elsewhere. */
function strings(sample: Sample, tools: Toolbox): Veil {
  const contents = ({ tokens, path }: ParsedFile): Range[] =>
    isNeededManifest(path, sample) ? [] : tokens.kinds.flatMap((kind, token) => {
      const [, opening = "", , content = ""] = kind === Kind.string &&
          /^([^"'`]*("""|'''|["'`]))(.*)\2#*$/s.exec(tokens.text(token)) || [];
      const start = tokens.start(token) + opening.length;
      return /\w\W+\w/.test(content) ? [{ start, end: start + content.length }] : [];
    });
  return stretches(sample, tools, contents, () => tools.maker.text(), true);
}

/** Stretches of the files. Those with the same text are hidden together. */
function stretches(
  sample: Sample,
  tools: Toolbox,
  find: (file: ParsedFile) => readonly Range[],
  replace: (text: string) => string,
  isAlias: boolean,
): Veil {
  const languages = tools.languagesOf(sample);
  const found = sample.files.map((source, at) => {
    const file = new ParsedFile(source, languages[at]);
    return { file, ranges: find(file) };
  });
  const texts = found.flatMap(({ file, ranges }) =>
    ranges.map(({ start, end }) => file.text.slice(start, end))
  );
  const replacements = new Map([...new Set(texts)].map((text) => [text, replace(text)]));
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
function words(
  sample: Sample,
  pattern: RegExp,
  candidates: readonly string[],
  aliasFor: (word: string) => string | undefined,
): Veil {
  const listed = new Set(
    sample.files.filter(({ path }) => isNeededManifest(path, sample)).flatMap(({ path, bytes }) =>
      `${path} ${new TextDecoder().decode(bytes).match(DEPENDENCIES)}`.match(pattern) ?? []
    ),
  );
  const replacements = new Map(
    [...new Set(candidates)].flatMap((word) => {
      const alias = !listed.has(word) && aliasFor(word);
      return alias ? [[word, alias] as const] : [];
    }),
  );
  const pieces = new RegExp(`${aliasPattern(sample).source}|${pattern.source}`, "g");
  return {
    items: [...replacements.keys()],
    hiding(items) {
      const chosen = only(replacements, items);
      const change = (text: string) => text.replace(pieces, (word) => chosen.get(word) ?? word);
      return reworded(withAliases(sample, chosen), change);
    },
  };
}

function only(all: ReadonlyMap<string, string>, keys: readonly string[]): Map<string, string> {
  return new Map(keys.map((key) => [key, all.get(key) ?? key]));
}

function withAliases(sample: Sample, replacements: ReadonlyMap<string, string>): Sample {
  const added = Array.from(replacements, ([old, alias]) => [alias, old] as const);
  return { ...sample, aliases: new Map([...sample.aliases, ...added]) };
}
