import { embeddedView, type Enclosure, enclosures, leavesOpen, type Part } from "./embedded.ts";
import { extensionOf } from "./names.ts";

/** The groups are what leads a fence, such as `> ` or `- `, the fence, and its label. */
const OPENING =
  /(?:^|(?<=^\xef\xbb\xbf))([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}(?=[^`\n]*$)|~{3,})[ \t]*\{?\.?([\w+#-]*).*(?:\r?\n|$)/gm;
/** What blocks are labelled with, besides the names and extensions of languages. */
const LABELS = new Map([["shell", "sh"], ["python3", "py"], ["golang", "go"], ["c#", "cs"]]);

/** Markdown as its fenced code, each block in its own language, and the prose around it. */
export const markdown = embeddedView({
  name: "markdown",
  description: "Markdown's blocks of code, and the text around them",
  // Other languages quote fences in their comments and strings.
  isFor: ({ path }) => /\.(?:md|markdown|mdx|qmd|rmd)$|(?:^|\/)[^./]+$/i.test(path),
  spoils: leavesOpen(blocksIn),
  *parts(text) {
    if (!text.includes("```") && !text.includes("~~~")) return;
    for (const { opening, content, closing, end } of blocksIn(text)) {
      const [head, lead, , label] = opening;
      const extension = extensionOf(LABELS.get(label.toLowerCase()) ?? label);
      if (!extension || !content || !closing) continue;
      const block = fenced(head, content, closing, lead.replace(/[^\t>]/g, " "));
      yield { start: opening.index, end, extension: `.${extension}`, ...block };
    }
  },
});

/** A closing fence is in as many quotes as its opening, and at most three columns further in. */
function blocksIn(text: string): Iterable<Enclosure> {
  return enclosures(text, OPENING, ([, lead, fence]) => {
    const quotes = `(?=(?:[ \\t]*>){${lead.split(">").length - 1}}[ \\t]*${fence})`;
    return new RegExp(`^${quotes}[ \\t>]{0,${lead.length + 3}}${fence}+(?=[ \\t]*\\r?$)`, "gm");
  });
}

/** A block in a list or a quote is indented, and its code is read without that. */
function fenced(
  head: string,
  code: string,
  foot: string,
  indent: string,
): Pick<Part, "content" | "wrap"> {
  const blank = indent.trimEnd();
  const indented = (text: string) =>
    text.replace(/(?<=^|\n)(?=([^]))/g, (_, first) => /[\r\n]/.test(first) ? blank : indent);
  const outdented = code.replace(new RegExp(`(?<=^|\\n)(?:${indent}|${blank})`, "g"), "");
  const isEven = indented(outdented) === code;
  const newline = head.endsWith("\r\n") ? "\r\n" : "\n";
  return {
    content: isEven ? outdented : code,
    wrap: (content) =>
      head + (isEven ? indented(content) : content) + (/[^\n]$/.test(content) ? newline : "") +
      foot,
  };
}
