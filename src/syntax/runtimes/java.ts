import type { Runtime } from "../runtime.ts";

/** Without these, a wrapped number would be boxed, and `==` would compare the boxes. */
const overloads = "boolean char byte short int long float double".split(" ")
  .map((type) => `  static ${type} note(int key, ${type} v) { note(key, (Object) v); return v; }`);

const tail = String.raw`
class MbrProbe {
  static final java.util.Map<Integer, Integer> counts = new java.util.HashMap<>();
  static java.io.PrintStream out = System.err;
  static {
    try {
      out = new java.io.PrintStream(new java.io.FileOutputStream(System.getenv("MBR_PROBE"), true));
    } catch (Exception unset) {}
    note(0, 0);
  }
  static String some(java.util.stream.Stream<?> items) {
    return String.join(",", items.limit(40).map(MbrProbe::text).map(t -> t.isEmpty() ? "null" : t).toList());
  }
  static String text(Object v) {
    if (v == null || v instanceof Integer || v instanceof Boolean || v instanceof Double) return "" + v;
    if (v instanceof Long) return v + "L";
    if (v instanceof Float) return v + "F";
    if (v instanceof Byte || v instanceof Short) return (v instanceof Byte ? "(byte)" : "(short)") + v;
    if (v instanceof Character c) return "(char)" + (int) c;
    if (v instanceof String s) return '"' + s.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n") + '"';
    if (v instanceof Enum<?> e) return e.getDeclaringClass().getSimpleName() + "." + e.name();
    if (v instanceof java.util.Optional<?> o && o.isEmpty()) return "java.util.Optional.empty()";
    String name = v.getClass().getName();
    if (v.getClass().isArray()) {
      var places = java.util.stream.IntStream.range(0, java.lang.reflect.Array.getLength(v));
      String items = some(places.mapToObj(at -> java.lang.reflect.Array.get(v, at)));
      return "new " + v.getClass().getSimpleName() + "{" + items + "}";
    }
    if (v instanceof java.util.Map && name.matches("java.util.\\w+")) return "new " + name + "()";
    if (!(v instanceof java.util.Collection<?> items) || name.contains("Sub")) return "";
    String list = "java.util.List.of(" + some(items.stream()).replace("null", "0") + ")";
    return name.matches("java.util.\\w+") ? "new " + name + "<>(" + list + ")" : list;
  }
  static synchronized <T> T note(int key, T v) {
    if (counts.merge(key, 1, Integer::sum) <= $most) out.print("$mark" + key + " \t" + text(v) + "\n");
    return v;
  }
${overloads.join("\n")}
}
`;

export const javaRuntime: Runtime = {
  entry: "class Main{public static void main(String[] a){$value}}",
  bind: "var $name=$value;",
  evaluate: "var r=$value;",
  show: "System.out.print($value);",
  tell: 'System.out.printf("0")!=null',
  zero: "null",
  placeTakers: "@",
  invalidators: "close shutdown",
  recorder: { tail, wrap: "MbrProbe.note($key,$value)", peek: "MbrProbe.note($key,$value);" },
};
