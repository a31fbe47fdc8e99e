import { join } from "@std/path";
import { ROOT } from "../e2e/harness.ts";

export function page(path: string): string {
  return Deno.readTextFileSync(join(ROOT, path));
}

/** The contents of a page's fenced blocks in one language. */
export function blocks(path: string, language: string): string[] {
  const fence = new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm");
  return Array.from(page(path).matchAll(fence), ([, content]) => content);
}

/** The lines of a page's shell blocks that call mbr, with their comments. */
export function mbrLines(path: string): string[] {
  return blocks(path, "sh").flatMap((block) => block.replaceAll("\\\n", "").split("\n"))
    .filter((line) => line.startsWith("mbr "));
}
