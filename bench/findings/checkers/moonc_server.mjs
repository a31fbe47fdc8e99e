// The MoonBit compiler behind the protocol of server.ts.
import { Buffer } from "node:buffer";
import process from "node:process";
import { Compiler } from "../../../tools/moonc/compiler.mjs";
import { INSTALLATION } from "../../../tools/moonc/settings.mjs";
import { tuneEngine } from "../../../tools/moonc/threads.mjs";

tuneEngine();
const compiler = new Compiler(INSTALLATION);

/** Error codes below 4000 come from the lexer and the parser. */
function check(text) {
  try {
    const { diagnostics } = compiler.check({
      name: "input",
      files: [["input.mbt", text]],
      isMain: false,
    });
    return diagnostics.map(({ level, error_code, loc, message }) => [
      level !== "error" ? "finding" : error_code >= 3000 && error_code < 4000 ? "syntax" : "error",
      String(error_code).padStart(4, "0"),
      ...loc.split(/[:-]/).slice(0, 2),
      message.replace(/\s+/g, " "),
    ]);
  } catch {
    return [["error", "crash", 1, 1, "the compiler crashed"]];
  }
}

let pending = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  pending = Buffer.concat([pending, chunk]);
  const start = pending.indexOf("\n") + 1;
  if (!start || pending.length < start + Number(pending.toString("utf8", 0, start))) continue;
  const lines = check(pending.toString("utf8", start)).map((fields) => `${fields.join("\t")}\n`);
  process.stdout.write(`${lines.join("")}\n`);
  pending = Buffer.alloc(0);
}
