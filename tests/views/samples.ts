import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import zlib from "node:zlib";
import { encode as pack } from "@std/msgpack/encode";
import { fromFileUrl } from "@std/path";
import fc from "fast-check";

export const bytesOf = (content) => new Uint8Array(Buffer.from(content));
export const textOf = (bytes) => Buffer.from(bytes).toString();
export const base64Of = (content) => Buffer.from(content).toString("base64");
export const gzipped = (content) => bytesOf(zlib.gzipSync(content));

function python(verb, jobs) {
  const script = fromFileUrl(new URL("archives.py", import.meta.url));
  const input = JSON.stringify(jobs);
  return JSON.parse(textOf(execFileSync("python3", ["-S", script, verb], { input })));
}

/** Each job is a kind of archive that `archives.py` knows, and the members by name. */
export function archives(jobs) {
  const encoded = jobs.map(([kind, members]) => [
    kind,
    Object.entries(members).map(([name, content]) => [name, base64Of(content)]),
  ]);
  return python("write", encoded).map((data) => bytesOf(Buffer.from(data, "base64")));
}

export const archive = (kind, members) => archives([[kind, members]])[0];

/** The members that Python finds in each archive, as pairs of a name and base64. */
export const listings = (kind, all) => python("read", all.map((bytes) => [kind, base64Of(bytes)]));

export const code = (source, outputs = []) => (
  { cell_type: "code", execution_count: 1, metadata: {}, outputs, source: source.split(/(?<=\n)/) }
);
export const prose = (source) => ({ cell_type: "markdown", metadata: {}, source });
export const notebookOf = (cells, metadata = {}) =>
  JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }, null, 1);

const SCALE = Number(Deno.env.get("MBR_TEST_SCALE") ?? 1);
export const sampled = (arbitrary, count = 25) =>
  fc.sample(arbitrary, { seed: 2026, numRuns: count * SCALE });

const WORDS = ["a", "b1", " ", "\n", "é", "{", "}", '"', "\\", "$&", "<", ";", "\t", "0"];
const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 40 }).map((all) =>
  `x${all.join("")}x`
);
const content = fc.oneof(text, fc.uint8Array({ maxLength: 700, size: "max" }));
const name = fc.tuple(
  fc.constantFrom("", "src/", "é dir/", `${"long/".repeat(22)}`),
  fc.constantFrom("a.c", "b", "c d.txt", "ü.py"),
).map((parts) => parts.join(""));
export const members = fc.dictionary(name, content, {
  minKeys: 1,
  maxKeys: 5,
  noNullPrototype: true,
});
const newline = fc.constantFrom("\n", "\r\n");
const texts = fc.array(text, { minLength: 1, maxLength: 3 });
const files = (path, arbitrary) => () =>
  sampled(arbitrary).map((one) => ({ path, bytes: bytesOf(one) }));
const packed = (...kinds) => () =>
  archives(sampled(fc.tuple(fc.constantFrom(...kinds), members))).map((bytes) => ({
    path: "a",
    bytes,
  }));

/** Makers of sound files, by the name of their view. */
export const SAMPLES = {
  "gzip": files("a.gz", content.map(gzipped)),
  "zlib": files(
    "a",
    content.map((one) => zlib.deflateSync(one, { windowBits: 9 + one.length % 7 })),
  ),
  "zip": packed("zip", "zip64", "zipapp"),
  "tar": packed("ustar", "gnu", "pax"),
  "msgpack": files(
    "a",
    fc.tuple(fc.dictionary(text, fc.oneof(content, fc.integer(), fc.bigInt(0n, 2n ** 63n))), text)
      .map(pack),
  ),
  "notebook": files(
    "a",
    texts.map((all) => notebookOf(all.flatMap((one) => [prose(one), code(one)]))),
  ),
  "markdown": files(
    "a.mbt.md",
    fc.tuple(texts, newline, fc.constantFrom("```", "~~~~"), fc.constantFrom("", "  ", "> "))
      .map(([all, end, fence, indent]) =>
        all.map((one) => `${one}\n${indent}${fence}mbt check\n${indent}${one}\n${indent}${fence}\n`)
          .join("").replaceAll("\n", end)
      ),
  ),
  "html": files(
    "a.vue",
    texts.map((all) =>
      all.map((one) => `<p>é</p><SCRIPT lang="ts" a='>'>${one}</SCRIPT><style>${one}</style>`).join(
        "",
      )
    ),
  ),
  "json-string": files(
    "a",
    text.map((one) => JSON.stringify({ body: JSON.stringify([one, "-".repeat(64)]) })),
  ),
  "base64": files(
    "a",
    fc.tuple(text, fc.constantFrom("base64", "base64url", "wrapped"), newline).map(
      ([one, form, end]) => {
        const long = Buffer.from(`${one}?>?~~~`.repeat(12));
        const wrapped = long.toString("base64").match(/.{1,76}/g).join(end);
        return `data:${end}${form === "wrapped" ? wrapped : long.toString(form)}${end}`;
      },
    ),
  ),
};
