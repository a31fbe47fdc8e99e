import { fromFileUrl } from "@std/path";
import { pipeThrough } from "../findings/checker.ts";
import type { Parser } from "./spans.ts";

function script(runner: readonly string[], name: string): Parser {
  const path = fromFileUrl(new URL(name, import.meta.url));
  return async (texts) => {
    const { stdout, stderr } = await pipeThrough([...runner, path], JSON.stringify(texts));
    if (!stdout) throw new Error(`${name} failed:\n${stderr}`);
    return JSON.parse(stdout);
  };
}

export const pythonParser: Parser = script(["python3"], "spans.py");
export const goParser: Parser = script(["go", "run"], "spans.go");
