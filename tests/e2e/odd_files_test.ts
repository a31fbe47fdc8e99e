import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { e2e } from "./harness.ts";

const CODE = "int unused = 1;\nint f(void) {\n  other();\n  boom(2);\n}\n";
const bytewise = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const asText = (bytes: Uint8Array) => String.fromCharCode(...bytes);

const FORMS: Record<string, [path: string, content: string]> = {
  "a byte-order mark": ["a.c", `\xef\xbb\xbf${CODE}`],
  "CRLF": ["a.c", CODE.replaceAll("\n", "\r\n")],
  "Latin-1": ["a.c", `// caf\xe9\n${CODE}`],
  "no last newline": ["a.c", CODE.trimEnd()],
  "an upper-case extension": ["A.C", CODE],
  "spaces and accents in its path": ["mes données/é t é.c", CODE],
  "a leading dash": ["./-a.c", CODE],
};

e2e("a file as people save it gives what a clean one gives", {}, async (box) => {
  async function resultOf(name: string, path: string, content: string): Promise<string> {
    box.write(`${name}/${path}`, bytewise(content));
    const args = [path, "--expect", "0", "--", ...box.finds({ [path]: "boom(2)" })];
    await box.mbr(0, args, { cwd: name });
    assertEquals(asText(box.bytes(`${name}/${path}`)), content);
    return asText(box.bytes(`${name}/mbr-out/reduced/${path}`)).trim();
  }
  const clean = await resultOf("clean", "a.c", CODE);
  assertStringIncludes(clean, "boom(2)");
  for (const [name, [path, content]] of Object.entries(FORMS)) {
    assertEquals(await resultOf(name, path, content), clean, name);
  }
});

for (
  const [name, needle] of [["Latin-1", "caf\xe9"], ["NUL", "a\0\xffb"], ["UTF-8", "\xe2\x82\xac"]]
) {
  e2e(`${name} bytes that matter come through unchanged`, {
    "in.c": bytewise(`int a;\r\nchar *s = "x ${needle} y";\r\nint b;\r\n`),
  }, async (box) => {
    await box.mbr(0, ["in.c", "--expect", "0", "--", ...box.findsBytes("in.c", bytewise(needle))]);
    const result = asText(box.bytes("mbr-out/reduced/in.c"));
    assertStringIncludes(result, needle);
    assert(result.length <= needle.length + 4, JSON.stringify(result));
  });
}

for (const [encoding, mark] of [["UTF-16LE", "\xff\xfe"], ["UTF-16BE", "\xfe\xff"]]) {
  const wide = (text: string) =>
    mark + text.replace(/[^]/g, encoding.endsWith("LE") ? "$&\0" : "\0$&");
  e2e(`${encoding} loses whole characters, and gets a notice`, {
    "a.c": bytewise(wide(CODE)),
  }, async (box) => {
    const test = box.script(`const decoder = new TextDecoder("${encoding}", { fatal: true });
const bytes = Deno.readFileSync("a.c");
exit(bytes[0] > 253 && decoder.decode(bytes).includes("boom") ? 0 : 1);`);
    const { stderr } = await box.mbr(0, ["a.c", "--expect", "0", "--", ...test]);
    assertStringIncludes(stderr, "a.c is UTF-16");
    assertEquals(asText(box.bytes("mbr-out/reduced/a.c")), wide("boom"));
  });
}
