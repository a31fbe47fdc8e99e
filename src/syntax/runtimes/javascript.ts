import type { Runtime } from "../runtime.ts";

const head = String.raw`// @ts-nocheck
var mbr_note = (() => {
  const counts = new Map();
  let write = (line) => console.warn(line), room, hasMethods;
  try {
    const fs = process.getBuiltinModule?.("fs") ?? require("fs");
    const out = fs.openSync(process.env.MBR_PROBE, "a");
    write = (line) => fs.writeSync(out, line + "\n");
  } catch {}
  const text = (v, depth) => {
    room--;
    if (typeof v == "string") return JSON.stringify(v);
    if (typeof v == "bigint") return v + "n";
    if (typeof v == "symbol") return "Symbol()";
    if (typeof v == "function") return hasMethods ||= depth == 2, "";
    if (typeof v != "object" || !v) return Object.is(v, -0) ? "-0" : String(v);
    const part = (x) => depth && text(x, depth - 1) || "0";
    const some = (xs, show) => [...xs].slice(0, 40).flatMap((x) => room > 0 ? show(x) : []).join();
    const kind = Object.prototype.toString.call(v).slice(8, -1);
    if (kind == "Array") return "[" + some(v.slice(0, 40), part) + "]";
    if (kind == "Date") return "new " + kind + "(" + +v + ")";
    if (kind == "RegExp") return String(v);
    if (kind == "ArrayBuffer") return "new ArrayBuffer(" + v.byteLength + ")";
    if (kind == "DataView") return "new DataView(new ArrayBuffer(" + v.byteLength + "))";
    if (v.readUInt8) return "Buffer.from([" + some(v, part) + "])";
    if (/^(Map|Set|\w+Array)$/.test(kind)) return "new " + kind + "([" + some(v, part) + "])";
    if (kind != "Object") return "";
    hasMethods ||= depth == 3 && Object.getPrototypeOf(v) != Object.prototype;
    const fields = some(Object.keys(v), (name) =>
      (/^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name)) + ":" +
      part(Object.getOwnPropertyDescriptor(v, name).value));
    return Object.isFrozen(v) ? "Object.freeze({" + fields + "})" : "{" + fields + "}";
  };
  return (key, v) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (counts.get(key) > $most) return v;
    let literal = "";
    room = 60, hasMethods = false;
    try { literal = text(v, 3); } catch {}
    write("$mark" + key + (hasMethods ? " ?\t" : " \t") + literal);
    return v;
  };
})();
mbr_note(0, 0);
`;

export const javascriptRuntime: Runtime = {
  bind: "let $name=$value;",
  evaluate: "($value)",
  show: "console.log($value)",
  placeTakers: "delete typeof @",
  invalidators: "close end destroy transfer preventExtensions seal",
  recorder: {
    head,
    opening: /^(["']|#!)/,
    wrap: "mbr_note($key,$value)",
    peek: "mbr_note($key,$value),",
  },
};
