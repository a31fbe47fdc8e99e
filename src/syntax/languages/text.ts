import type { Profile } from "../profile.ts";
import { DOUBLE, SINGLE } from "./quotes.ts";

/** For a file of no known language: lines, brackets, and the commonest quotes and comments. */
export const generic: Profile = {
  name: "generic",
  extensions: "",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE, SINGLE],
  statements: "lines",
  keepsSpaces: true,
  values: ["0"],
};

export const markdown: Profile = {
  name: "markdown",
  extensions: "md markdown",
  blockComment: ["<!--", "-->"],
  statements: "lines",
  keepsSpaces: true,
  rewrites: [[/^```.*\r?\n([^]*?)^```/gm, "$1"], [/^```.*\r?\n[^]*?^```/gm, ""]],
};

export const binary: Profile = { name: "binary", extensions: "", statements: "none" };
