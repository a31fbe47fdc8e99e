import type { Node } from "../syntax/tree/node.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { Kind } from "../syntax/scan/scanner.ts";

const IMPORTS = /^(import|from|mod|use|require)$/;

export function folderOf({ path }: ParsedFile): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf({ path }: ParsedFile): string {
  return lastPart(path).replace(/\.[^.]*$/, "");
}

/** A `.h` file is read as C++, but C includes it too. */
function isAkin({ language: a }: ParsedFile, { language: b }: ParsedFile): boolean {
  return a === b || (a.profile.directive === "#" && b.profile.directive === "#");
}

/** The includes, imports and manifest entries of a project, by the last part of what they name. */
export class Mentions {
  readonly #items = new Map<string, Node[]>();

  constructor(files: readonly ParsedFile[]) {
    for (const file of files) {
      const { kinds, texts, count } = file.tokens;
      for (let token = 0; token < count; token++) {
        const isImported = kinds[token] === Kind.word && IMPORTS.test(texts[token - 1] ?? "");
        if (kinds[token] !== Kind.string && !isImported) continue;
        const name = isImported ? texts[token] : lastPart(texts[token].slice(1, -1));
        // In `{"path": "a/b", "alias": "c"}` the entry is the object, not its member.
        const item = file.nodeAt(token).closest((node) =>
          node.isItem && node.operator !== ":" && node.parent!.parent?.head !== "{" ||
          (node.shape === "statement" && node.children[0]?.shape !== "commas" &&
            node.children[0]?.operator !== ":")
        );
        if (item && !this.#items.get(name)?.push(item)) this.#items.set(name, [item]);
      }
    }
  }

  ofFile(file: ParsedFile): Node[] {
    const names = new Set([lastPart(file.path), stemOf(file)]);
    return [...names].flatMap((name) => this.#items.get(name) ?? [])
      .filter((item) => item.file !== file && isAkin(item.file, file));
  }

  ofFolder(folder: string): Node[] {
    return (this.#items.get(lastPart(folder)) ?? [])
      .filter((item) => folderOf(item.file) !== folder && item.text.includes("/"));
  }
}
