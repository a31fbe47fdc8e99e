import { removeTree } from "../remove_tree.ts";
import { infoAt } from "./support_keeper.ts";

/**
 * Makes one folder like another, with the times of its files, and copies only those that differ.
 * It throws once it has seen more than `room.bytes`. Special files are left out.
 */
export function mirror(from: string, to: string, room = { bytes: Infinity }): void {
  if (!infoAt(to)?.isDirectory) {
    removeTree(to);
    Deno.mkdirSync(to);
  }
  const names = new Set(Array.from(Deno.readDirSync(from), ({ name }) => name));
  for (const { name } of [...Deno.readDirSync(to)]) {
    if (!names.has(name)) removeTree(`${to}/${name}`);
  }
  for (const name of names) {
    const [source, target] = [`${from}/${name}`, `${to}/${name}`];
    const [info, old] = [Deno.lstatSync(source), infoAt(target)];
    if ((room.bytes -= info.size) < 0) throw new RangeError(`${from} is too large to copy`);
    if (info.isDirectory) mirror(source, target, room);
    else if (
      !info.isFile || !old?.isFile || old.size !== info.size || +old.mtime! !== +info.mtime!
    ) {
      removeTree(target);
      if (info.isSymlink) Deno.symlinkSync(Deno.readLinkSync(source), target);
      if (!info.isFile) continue;
      Deno.copyFileSync(source, target);
      Deno.utimeSync(target, info.mtime!, info.mtime!);
    }
  }
}
