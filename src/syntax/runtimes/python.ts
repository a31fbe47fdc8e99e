import type { Runtime } from "../runtime.ts";

const head = String.raw`import os as mbr_os
mbr_out = mbr_os.environ.get("MBR_PROBE")
mbr_out = mbr_os.open(mbr_out, mbr_os.O_WRONLY | mbr_os.O_CREAT | mbr_os.O_APPEND) if mbr_out else 2
mbr_counts = {}
def mbr_is_record(v):
    made = getattr(type(v), "__dataclass_params__", None)
    return bool(made and (made.frozen or made.order) and type(v).__name__ in globals())
def mbr_is_own(v):
    if mbr_is_record(v): return False
    return type(v).__module__ == __name__ and not isinstance(v, (dict, list, tuple))
def mbr_text(v, room, depth):
    room[0] -= 1
    t = type(v)
    part = lambda x: depth and mbr_text(x, room, depth - 1) or "0"
    some = lambda xs, show: [show(x) for x in list(xs)[:40] if room[0] > 0]
    pairs = lambda d: "{%s}" % ",".join(some(d.items(), lambda p: part(p[0]) + ":" + part(p[1])))
    if v is None or t in (bool, int, str, bytes, bytearray, range, complex): return ascii(v)
    if t is float: return repr(v) if v - v == 0 else 'float("%r")' % v
    if isinstance(v, dict): return pairs(v)
    if isinstance(v, list): return "[%s]" % ",".join(some(v, part))
    if isinstance(v, tuple): return "(%s%s)" % (",".join(some(v, part)), "," * (len(v) == 1))
    if t is set: return "{%s}" % ",".join(sorted(some(v, part))) if v else "set()"
    if t is frozenset: return "frozenset([%s])" % ",".join(sorted(some(v, part)))
    if t.__module__ in ("collections", "datetime", "decimal", "fractions") and "0x" not in repr(v):
        m = t.__module__
        m = (m if type(globals().get(m)) is type(mbr_os) else '__import__("%s")' % m) + "."
        owner = "" if t.__name__ in globals() else m
        return owner + t.__name__ + "(" + ascii(v).partition("(")[2].replace(t.__module__ + ".", m)
    if mbr_is_record(v): return "%s(%s)" % (t.__name__, ",".join(some(vars(v).values(), part)))
    if hasattr(t, "__members__"): return t.__name__ + "." + v.name
    return 'type("%s",(),%s)()' % (t.__name__, pairs(vars(v))) if mbr_is_own(v) else ""
def mbr_note(key, v):
    mbr_counts[key] = mbr_counts.get(key, 0) + 1
    if mbr_counts[key] > $most: return v
    try: text = "?" * mbr_is_own(v) + "\t" + mbr_text(v, [60], 3)
    except Exception: text = "\t"
    mbr_os.write(mbr_out, ("$mark%d %s\n" % (key, text)).encode())
    return v
mbr_note(0, 0)
`;

export const pythonRuntime: Runtime = {
  bind: "$name=$value",
  evaluate: "$value",
  show: "print($value)",
  tell: "[print()]",
  share: "global $name;",
  placeTakers: "del @",
  invalidators: "close release detach shutdown",
  recorder: {
    head,
    opening: /^(["']|from __future__)/,
    wrap: "mbr_note($key,$value)",
    peek: "mbr_note($key,$value);",
    avoids: /\bdel .*/,
  },
};
