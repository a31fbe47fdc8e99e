export const SIMPLE_STRING = /"(?:[^"\\\n]|\\.){0,200}"/g;

export function countOf(text: string, pattern: RegExp | string): number {
  return text.match(new RegExp(pattern, "gm"))?.length ?? 0;
}

/** `RegExp.escape` is too new for the Deno that the offline binary is built on. */
export function escaped(text: string): string {
  return text.replace(/[^\w<>!#%;'"-]/g, "\\$&");
}
