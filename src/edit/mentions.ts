import { folderOf, isAkin, lastPart, stemOf } from "../syntax/modules/paths.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { Kind } from "../syntax/scan/scanner.ts";
import { tokensOfKind } from "./places.ts";

/** The includes, imports and manifest entries of a project, by the last part of what they name. */
export class Mentions {
  readonly #items = new Map<string, Node[]>();

  constructor(files: readonly ParsedFile[]) {
    for (const { file, token } of tokensOfKind(files, Kind.word, Kind.string)) {
      const { tokens, language } = file;
      const isWord = tokens.kinds[token] === Kind.word;
      if (isWord && !language.words.importers.has(tokens.text(token - 1))) continue;
      const name = isWord ? tokens.text(token) : lastPart(tokens.text(token).slice(1, -1));
      const item = file.nodeAt(token).closest(isEntry);
      if (item && !this.#items.get(name)?.push(item)) this.#items.set(name, [item]);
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

/** In `{"path": "a/b", "alias": "c"}` the entry is the object, not its member. */
function isEntry({ isItem, operator, parent, shape, children: [content] }: Node): boolean {
  if (isItem && operator !== ":" && parent?.parent?.head !== "{") return true;
  return shape === "statement" && content?.shape !== "commas" && content?.operator !== ":";
}
