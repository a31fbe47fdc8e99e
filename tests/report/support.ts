import { dirname, join } from "@std/path";

export const bytesOf = (text) => typeof text === "string" ? new TextEncoder().encode(text) : text;
export const textOf = (bytes) => new TextDecoder().decode(bytes);

export function filesOf(contents) {
  return Object.entries(contents).map(([path, text]) => ({ path, bytes: bytesOf(text) }));
}

export function installed(program) {
  return run("sh", ["-c", 'command -v "$0"', program]).code === 0;
}

export function run(program, args, options = {}) {
  const { code, stdout, stderr } = new Deno.Command(program, { args, ...options }).outputSync();
  return { code, stdout: textOf(stdout), stderr: textOf(stderr) };
}

export async function inFolder(action) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    return await action(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

export function writeFiles(folder, files) {
  for (const { path, bytes } of files) {
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    Deno.writeFileSync(join(folder, path), bytes);
  }
}

/** Every file under a folder, sorted by path. */
export function readFiles(folder, prefix = "") {
  return Array.from(Deno.readDirSync(folder)).flatMap(({ name, isDirectory }) =>
    isDirectory
      ? readFiles(join(folder, name), `${prefix}${name}/`)
      : [{ path: prefix + name, bytes: Deno.readFileSync(join(folder, name)) }]
  ).sort(byPath);
}

export const byPath = (a, b) => a.path < b.path ? -1 : 1;
