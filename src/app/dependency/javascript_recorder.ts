import { KEPT_STEPS, RECORDING_MARK, ROOM } from "./recording.ts";

/**
 * Runs in the user's program. `mbr_record(exports, name)` puts a package behind a proxy, and so in
 * turn every function and instance that comes out of it. The package itself never sees a proxy of
 * its own objects. Plain data passes as it is, and is spelt out wherever it goes back in.
 */
export const JAVASCRIPT_RECORDER = String.raw`// @ts-nocheck
var mbr_record = globalThis.mbr_record ??= (() => {
  const proxied = new WeakMap(), watched = new WeakMap(), first = [], last = [];
  const here = process.cwd();
  let ids = 0, room, failing, error;
  const isObject = (v) => Object(v) === v;
  const tagOf = (v) => Object.prototype.toString.call(v).slice(8, -1);
  const isPlain = (v) => [null, Object.prototype, Array.prototype].includes(Object.getPrototypeOf(v));
  const raw = (v) => proxied.get(v)?.target ?? v;
  const isName = (key) => /^[a-z_$][\w$]*$/i.test(key);
  const list = (codes) => codes.flatMap((code, at) => at ? [", ", ...code] : code);
  const literal = (v) => ({ value: JSON.stringify(v.split(here + "/").join("./")) });
  // The language itself asks for some members, as in a template string or a loop.
  const member = (key) =>
    typeof key == "symbol" ? ["[", /^Symbol\.\w+$/.test(key.description) ? key.description : "Symbol()", "]"]
    : /^(toString|valueOf|toJSON|next|value|return)$/.test(key) ? ["." + key]
    : isName(key) ? [".", { name: key }] : ["[", /^\d+$/.test(key) ? { value: key } : literal(key), "]"];

  function hasBehaviour(v, depth) {
    if (!isObject(v)) return false;
    if (typeof v == "function") return true;
    if (!isPlain(v)) return !ArrayBuffer.isView(v) && !/^(Date|RegExp|Map|Set|ArrayBuffer|URL)$/.test(tagOf(v));
    return depth > 0 && Object.keys(v).slice(0, 50).some((key) => {
      const { get, value } = Object.getOwnPropertyDescriptor(v, key);
      return get || hasBehaviour(value, depth - 1);
    });
  }

  // Gives the code of a value, and what the package gets in its place.
  function spell(v, step, path = []) {
    if (proxied.has(v)) return [proxied.get(v).code, raw(v)];
    if (typeof v == "function") return callback(watched.get(v) ?? v, step);
    room -= typeof v == "string" ? v.length + 2 : 4;
    if (room < 0 || path.includes(v) || path.length > 200) return [["null"], v];
    if (typeof v == "string") return [[literal(v)], v];
    if (typeof v == "number") return [[{ value: Object.is(v, -0) ? "-0" : String(v) }], v];
    if (typeof v == "bigint") return [[{ value: v + "n" }], v];
    if (!isObject(v)) return [[typeof v == "symbol" ? "Symbol()" : String(v)], v];
    const inner = (x) => spell(x, step, [...path, v]);
    const field = (key) => {
      const [code, passed] = inner(v[key]);
      if (isObject(passed) && Object.getOwnPropertyDescriptor(v, key)?.writable) v[key] = passed;
      return code;
    };
    const tag = tagOf(v), text = v.readUInt8 && v.toString();
    if (tag == "Array") return [["[", ...list([...v.keys()].map(field)), "]"], v];
    if (tag == "Date") return [["new Date(", { value: String(+v) }, ")"], v];
    if (tag == "RegExp") return [["RegExp(", literal(v.source), ', "' + v.flags + '")'], v];
    if (tag == "URL" || tag == "Error") return [["new " + tag + "(", literal(v.href ?? v.message), ")"], v];
    if (text && !text.includes("\ufffd")) return [["Buffer.from(", ...inner(text)[0], ")"], v];
    if (/^(Map|Set|\w+Array)$/.test(tag)) {
      return [[v.readUInt8 ? "Buffer.from(" : "new " + tag + "(", ...inner([...v])[0], ")"], v];
    }
    const keyOf = (key) => key == "__proto__" ? ["[", literal(key), "]"] : [{ ...literal(key), isKey: true }];
    const fields = Object.keys(v).map((key) => [...keyOf(key), ": ", ...field(key)]);
    return [["{", ...list(fields), "}"], v];
  }

  function callback(fn, step) {
    const text = Function.prototype.toString.call(fn);
    if (globalThis[fn.name] === fn) return [[{ name: fn.name }], fn];
    if (/^class\b/.test(text)) return [[{ text }], fn];
    // A method's text is no expression by itself.
    const isMethod = /^(async\s+)?(?!function\b|async\b)[\w$]+\s*\(/.test(text);
    const source = isMethod ? ["{", { text }, "}", ...member(fn.name)] : [{ text }];
    const part = { callback: ++ids, result: [], source };
    const proxy = new Proxy(fn, {
      apply(_, self, args) {
        const given = args.map((v, parameter) => track(v, [{ parameter, of: part.callback, owner: step }]));
        const note = (result) => {
          room = ${ROOM.step};
          const [code, passed] = spell(result, step);
          part.result = result === undefined ? [] : code;
          return passed;
        };
        const result = Reflect.apply(fn, self, given);
        return result instanceof Promise ? result.then(note) : note(result);
      },
    });
    watched.set(proxy, fn);
    return [[part], proxy];
  }

  function record(before, args, after, perform) {
    const step = { id: ++ids };
    room = ${ROOM.step};
    const spelt = args.map((v) => spell(v, step));
    step.code = [...before, ...list(spelt.map(([code]) => code)), ...after];
    if (first.length < ${KEPT_STEPS}) first.push(step);
    else if (last.push(step) > ${KEPT_STEPS}) last.shift();
    const fail = (thrown) => {
      // An error that passes through several calls belongs to the innermost.
      if (thrown !== error) [failing, error] = [step, thrown];
      throw thrown;
    };
    try {
      const result = perform(spelt.map(([, passed]) => passed));
      step.isAwaited = isObject(result) && Object.getPrototypeOf(result) == Promise.prototype;
      const tracked = (v) => track(v, [{ step }]);
      return step.isAwaited ? result.then(tracked, fail) : tracked(result);
    } catch (thrown) {
      fail(thrown);
    }
  }

  // A plain member, such as a table of options, is watched for the changes that are made to it.
  function track(target, code, isMember) {
    if (proxied.has(target) || !(isMember && isObject(target) && isPlain(target) || hasBehaviour(target, 3))) return target;
    const isModule = code.length == 1 && code[0].module && !code[0].member;
    const isCalled = code.some((part) => part.step);
    const proxy = new Proxy(target, {
      get(_, key, receiver) {
        const inner = isModule && typeof key == "string" && isName(key)
          ? [{ ...code[0], member: key }] : [...code, ...member(key)];
        let v;
        try {
          v = Reflect.get(target, key, raw(receiver));
        } catch (thrown) {
          record(inner, [], [], () => { throw thrown; });
        }
        if (key == "then" && typeof v == "function") {
          return (...handlers) =>
            record(["Promise.resolve(", ...code], [], [")"], () => Promise.resolve(target)).then(...handlers);
        }
        const { writable, configurable } = Object.getOwnPropertyDescriptor(target, key) ?? {};
        const isBuiltIn = v === Array.prototype[key] || v === Function.prototype[key];
        // A proxy may not lie about a frozen member.
        if (isBuiltIn || key == "prototype" || writable === false && !configurable) return v;
        return track(v, inner, true);
      },
      set: (_, key, v, receiver) =>
        receiver !== proxy ? Reflect.set(target, key, v, receiver)
        : record([...code, ...member(key), " = "], [v], [], ([v]) => Reflect.set(target, key, v)),
      apply: (_, self, args) =>
        record([...code, "("], args, [")"], (args) => Reflect.apply(target, raw(self), args)),
      construct: (_, args, subclass) =>
        subclass !== proxy ? Reflect.construct(target, args, subclass)
        : record(["new ", ...isCalled ? ["(", ...code, ")"] : code, "("], args, [")"], (args) => new target(...args)),
    });
    proxied.set(proxy, { target, code });
    return proxy;
  }

  process.on("exit", () => {
    const steps = new Map();
    let size = 0;
    const add = (step) => {
      if (steps.has(step)) return;
      steps.set(step, "");
      steps.set(step, JSON.stringify(step, (key, v) => key == "step" || key == "owner" ? (add(v), v.id) : v));
      size += steps.get(step).length;
    };
    for (const step of [failing ?? [], last.reverse(), first.reverse()].flat()) {
      if (size < ${ROOM.all - 2 * ROOM.step}) add(step);
    }
    const head = JSON.stringify({ main: process.argv[1]?.slice(here.length + 1) ?? "", failing: failing?.id });
    const line = "${RECORDING_MARK}" + head.slice(0, -1) + ',"steps":[' + [...steps.values()] + "]}";
    try {
      (process.getBuiltinModule?.("fs") ?? require("fs")).appendFileSync(process.env.MBR_PROBE, line + "\n");
    } catch {
      console.warn(line);
    }
  });
  return (exports, module) => track(exports, [{ module }], true);
})();
`;
