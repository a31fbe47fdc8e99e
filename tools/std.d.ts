// The npm build of the standard library has no types, so the functions that we use are declared
// here with upstream's signatures.

declare module "@std/msgpack/encode" {
  export type ValueType =
    | number
    | bigint
    | string
    | boolean
    | null
    | Uint8Array
    | readonly ValueType[]
    | { [index: string | number]: ValueType };
  export function encode(object: ValueType): Uint8Array;
}

declare module "@std/msgpack/decode" {
  export function decode(data: Uint8Array): import("@std/msgpack/encode").ValueType;
}

declare module "@std/path" {
  export const SEPARATOR: "\\" | "/";
  export const DELIMITER: ";" | ":";
  export function basename(path: string | URL, suffix?: string): string;
  export function dirname(path: string | URL): string;
  export function extname(path: string | URL): string;
  export function fromFileUrl(url: string | URL): string;
  export function globToRegExp(
    glob: string,
    options?: { extended?: boolean; globstar?: boolean; caseInsensitive?: boolean },
  ): RegExp;
  export function isAbsolute(path: string): boolean;
  export function join(path: string | URL, ...paths: string[]): string;
  export function normalize(path: string | URL): string;
  export function relative(from: string, to: string): string;
  export function resolve(...pathSegments: string[]): string;
  export function toFileUrl(path: string): URL;
}

declare module "@std/async/delay" {
  export function delay(
    ms: number,
    options?: { signal?: AbortSignal; persistent?: boolean },
  ): Promise<void>;
}

declare module "@std/bytes/concat" {
  export function concat(buffers: readonly Uint8Array[]): Uint8Array<ArrayBuffer>;
}

declare module "@std/encoding/base64" {
  export function decodeBase64(b64: string): Uint8Array<ArrayBuffer>;
  export function encodeBase64(data: ArrayBuffer | Uint8Array | string): string;
}

declare module "@std/bytes/equals" {
  export function equals(a: Uint8Array, b: Uint8Array): boolean;
}
