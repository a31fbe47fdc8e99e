import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { withoutPrivate } from "../../workspace/snapshot.ts";
import { isNeededManifest } from "./dependencies.ts";
import { type Redaction, type Replace, stretches, type Toolbox, words } from "./replacing.ts";
import type { Sample } from "./sample.ts";
import { aliasPattern, plainExtensions, textsOf } from "./wording.ts";

/** Escapes such as `\n` are matched first, so that they are no part of the word after them. */
const WORD = /\\[nrt]|\d+(?:\.\d+)+|[\w\x80-\xff]+/g;
/** Words with the marks that join those of a key or a UUID. */
const TOKEN = /\\[nrt]|\w[\w+/=-]*/g;
const BETWEEN_UNDERSCORES = /\\[nrt]|[a-zA-Z\d\x80-\xff]+/g;
const PART = /\\[nrt]|(?:[A-Z]?[a-z\x80-\xff]+|[A-Z]+(?![a-z]))\d*/g;
/** As `WORD`, but a flag is no part of the word that is glued to it, as in `-oacme`. */
const AFTER_FLAG = new RegExp(
  String.raw`(?<![\w-])-(?:isystem|include|iquote|M[FQT]|[A-Za-z])(?=\w)|${WORD.source}`,
  "g",
);
/** With fewer characters a number is no secret, and a lookalike could be any other word. */
const LONG = 4;

type Step = (sample: Sample, tools: Toolbox) => Redaction;

/** From coarse to fine. Each is given what those before it have left. */
export const REDACTIONS: readonly Step[] = [
  installedFiles,
  extras,
  comments,
  (sample, tools) => strings(sample, tools, () => tools.maker.text()),
  (sample, tools) =>
    words(sample, WORD, ownWords(sample, tools), (word) => {
      return /^\d/.test(word) ? tools.maker.lookalike(word) : tools.maker.name(word);
    }),
  // A length may be needed, as when a key overflows a buffer. No part of the key may stay then.
  (sample, tools) => lookalikes(sample, tools, TOKEN, (token) => /^(?=.*\d).{12}/.test(token)),
  (sample, tools) => lookalikes(sample, tools, WORD),
  (sample, tools) => {
    const isLeft = hasOwnWord(sample, tools);
    return strings(sample, tools, (text) => isLeft(text) ? tools.maker.lookalike(text) : undefined);
  },
  // So may a part, as the `test_` of `test_rebate` is.
  (sample, tools) => parts(sample, tools, BETWEEN_UNDERSCORES),
  (sample, tools) => lookalikes(sample, tools, BETWEEN_UNDERSCORES),
  (sample, tools) => parts(sample, tools, PART),
  (sample, tools) => lookalikes(sample, tools, PART),
  flagWords,
];

/** The words and long numbers in a sample that are neither new nor its languages' own. */
export function ownWords(sample: Sample, tools: Toolbox): string[] {
  const plain = new Set([
    ...plainExtensions(sample),
    ...[...new Set(tools.languagesOf(sample))].flatMap(({ keywords, words, profile }) =>
      // A profile that was learnt from the files may take any frequent name for a keyword.
      profile.isApproximate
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

function installedFiles(sample: Sample): Redaction {
  return {
    items: sample.support.length ? ["all"] : [],
    hiding: () => ({ ...sample, ...withoutPrivate(sample) }),
  };
}

/** Support files, links, empty folders and variables that the failure can do without. */
function extras(sample: Sample): Redaction {
  const { files, links, folders, env } = sample;
  return {
    items: [
      ...files.slice(sample.reduced).filter(({ path }) => !isNeededManifest(path, sample))
        .map(({ path }) => `file ${path}`),
      ...links.filter(({ isPrivate }) => !isPrivate).map(({ path }) => `link ${path}`),
      ...folders.map((path) => `folder ${path}`),
      ...Object.keys(env).map((name) => `variable ${name}`),
    ],
    hiding(items) {
      const gone = new Set(items);
      return {
        ...sample,
        files: files.filter(({ path }) => !gone.has(`file ${path}`)),
        links: links.filter(({ path }) => !gone.has(`link ${path}`)),
        folders: folders.filter((path) => !gone.has(`folder ${path}`)),
        env: Object.fromEntries(
          Object.entries(env).filter(([name]) => !gone.has(`variable ${name}`)),
        ),
      };
    },
  };
}

/** Their line breaks stay, since a stack may be known by its line numbers. */
function comments(sample: Sample, tools: Toolbox): Redaction {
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
function strings(sample: Sample, tools: Toolbox, replace: Replace): Redaction {
  const contents = ({ tokens, path }: ParsedFile): Range[] =>
    isNeededManifest(path, sample) ? [] : tokens.kinds.flatMap((kind, token) => {
      const [, opening = "", , content = ""] = kind === Kind.string &&
          /^([^"'`]*("""|'''|["'`]))(.*)\2#*$/s.exec(tokens.text(token)) || [];
      const start = tokens.start(token) + opening.length;
      return /\w\W+\w/.test(content) ? [{ start, end: start + content.length }] : [];
    });
  return stretches(sample, tools, contents, replace, true);
}

function hasOwnWord(sample: Sample, tools: Toolbox): (text: string) => boolean {
  const own = new Set(ownWords(sample, tools));
  const aliases = aliasPattern(sample);
  return (text) => text.replace(aliases, " ").match(WORD)?.some((word) => own.has(word)) ?? false;
}

/** The pieces of the words that are left. */
function parts(sample: Sample, tools: Toolbox, pattern: RegExp): Redaction {
  const left = ownWords(sample, tools);
  const all = left.filter((word) => !/^\d/.test(word)).flatMap((word) => word.match(pattern) ?? []);
  const isNew = (part: string) => part.length > 1 && !left.includes(part);
  return words(sample, pattern, all.filter(isNew), (part) => tools.maker.name(part));
}

function lookalikes(
  sample: Sample,
  tools: Toolbox,
  pattern: RegExp,
  isToken?: (text: string) => boolean,
): Redaction {
  const left = ownWords(sample, tools);
  const isWord = (text: string) => !/^\d/.test(text) && (pattern === WORD || !left.includes(text));
  const found = (isToken ? textsOf(sample) : left).flatMap((text) => text.match(pattern) ?? []);
  const candidates = isToken
    ? found.filter(isToken).filter(hasOwnWord(sample, tools))
    : found.filter((text) => text.length >= LONG && isWord(text));
  const aliasFor = (text: string) => tools.maker.lookalike(text);
  return words(sample, pattern, candidates, aliasFor, { spansAliases: Boolean(isToken) });
}

/** The words in flags. The tool's own stay, since it fails otherwise or complains of the new one. */
function flagWords(sample: Sample, tools: Toolbox): Redaction {
  const aliases = aliasPattern(sample);
  const flags = textsOf(sample, { flags: true })
    .flatMap((text) => text.replace(aliases, " ").match(/(?<![^\s"'=,])--?[a-z][\w-]*/gi) ?? []);
  const candidates = flags.flatMap((flag) => flag.match(AFTER_FLAG) ?? [])
    .filter((word) => /^[a-z_]\w\w/i.test(word));
  const aliasFor = (word: string) => tools.maker.name(word);
  return { ...words(sample, AFTER_FLAG, candidates, aliasFor, { flags: true }), isQuiet: true };
}
