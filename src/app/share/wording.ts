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

/** A sample with each of its texts changed: files, paths, arguments and variables. */
export function reworded(sample: Sample, change: (text: string) => string): Sample {
  const changed = (text: string) => asText(change(toByteString(encode(text))));
  const rewordedWord = ({ argv, program }: Command, at: number): string => {
    const word = argv[at];
    if (at === 0) return program === "copied" ? changed(word) : word;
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
    executables: new Set([...sample.executables].map(changed)),
    commands: sample.commands.map((command) => ({
      ...command,
      argv: command.argv.map((_, at) => rewordedWord(command, at)),
    })),
    env: Object.fromEntries(Object.entries(sample.env).map((setting) => setting.map(changed))),
  };
}

/** All the texts that `reworded` would change. */
export function textsOf(sample: Sample): string[] {
  const texts: string[] = [];
  reworded({ ...sample, executables: new Set() }, (text) => (texts.push(text), text));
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
  return new RegExp(words.map((word) => word.replaceAll(".", "\\.")).join("|") || "(?!)", "g");
}

/** A text with the words of the original put back. */
export function unveiled(bytes: Uint8Array, sample: Sample): Uint8Array {
  const original = (alias: string) => sample.aliases.get(alias) ?? alias;
  return rewritten(bytes, (text) => text.replace(aliasPattern(sample), original));
}
