/** Test commands that run on every system. `Sandbox.script` stores and starts the scripts. */
import { shellJoin } from "../../src/model/shell.ts";

export const isWindows = Deno.build.os === "windows";

/** The words before the path of a script. Found on `PATH`, Deno is not sent to workers. */
export const RUN_SCRIPT = ["deno", "run", "-A", "--no-config", "--no-code-cache"];

/** What a script may use besides Deno's own API. `top` is the sandbox's outer folder. */
export function prelude(top: string): string {
  return `const { args, exit } = Deno;
const outside = (name) => ${JSON.stringify(`${top}/`)} + name;
const attempt = (action) => { try { return action() ?? true; } catch { return false; } };
const exists = (path) => Boolean(attempt(() => Deno.statSync(path)));
const read = (path) => attempt(() => Deno.readTextFileSync(path)) || "";
const has = (path, ...words) => words.every((word) => read(path).includes(word));
const append = (path, text) => Deno.writeTextFileSync(path, text, { append: true });
const once = (name) => attempt(() => Deno.mkdirSync(outside(name)));
const sleep = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
const fail = (message, code = 1) => { console.error(message); exit(code); };
`;
}

/** The words that each file must hold. */
export type Needles = Record<string, string | string[]>;

const entries = (needles: Needles) =>
  Object.entries(needles).flatMap(([path, words]) => [words].flat().map((word) => [path, word]));

export function findingExpression(needles: Needles): string {
  return `${JSON.stringify(entries(needles))}.every((pair) => has(...pair))`;
}

export function findingShellLine(needles: Needles): string {
  return entries(needles).map(([path, word]) => shellJoin(["grep", "-aqsF", "--", word, path]))
    .join(" && ");
}

/** A file that starts these words, and passes its own arguments on. */
export function launcher(words: string[]): string {
  return isWindows
    ? `@${words.map((word) => /^[\w-]+$/.test(word) ? word : `"${word}"`).join(" ")} %*\r\n`
    : `#!/bin/sh\nexec ${shellJoin(words)} "$@"\n`;
}
