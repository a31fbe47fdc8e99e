/** Removes a folder of ours, also when a command left read-only folders in it. */
export function removeTree(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    unlock(path);
    Deno.removeSync(path, { recursive: true });
  }
}

/** Symlinks are never followed, so nothing outside changes. */
function unlock(folder: string): void {
  if (!Deno.lstatSync(folder).isDirectory) return;
  Deno.chmodSync(folder, 0o700);
  for (const { name, isDirectory, isFile } of Deno.readDirSync(folder)) {
    if (isDirectory) unlock(`${folder}/${name}`);
    else if (isFile && Deno.build.os === "windows") Deno.chmodSync(`${folder}/${name}`, 0o600);
  }
}
