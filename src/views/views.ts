import { base64 } from "./base64.ts";
import { gzip } from "./gzip.ts";
import { html } from "./html.ts";
import { jsonString } from "./json_string.ts";
import { markdown } from "./markdown.ts";
import { msgpack } from "./msgpack.ts";
import { notebook } from "./notebook.ts";
import { sqlite } from "./sqlite.ts";
import { tar } from "./tar.ts";
import { TOOL_VIEWS } from "./tools.ts";
import type { View } from "./view.ts";
import { zip } from "./zip.ts";
import { zlib } from "./zlib.ts";

/** The built-in views, in the order that they are tried. */
export const VIEWS: readonly View[] = [
  gzip,
  zlib,
  zip,
  tar,
  sqlite,
  msgpack,
  ...TOOL_VIEWS,
  notebook,
  markdown,
  html,
  jsonString,
  base64,
];
