import { fromByteString } from "../../source/byte_string.ts";

/**
 * `# 12 "a.h" 1 3`: what follows is from line 12 of a.h, which is entered (1) or returned to (2), and
 * is a system header (3).
 */
const LINE_MARKER = /^# \d+ "((?:[^"\\]|\\.)*)"(?: ([12]))?( 3)?/;
const INCLUDE = /^#\s*(?:include(?:_next)?|import)\s*(<[^>]*>|"[^"]*")/;
const DEFINITION = /^#\s*(?:define|undef)\s+(\w+)/;
/** The macros by which a program sets up the system's headers, such as `_GNU_SOURCE`. */
const FEATURE_MACRO = /^(?:_[A-Z_]|NDEBUG$)/;
const COMMAND_LINE = /^<command.line>$/;
const PSEUDO_FILE = /^<.*>$/;

interface Inlining {
  /** Whether a header's text is to take the place of its `#include`. */
  inlines(path: string, isSystem: boolean): boolean;
  /** The text still uses its macros, so their definitions must stay. */
  readonly keepsMacros: boolean;
}

/** Makes the output of `cc -E -dD -dI` into source again, with an `#include` for each other header. */
export function inlineHeaders(preprocessed: string, { inlines, keepsMacros }: Inlining): string {
  const lines: string[] = [];
  /** The files that are being read, innermost last. */
  const stack = [{ path: "", isInlined: true }];
  let included: string | undefined;
  /** The feature macros that no `#include` has followed yet. */
  let features: string[] = [];
  for (const line of preprocessed.split(/\r?\n/)) {
    const current = stack.at(-1)!;
    const [, spelled, flag, system] = LINE_MARKER.exec(line) ?? [];
    if (spelled !== undefined) {
      const path = pathOf(spelled);
      if (flag === "2" && stack.length > 1) stack.pop();
      if (flag !== "1") {
        stack.at(-1)!.path = path;
        continue;
      }
      const isInlined = (PSEUDO_FILE.test(path) || inlines(path, Boolean(system))) &&
        current.isInlined;
      // GCC reads this one by itself, and prints no directive for a header given by `-include`.
      if (current.isInlined && !isInlined && !path.endsWith("/stdc-predef.h")) {
        lines.push(...features, `#include ${included ?? `"${spelled}"`}`);
        features = [];
      }
      stack.push({ path, isInlined });
      included = undefined;
      continue;
    }
    const isBuiltIn = PSEUDO_FILE.test(current.path) && !COMMAND_LINE.test(current.path);
    if (!current.isInlined || isBuiltIn || /^\s*$/.test(line) && !lines.at(-1)) continue;
    const [, macro] = DEFINITION.exec(line) ?? [];
    if (INCLUDE.test(line)) included = INCLUDE.exec(line)![1];
    else if (!macro || keepsMacros) lines.push(line);
    else if (FEATURE_MACRO.test(macro)) features.push(line);
  }
  return lines.join("\n");
}

/** A marker spells its path as a C string. */
function pathOf(spelled: string): string {
  const bytes = spelled.replace(
    /\\(?:([0-7]{3})|(.))/g,
    (_, octal, other) => other ?? String.fromCharCode(parseInt(octal, 8)),
  );
  return new TextDecoder().decode(fromByteString(bytes));
}
