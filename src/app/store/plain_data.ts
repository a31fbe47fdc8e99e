import type { FileSet } from "../../source/file_set.ts";
import { encode } from "../../source/utf8.ts";

/** What JSON has no form for. The key cannot be one of the data's own. */
interface Tagged {
  readonly "": "Map" | "Set" | "Number" | "Uint8Array" | "Float64Array";
  readonly content: never;
}

/** Plain data, with maps, sets and typed arrays, as a JSON file and a file for each array. */
export function toFiles(data: unknown): FileSet {
  const arrays = new Map<Uint8Array | Float64Array, number>();
  const json = JSON.stringify(data, function (this: Record<string, unknown>, key, replaced) {
    const value = this[key];
    if (value instanceof Map) return { "": "Map", content: [...value] };
    if (value instanceof Set) return { "": "Set", content: [...value] };
    if (typeof value === "number" && !Number.isFinite(value)) {
      return { "": "Number", content: `${value}` };
    }
    if (!(value instanceof Uint8Array || value instanceof Float64Array)) return replaced;
    if (!arrays.has(value)) arrays.set(value, arrays.size + 1);
    const type = value instanceof Uint8Array ? "Uint8Array" : "Float64Array";
    return { "": type, content: arrays.get(value) };
  });
  return [
    { path: "data.json", bytes: encode(json) },
    ...Array.from(arrays, ([{ buffer, byteOffset, byteLength }, number]) => ({
      path: `${number}`,
      bytes: new Uint8Array(buffer, byteOffset, byteLength),
    })),
  ];
}

export function fromFiles<T>(files: FileSet): T {
  return JSON.parse(new TextDecoder().decode(files[0].bytes), (_, value: Tagged | null) => {
    switch (value?.[""]) {
      case "Map":
        return new Map(value.content);
      case "Set":
        return new Set(value.content);
      case "Number":
        return Number(value.content);
      case "Uint8Array":
        return files[value.content].bytes;
      case "Float64Array":
        return new Float64Array(new Uint8Array(files[value.content].bytes).buffer);
      default:
        return value;
    }
  });
}
