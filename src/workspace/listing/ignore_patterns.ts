/** One line of a `.gitignore`. Git matches bytes, so patterns and paths are byte strings. */
export interface IgnorePattern {
  /** For a path from the folder of the file. */
  readonly regex: RegExp;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
}

const PIECE = /\\.|(?<![^/])\*{2,}(?:\/|$)|\*+|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gs;
const CLASS_PIECE = /\[:(\w+):\]|(\\.|.)(?:-(\\.|.))?/gs;
const NOTHING_AT_ALL = "[]";
const NAMED_CLASSES: Record<string, string> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: " \\t\\n\\r",
  upper: "A-Z",
  xdigit: "0-9A-Fa-f",
};

export function parseIgnoreFile(text: string): IgnorePattern[] {
  return text.replace(/^\xef\xbb\xbf/, "").split(/\r?\n|\r$/).flatMap((line) => {
    if (line.startsWith("#")) return [];
    const trimmed = line.replace(/(\\.)| +$/gs, "$1");
    const glob = trimmed.replace(/^!/, "").replace(/\/$/, "");
    if (!glob) return [];
    const start = glob.includes("/") ? "^" : "(?:^|/)";
    return {
      regex: new RegExp(`${start}${glob.replace(/^\//, "").replace(PIECE, translate)}$`, "s"),
      negated: trimmed.startsWith("!"),
      foldersOnly: trimmed.endsWith("/"),
    };
  });
}

function translate(piece: string, at: number, glob: string): string {
  if (piece === "?") return "[^/]";
  if (piece.startsWith("*")) {
    if (piece.endsWith("/")) return "(?:.*/)?";
    const isLastPart = at + piece.length === glob.length && (at === 0 || glob[at - 1] === "/");
    return piece.length > 1 && isLastPart ? ".*" : "[^/]*";
  }
  // Git gives up on a pattern with an open bracket, or with a backslash at its end.
  if (/^(?:\\|\[|\[[!^]?\])$/.test(piece)) return NOTHING_AT_ALL;
  if (!piece.startsWith("[")) return literal(piece);
  const negated = /^\[[!^]/.test(piece);
  const members = piece.slice(negated ? 2 : 1, -1).replace(CLASS_PIECE, (_, name, low, high) => {
    if (name) return NAMED_CLASSES[name] ?? "";
    return high && low.at(-1) < high.at(-1) ? `${literal(low)}-${literal(high)}` : literal(low);
  });
  return `(?!/)[${negated ? "^" : ""}${members}]`;
}

/** A character, with or without a backslash before it. */
function literal(piece: string): string {
  return `\\x${piece.charCodeAt(piece.length - 1).toString(16).padStart(2, "0")}`;
}
