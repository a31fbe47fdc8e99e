import type { FileWithTree, Node } from "./tree/node.ts";
import { ScannedFile } from "./tree/scanned_file.ts";
import { type Binder, buildTree, type Tree } from "./tree/tree.ts";

/** A file with its tree, which is built when it is first needed. */
export class ParsedFile extends ScannedFile implements FileWithTree {
  /** Not private, so that the `file` of a node has this type. */
  builtTree?: Tree;

  get nodes(): readonly Node[] {
    return treeOf(this).nodes;
  }

  nodeAt(token: number): Node {
    return treeOf(this).owners[token];
  }

  itemAt(token: number): Node {
    const node = this.nodeAt(token);
    return node.closest(({ isItem }) => isItem) ?? node;
  }

  statementAt(token: number): Node {
    const node = this.nodeAt(token);
    return node.shape === "statement" ? node : node.statement ?? node;
  }
}

/** The tokens that introduce names, those of outer statements first. */
export function bindersOf(file: ParsedFile): readonly Binder[] {
  return treeOf(file).binders;
}

function treeOf(file: ParsedFile): Tree {
  return file.builtTree ??= buildTree(file);
}
