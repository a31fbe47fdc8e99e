import { decodeBase64, encodeBase64 } from "@std/encoding/base64";
import { decode } from "@std/msgpack/decode";
import { encode } from "@std/msgpack/encode";
import type { View } from "./view.ts";

/** JSON has no type for bytes or for integers past 2^53, so they become strings with these leads. */
const LEAD = { bytes: "\0base64:", integer: "\0integer:" };
/** A value of one byte may take this many as JSON, and far more in memory. */
const GROWTH = 32;

/** A MessagePack map or array as JSON. */
export const msgpack: View = {
  name: "msgpack",
  staysValid: true,
  claims: ({ bytes: [first] }) => first > 0x80 && first < 0xa0 || first >= 0xdc && first <= 0xdf,
  open({ bytes }, { room }) {
    if (bytes.length * GROWTH > room) return [];
    let text: string;
    try {
      text = JSON.stringify(decode(bytes), toJson);
    } catch {
      // One byte is all that spoke for the format.
      return [];
    }
    return [{
      description: "the JSON of its MessagePack",
      files: [{ path: "decoded.json", bytes: new TextEncoder().encode(text) }],
      encode: ([{ bytes }]) => encode(JSON.parse(new TextDecoder().decode(bytes), fromJson)),
    }];
  },
};

function toJson(_: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return LEAD.bytes + encodeBase64(value);
  return typeof value === "bigint" ? LEAD.integer + value : value;
}

function fromJson(_: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (value.startsWith(LEAD.integer)) return BigInt(value.slice(LEAD.integer.length));
  if (!value.startsWith(LEAD.bytes)) return value;
  return decodeBase64(value.slice(LEAD.bytes.length));
}
