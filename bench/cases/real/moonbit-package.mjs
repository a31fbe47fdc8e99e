// Prints the named package of MoonBit's core library, without its test files, and then stdin.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { argv, env, stdout } from "node:process";
import { embeddedFiles } from "../../../tools/moonc/embedded_files.mjs";

const editor = `${env.CORPUS_TOOLS}/node_modules/@moonbit/moonpad-monaco/dist/moonpad-monaco.js`;
for (const [path, bytes] of embeddedFiles(readFileSync(editor, "utf8"))) {
  if (dirname(path) === argv[2] && /(?<!test)\.mbt$/.test(path)) stdout.write(`${bytes}\n`);
}
stdout.write(readFileSync(0));
