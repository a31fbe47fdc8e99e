import { readFileSync } from "node:fs";
import { toHtml } from "./markup.js";
console.log(toHtml(readFileSync("post.md", "utf8")));
