import { isSpace } from "../../source/byte_string.ts";
import { batch, type Change, type Pass, type Place, unit } from "../../edit/pass.ts";

/** Drops all comments and line markers at once, or as many as can go. */
export const dropComments: Pass = {
  name: "drop-comments",
  description: "drop comments and line markers",
  *propose({ files }) {
    const comments = files.flatMap((file) =>
      file.tokens.comments.map((range) => ({ file, ...range }))
    );
    yield batch("", 0.9, [], comments, (comment) => unit(comment), withBlanks);
  },
};

/** A comment that ends its line takes the blanks before it along, and so its line if it has one. */
function withBlanks({ file, start, end }: Place): Change {
  const { text } = file;
  if (end < text.length && text[end] !== "\n" && text[end] !== "\r") {
    return { file, start, end, text: "" };
  }
  while (isSpace(text.charCodeAt(start - 1))) start--;
  return { file, start, end, text: "" };
}
