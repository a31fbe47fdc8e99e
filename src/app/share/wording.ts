import { escapeRegex } from "../../predicate/masking/mask.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { changeUtf16, utf16Newline } from "../../source/utf16.ts";
import { encode } from "../../source/utf8.ts";
import { languageNamed } from "../../syntax/languages.ts";
import type { Command } from "../../workspace/snapshot.ts";
import { isKnownTool, scriptIndex } from "../filing/known_tools.ts";
import type { Sample } from "./sample.ts";

// Text here is a byte string, so that a word is the same in a file, in a path and in an argument.

/** The name of a known tool's flag is that tool's word, but the value in `-DNAME` or `--name=value` is not. */
const FLAG_NAME = /^(?:-[DILUl]|--?[\w+-]*(?:=|$))?/;

export function asText(text: string): string {
  return new TextDecoder().decode(fromByteString(text));
}

/** A file or an output with its text changed. UTF-16 is seen as UTF-8, or it would have no words. */
export function rewritten(bytes: Uint8Array, change: (text: string) => string): Uint8Array {
  if (!utf16Newline(bytes)) return fromByteString(change(toByteString(bytes)));
  return changeUtf16(bytes, (text) => {
    const before = toByteString(encode(text));
    const after = change(before);
    return after === before ? text : asText(after);
  });
}

/**
 * A sample with each of its texts changed: files, paths, links, arguments and variables. The names
 * of flags are among them only with `flags`.
 */
export function reworded(
  sample: Sample,
  change: (text: string) => string,
  { flags = false } = {},
): Sample {
  const changed = (text: string) => asText(change(toByteString(encode(text))));
  const rekeyed = <T>(byPath: ReadonlyMap<string, T> = new Map()) =>
    new Map(Array.from(byPath, ([path, value]) => [changed(path), value]));
  const rewordedWord = ({ argv, program }: Command, at: number): string => {
    const word = argv[at];
    if (at === 0) return program === "copied" ? changed(word) : word;
    if (flags) return changed(word);
    const script = scriptIndex(argv);
    const isTools = isKnownTool(argv[0]) &&
      (script < 0 || at < script || argv[script - 1] === "-m");
    const flag = (isTools ? FLAG_NAME : /^(?:-[DILUl])?/).exec(word)?.[0] ?? "";
    return flag + changed(word.slice(flag.length));
  };
  return {
    ...sample,
    files: sample.files.map(({ path, bytes }) => (
      { path: changed(path), bytes: rewritten(bytes, change) }
    )),
    folders: sample.folders.map(changed),
    links: sample.links.map((link) =>
      link.isPrivate ? link : { path: changed(link.path), target: changed(link.target) }
    ),
    executables: new Set([...sample.executables].map(changed)),
    originals: rekeyed(sample.originals),
    umasks: rekeyed(sample.umasks),
    commands: sample.commands.map((command) => ({
      ...command,
      argv: command.argv.map((_, at) => rewordedWord(command, at)),
    })),
    env: Object.fromEntries(Object.entries(sample.env).map((setting) => setting.map(changed))),
  };
}

/** All the texts that `reworded` would change. */
export function textsOf(sample: Sample, options?: { flags: boolean }): string[] {
  const texts: string[] = [];
  const shown = {
    ...sample,
    executables: new Set<string>(),
    originals: undefined,
    umasks: undefined,
  };
  reworded(shown, (text) => (texts.push(text), text), options);
  return texts;
}

/** The extensions of known languages, which say nothing of a file's owner. */
export function plainExtensions({ files }: Sample): string[] {
  return files.flatMap(({ path }) => /\.(\w+)$/.exec(path)?.[1] ?? [])
    .filter((extension) =>
      /^(?:txt|in|out|log|conf|cfg)$/.test(extension) || languageNamed(extension)
    );
}

/** Finds the new words of a sample in a text, the longest first. */
export function aliasPattern({ aliases }: Sample): RegExp {
  const words = [...aliases.keys()].sort((a, b) => b.length - a.length);
  return new RegExp(words.map(escapeRegex).join("|") || "(?!)", "g");
}

/** A file or an output with the words of the original put back. */
export function restored(bytes: Uint8Array, sample: Sample): Uint8Array {
  return rewritten(bytes, (text) => restoredText(text, sample));
}

export function restoredText(text: string, sample: Sample): string {
  return text.replace(aliasPattern(sample), (alias) => sample.aliases.get(alias) ?? alias);
}
