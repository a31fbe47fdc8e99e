import { toByteString } from "../source/byte_string.ts";
import { embeddedView, type Enclosure, enclosures, leavesOpen } from "./embedded.ts";
import { extensionOf } from "./names.ts";

/** A comment may hide a tag, and an attribute's value may hold a `>`. */
const OPENING = /<!--|<(script|style)(?=[\s>])(?:[^<>"']|"[^"]*"|'[^']*'){0,1000}(?<!\/)>/gi;

/** A page, or a component of Vue or Svelte, as its scripts, its styles and the markup around. */
export const html = embeddedView({
  name: "html",
  description: "scripts and styles, and the markup around them",
  isFor: ({ path, bytes }) =>
    /\.(?:x?html?|vue|svelte|astro)$/i.test(path) ||
    /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|template|script)\b/i
      .test(toByteString(bytes.subarray(0, 200))),
  spoils: leavesOpen(elementsIn),
  *parts(text) {
    for (const { opening, content, closing, end } of elementsIn(text)) {
      const [head, element] = opening;
      if (!element || !closing || !/\S/.test(content)) continue;
      const wrap = (code: string) => head + code + closing;
      yield { start: opening.index, end, extension: extensionIn(head), content, wrap };
    }
  },
});

function elementsIn(text: string): Iterable<Enclosure> {
  return enclosures(text, OPENING, ([, name]) => new RegExp(name ? `</${name}\\s*>` : "-->", "gi"));
}

function extensionIn(tag: string): string {
  const attribute = (name: string) =>
    new RegExp(`\\s${name}\\s*=\\s*["']?([^\\s"'>]*)`, "i").exec(tag)?.[1] ?? "";
  const stated = extensionOf(attribute("lang"));
  if (stated) return `.${stated}`;
  if (/^<style/i.test(tag)) return ".css";
  const type = attribute("type");
  if (/json|importmap/i.test(type)) return ".json";
  return /html|template/i.test(type) ? ".html" : /typescript/i.test(type) ? ".ts" : ".js";
}
