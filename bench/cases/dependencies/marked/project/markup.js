import { Marked } from "marked";
const mention = {
  name: "mention",
  level: "inline",
  start: (text) => text.indexOf("@"),
  tokenizer(text) {
    const [raw] = /^@\w+/.exec(text) ?? [];
    if (raw) return { type: "mention", raw };
  },
};
const converter = new Marked({ gfm: true, breaks: true });
converter.use({ extensions: [mention] });
export const toHtml = (text) => converter.parse(text);
