import type { Profile } from "../profile.ts";

export const xml: Profile = {
  name: "xml",
  extensions: "xml svg xsd xsl xslt xhtml dtd plist rss",
  blockComment: ["<!--", "-->"],
  quotes: [{ open: '"', multiline: true, raw: true }, { open: "'", multiline: true, raw: true }],
  literals: [{ starts: "<", pattern: /<!\[CDATA\[[^]{0,50000}?\]\]>/y, kind: "string" }],
  wordCharacters: "-:.",
  statements: "markup",
  keepsSpaces: true,
  keywords: "xml DOCTYPE PCDATA CDATA ID IDREF NMTOKEN REQUIRED IMPLIED FIXED EMPTY ANY",
  definers: { type: "ELEMENT", extension: "ATTLIST", macro: "ENTITY" },
  minimalTypes: ["ANY"],
  rewrites: [[/<([\w:.-]+)([^<>]*)>\s*<\/\1>/g, "<$1$2/>"]],
};

export const html: Profile = {
  ...xml,
  name: "html",
  extensions: "html htm vue svelte",
  ignoresCase: true,
  keywords: "doctype",
  definers: {},
  minimalTypes: undefined,
  rewrites: [],
};
