import { escapeRegex, type Mask } from "../masking/mask.ts";
import { baseName, type Vocabulary } from "../masking/vocabulary.ts";

/** A file and a line, in any of the ways that tools write them. */
const PLACE =
  /((?:<[^<>]+>[\w./@+-]*|(?<![\w./@+-])[\w./@+-]*\w\.[A-Za-z]\w{0,7}))(?::\[?|\(|["']?,? (?:on )?line |: (?:line )?| (?=\d+:\d))(\d+)/;
const FRAME = new RegExp(
  [
    /^(?:at|from) \S+(?: \S+){0,3}$|^at .*[(:]\d+/,
    /^\S+(?: \S+)?,? line \d+(?:, in .*)?:?$|^File \S+:\d+, in /,
    /^#\d+\s|^\d+: +\S+(?: as \S+| - \S+|$)|^\d+ +\S+ +0x/,
    /^(?:\[?0x[\da-f]+\]?:?|at 0x\w+:|by 0x\w+:) (?!is )|\[0x[\da-f]+\]$/,
    /^File ".*", line \d+[^:]*:?$|^\S+:\d+:? ?in (?!.*: \S+ \S)\S|^(?:Raised|Re-raised|Called) .*\d|^in \S+ \[.*\]$|^[\w./*():]+\.\w+\(.*\)$/,
  ].map(({ source }) => source).join("|"),
);
/** What is left of a frame without its place: a word or two after it, or a qualified name or call. */
const NAMES_FUNCTION =
  /^(?:[:-]\d+)*\s+\S+(?: \S+)?$|^(?!.*(?:[a-z]{2}:? [a-z]{2}|[Ee]rror|= )).*(?:\w[./]\w|\w\(.*\))/;
/** The group is the program or library of a frame. */
const MODULE = /(?<![\w.])((?:<workspace>|<tmp>|\.)?\/[^\s+()\]]+)/;
/** Frames that report a failure or start a program, which all failures share. */
export const MACHINERY =
  /signal|sigaction|abort|raise|backtrace|stack_?trace|panic|assert|unwind|fatal|restore_rt|pthread_kill|\blibc[.-]|__libc_|\b_start\b|\btesting\./i;

/** The file and line that a text names first. */
export function placeIn(text: string): { file: string; line: string; rest: string } | undefined {
  const match = PLACE.exec(text);
  return match ? { file: match[1], line: match[2], rest: text.replace(PLACE, "") } : undefined;
}

/** Whether a line is a frame of a stack, or a place with next to nothing said about it. */
export function isFrame(text: string, isIndented: boolean): boolean {
  if (FRAME.test(text)) return true;
  const rest = placeIn(text)?.rest.replace(/\+0x\w+/, "");
  if (rest === undefined) return false;
  return /^\W*(?:[Ii]n |test at )?[\W\d]*$/.test(rest) || isIndented && NAMES_FUNCTION.test(rest);
}

export function isOwnFrame(text: string, vocabulary: Vocabulary): boolean {
  const place = placeIn(text);
  if (place) return vocabulary.isInput(place.file);
  const module = MODULE.exec(text)?.[1];
  if (module && /^\/.*\.so\b/.test(module)) return false;
  return module !== undefined && vocabulary.isInput(module) ||
    vocabulary.isOwnFunction(/\w*$/.exec(functionIn(text) ?? "")![0]);
}

/** A frame is known by its file and line, or else by its function, or else by its address. */
export function maskFrame(text: string): Mask | undefined {
  const place = placeIn(text);
  const name = place ? baseName(place.file) : functionIn(text);
  if (name) {
    const line = place ? `\\D{1,9}${place.line}\\b` : "\\b";
    const shown = `at ${name}${place ? `:${place.line}` : ""}`;
    return { pattern: `.*${escapeRegex(name)}${line}.*`, shown, names: [] };
  }
  // The place within a page is the same wherever the program is loaded.
  const offset = /\b0x[\da-f]*([\da-f]{3})\b/.exec(text)?.[1];
  if (!offset) return undefined;
  return { pattern: `.*0x[\\da-f]*${offset}\\b.*`, shown: `at offset_${offset}`, names: [] };
}

function functionIn(text: string): string | undefined {
  // After a module's path, as in `./tool(fold+0x1c)`; or the last word before the arguments.
  const name = /\((\w+)\+0x\w+\) ?\[/.exec(text)?.[1] ??
    text.replace(
      /^\d+ +\S+ +(?=0x)|^\S+\(\+.*|\b0x\w+|^(?:at|in|from) |(?<=\w)[<(].*| [[(+].*/g,
      " ",
    ).trim()
      .split(/\s+/).at(-1)!;
  return /^[A-Za-z_][\w:.$]*\w$/.test(name) ? name.replace(/::h[\da-f]{16}$/, "") : undefined;
}
