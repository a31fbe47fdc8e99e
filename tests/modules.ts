// The source files, without their comments, and what each imports.

import { dirname, fromFileUrl, join, relative } from "@std/path";

const SOURCE = fromFileUrl(new URL("../src", import.meta.url));
const IMPORT = /^(?:import|export)( type)? [^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm;

function filesBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(join(folder, name)) : name.endsWith(".ts") ? [join(folder, name)] : []
  );
}

const nameOf = (path: string) => relative(SOURCE, path).replaceAll("\\", "/");
export const layerOf = (name: string) => name.split("/")[0];

export const modules = new Map(
  filesBelow(SOURCE).map((path) => {
    const code = Deno.readTextFileSync(path).replace(/^\s*(?:\/\/.*|\/\*[^]*?\*\/)/gm, "");
    const imports = Array.from(code.matchAll(IMPORT), ([, typeOnly, fixed, lazy]) => {
      const specifier = fixed ?? lazy;
      const local = specifier.startsWith(".");
      const target = local ? nameOf(join(dirname(path), specifier)) : specifier;
      return { target, local, typeOnly: Boolean(typeOnly) };
    });
    return [nameOf(path), { code, imports }];
  }),
);

export const imports = [...modules].flatMap(([name, { imports }]) =>
  imports.map((one) => ({ name, ...one }))
);
export const described = ({ name, target }: { name: string; target: string }) =>
  `${name} imports ${target}`;
