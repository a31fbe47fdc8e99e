import { erase, replace } from "../../edit/changes.ts";
import type { Change, Edit } from "../../edit/pass.ts";
import { type Place, sizeOf, textOf } from "../../edit/places.ts";
import { detour } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

const MOST_ANCHORS = 64;
/** Nested aliases can expand exponentially, so an edit writes at most this much. */
const MOST_WRITTEN_BYTES = 16 * 1024;

/** A value that has a name. */
interface Anchor {
  /** Its whole entry, from the start of its first line to that of the next entry. */
  readonly entry: Place;
  /** What follows the name on its line. */
  readonly inline: string;
  /** The lines after that, without their common indent. */
  readonly block: readonly string[];
}

/**
 * Writes a named value where it is used, and deletes it where it was named:
 * `a: &x 1⏎b: *x` → `b: 1`. The entries of a merged value take the place of the merge.
 */
export const inlineAliases: Edit = {
  *propose({ files }) {
    for (const file of files) {
      const { aliases } = file.language.profile;
      if (!aliases) continue;
      const uses = Map.groupBy(marked(file, aliases.use), nameOf);
      for (const mark of marked(file, aliases.anchor).slice(0, MOST_ANCHORS)) {
        const anchor = anchorAt(mark);
        const own = uses.get(nameOf(mark))?.filter(({ start }) => start >= anchor.entry.end) ?? [];
        if (!own.length || own.length * sizeOf(anchor.entry) > MOST_WRITTEN_BYTES) continue;
        const written = own.map((use) => inlined(use, anchor, aliases.merge));
        const gain = sizeOf(anchor.entry);
        yield detour("alias", [mark], gain, [erase(anchor.entry), ...written]);
        yield detour({ kind: "alias", rank: 1 }, [mark], gain / 2, [erase(mark), ...written]);
      }
    }
  },
};

/** The names that a symbol leads, with it. */
function marked(file: ParsedFile, symbol: string): Place[] {
  const { tokens, text } = file;
  const places: Place[] = [];
  for (let token = 0; token < tokens.count; token++) {
    if (!tokens.text(token).startsWith(symbol)) continue;
    const start = tokens.start(token);
    const name = /^[^ \t\r\n,[\]{}]+/.exec(text.slice(start + symbol.length, start + 128))?.[0];
    if (name && /[ \t\r\n,[{]/.test(text[start - 1] ?? " ")) {
      places.push({ file, start, end: start + symbol.length + name.length });
    }
  }
  return places;
}

function nameOf(mark: Place): string {
  return textOf(mark).slice(1);
}

/** The indent of a line, with the dashes of its list items. */
function leadOf(line: string): string {
  return /^[ -]*/.exec(line)?.[0] ?? "";
}

function anchorAt({ file, start: at, end: after }: Place): Anchor {
  const { text } = file;
  const start = text.lastIndexOf("\n", at) + 1;
  const lead = leadOf(text.slice(start, at));
  const isKeyed = start + lead.length < at;
  // The items of a list may stand at the indent of their key.
  const inner = isKeyed ? ` {${lead.length}}[ -]` : ` {${lead.length}}`;
  const value = new RegExp(`([^\\n]*)\\n?((?:(?:${inner}.*|[ \\t]*)\\r?(?:\\n|$))*)`, "y");
  value.lastIndex = after;
  const [, inline = "", rest = ""] = value.exec(text) ?? [];
  const lines = rest.split(/\r?\n/).filter((line) => /[^ \t]/.test(line));
  const indent = lines.reduce((least, line) => Math.min(least, line.search(/[^ ]/)), Infinity);
  return {
    entry: { file, start, end: value.lastIndex },
    inline: inline.replace(/^[ \t]+|\r$/g, ""),
    block: lines.map((line) => line.slice(indent)),
  };
}

function inlined(use: Place, { inline, block }: Anchor, merge: string): Change {
  const { text, newline } = use.file;
  const lineStart = text.lastIndexOf("\n", use.start) + 1;
  const lead = leadOf(text.slice(lineStart, use.start));
  const key = text.slice(lineStart + lead.length, use.start);
  const lineBreak = newline + " ".repeat(lead.length);
  if (!inline && key.replace(/ /g, "") === merge) {
    return replace({ ...use, start: lineStart + lead.length }, block.join(lineBreak));
  }
  return replace(use, [inline, ...block].join(`${lineBreak}  `));
}
